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
	// returns holds the functions that return one.
	returns map[int32]bool
	// guesses remembers what the name of each function says.
	guesses map[guessKey]guess
}

// callDepth is how many methods of the type an effect is followed through.
const callDepth = 3

func newJudge(p *project, row int32) *judge {
	j := &judge{project: p, row: row, subject: newSubject(p.symbols.Items[row].Name), does: map[int32]effects{}, returns: map[int32]bool{}, guesses: map[guessKey]guess{}}
	lineage := p.lineage(row)
	for _, ancestor := range lineage {
		for _, use := range p.uses.of(ancestor) {
			if use.Role == graph.Returned && ancestor == row {
				j.returns[use.In] = true
			}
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
		if j.changed[fieldSite{use.In, use.Line, use.Symbol}] {
			return j.change(use, byLibraryCall), true
		}
		return verdict{read, byFieldRead}, true
	case graph.FieldWritten:
		return j.change(use, byFieldWrite), true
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

// change judges a change to a field, which in the type's own constructor is part of making the value.
func (j *judge) change(use *graph.TypeUse, how evidence) verdict {
	if j.symbols.Items[use.In].Kind == facts.Constructor && j.owners[use.In] == use.Type {
		return verdict{create, byConstructor}
	}
	return verdict{mutate, how}
}

// verdict returns the phase of a use, or false if it is no step.
func (j *judge) verdict(use *graph.TypeUse) (verdict, bool) {
	if v, isDirect := j.direct(use); isDirect {
		return j.byPurpose(use, v), true
	}
	switch {
	case use.Role == graph.Returned:
		return verdict{pass, byReturn}, true
	case use.Role != graph.Argument && use.Role != graph.Receiver:
		return verdict{}, false
	case use.Role == graph.Receiver:
		// A value that calls its own methods goes nowhere by that.
		v := j.methodCall(use.Symbol)
		return v, v.phase != pass || j.owners[use.In] != j.row
	case use.Symbol == graph.None:
		return verdict{pass, byArgument}, true
	}
	return j.handedTo(use.Symbol), true
}

// byPurpose lets the name of a function say why it touches the type's fields.
func (j *judge) byPurpose(use *graph.TypeUse, v verdict) verdict {
	if v.evidence == byFieldRead {
		if named, isNamed := j.named(use.In, j.owners[use.In] == j.row); isNamed && (named == validate || named == serialize || named == destroy) {
			return verdict{named, byName}
		}
	}
	// C makes a value by filling in the memory that an allocator gave.
	if s := &j.symbols.Items[use.In]; v.evidence == byFieldWrite && j.symbols.Files[s.File].Language == "c" {
		if j.returns[use.In] && !j.does[use.In].has(create) && isMaker(s.Name) {
			return verdict{create, byName}
		}
	}
	return v
}

type guessKey struct {
	function   int32
	asReceiver bool
}

type guess struct {
	phase phase
	made  bool
}

// named guesses from its name what a function does to its receiver, or else to an argument.
func (j *judge) named(function int32, asReceiver bool) (phase, bool) {
	key := guessKey{function, asReceiver}
	g, known := j.guesses[key]
	if s := &j.symbols.Items[function]; !known && s.Kind.IsCallable() && s.Kind != facts.Constructor {
		if asReceiver {
			g.phase, g.made = j.subject.ownMethod(s.Name, j.symbols.Files[s.File].Language)
		} else {
			g.phase, g.made = j.subject.function(s.Name, s.ParentName)
		}
		j.guesses[key] = g
	}
	return g.phase, g.made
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
	if method == graph.None {
		return verdict{pass, byArgument}
	}
	if j.symbols.Items[method].Kind == facts.Constructor {
		return verdict{create, byConstructor}
	}
	does := j.effectsOf(method)
	named, isNamed := j.named(method, true)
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
	named, isNamed := j.named(function, false)
	// The check of a test is an assertion.
	isNamed = isNamed && !j.symbols.IsTest(function)
	for _, p := range []phase{serialize, destroy, store} {
		// A function that makes such a value may be doing all this to its own,
		// and an encoder may keep the value only while it works.
		if does.has(p) && !does.has(create) && (!isNamed || p != store || named == store) {
			return verdict{p, byCalleeBody}
		}
	}
	if isNamed {
		return verdict{named, byName}
	}
	return verdict{pass, byArgument}
}
