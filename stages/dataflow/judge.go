package main

import (
	"strata/internal/facts"
	"strata/internal/graph"
)

// effects is a set of phases.
type effects uint8

func (e effects) has(p phase) bool { return e&(1<<p) != 0 }

// judge decides the phase of each use of one type.
type judge struct {
	*project
	row     int32
	subject subject
	// does holds what each function is seen to do with values of the type.
	does map[int32]effects
}

// callDepth is how many methods of the type an effect is followed through.
const callDepth = 3

func newJudge(p *project, row int32) *judge {
	j := &judge{project: p, row: row, subject: newSubject(p.symbols.Items[row].Name), does: map[int32]effects{}}
	lineage := p.lineage(row)
	for _, ancestor := range lineage {
		for _, use := range p.uses.of(ancestor) {
			if v, isDirect := j.direct(&use); isDirect && (ancestor == row || p.owners[use.In] == ancestor) {
				j.does[use.In] |= 1 << v.phase
			}
		}
	}
	for range callDepth {
		for _, ancestor := range lineage {
			for _, use := range p.uses.of(ancestor) {
				if use.Role == graph.Receiver && use.Symbol != graph.None && p.owners[use.In] == ancestor {
					j.does[use.In] |= j.does[use.Symbol] & (1<<mutate | 1<<read)
				}
			}
		}
	}
	return j
}

// direct judges the uses that show their phase without a look into another function.
func (j *judge) direct(use *graph.TypeUse) (verdict, bool) {
	switch use.Role {
	case graph.Constructed:
		return verdict{create, byConstructor}, true
	case graph.FieldRead:
		return verdict{read, byFieldRead}, true
	case graph.FieldWritten:
		if j.symbols.Items[use.In].Kind == facts.Constructor && j.owners[use.In] == use.Type {
			return verdict{create, byConstructor}, true
		}
		return verdict{mutate, byFieldWrite}, true
	case graph.Stored:
		return verdict{store, byAssignment}, use.Symbol != graph.None
	case graph.Argument, graph.Receiver:
		if use.Symbol == graph.None {
			known, isKnown := libraryPhase(use.External, use.Role)
			return verdict{known, byLibraryCall}, isKnown
		}
	}
	return verdict{}, false
}

// verdict returns the phase of a use, or false if it is no step.
func (j *judge) verdict(use *graph.TypeUse) (verdict, bool) {
	if v, isDirect := j.direct(use); isDirect {
		// A function that is named for what it does to the type reads it for that purpose.
		if use.Role == graph.FieldRead {
			if named, isNamed := j.named(use.In); isNamed && (named == validate || named == serialize || named == destroy) {
				return verdict{named, byName}, true
			}
		}
		return v, true
	}
	switch {
	case use.Role == graph.Returned:
		return verdict{pass, byReturn}, true
	case use.Role != graph.Argument && use.Role != graph.Receiver:
		return verdict{}, false
	case use.Symbol == graph.None:
		return verdict{pass, byArgument}, use.External != ""
	case use.Role == graph.Receiver:
		return j.methodCall(use.Symbol), true
	}
	return j.handedTo(use.Symbol), true
}

func (j *judge) named(function int32) (phase, bool) {
	s := &j.symbols.Items[function]
	if !s.Kind.IsCallable() || s.Kind == facts.Constructor {
		return 0, false
	}
	if j.owners[function] == j.row {
		return j.subject.ownMethod(s.Name)
	}
	return j.subject.function(s.Name, s.ParentName)
}

// effectsOf returns what a function does, or for an abstract one what any implementation does to its own type.
func (j *judge) effectsOf(function int32) effects {
	all := j.does[function]
	for _, link := range j.implementations.of(function) {
		all |= j.does[link.From]
	}
	return all
}

func (j *judge) methodCall(method int32) verdict {
	if j.symbols.Items[method].Kind == facts.Constructor {
		return verdict{create, byConstructor}
	}
	does := j.effectsOf(method)
	named, isNamed := j.subject.ownMethod(j.symbols.Items[method].Name)
	switch {
	case does.has(serialize):
		return verdict{serialize, byMethodBody}
	case isNamed && (named != mutate || !does.has(mutate)):
		return verdict{named, byName}
	case does.has(mutate):
		return verdict{mutate, byMethodBody}
	case does.has(read):
		return verdict{read, byMethodBody}
	}
	return verdict{pass, byArgument}
}

func (j *judge) handedTo(function int32) verdict {
	does := j.effectsOf(function)
	// A function that makes such a value may be doing all this to its own.
	for _, p := range []phase{serialize, destroy, store} {
		if does.has(p) && !does.has(create) {
			return verdict{p, byCalleeBody}
		}
	}
	if s := &j.symbols.Items[function]; s.Kind != facts.Constructor {
		if named, isNamed := j.subject.function(s.Name, s.ParentName); isNamed {
			return verdict{named, byName}
		}
	}
	return verdict{pass, byArgument}
}
