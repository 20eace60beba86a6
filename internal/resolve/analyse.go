package resolve

import (
	"cmp"
	"errors"
	"slices"

	"strata/internal/facts"
	"strata/internal/graph"
)

// Analysis is what the resolver finds in a whole program.
type Analysis struct {
	graph.CallGraph
	// Reached says for each symbol whether something may use it that no edge or
	// reference shows: a decorator, a library that calls an override, or a site
	// of the same name that could not be resolved.
	Reached []bool
}

// findings is what one file contributes.
type findings struct {
	edges                 []graph.Edge
	references            []graph.Reference
	externals, unresolved []graph.OpenCall
	links                 []graph.Link
	typeUses              []graph.TypeUse
	resolved              int32
	// doubts are the names of members and functions that may be meant where nothing was resolved.
	doubts  []key
	reached []int32
	flow    flowFacts
	methods []methodSet

	registrations []registration
	mounts        []mount
}

// Analyse resolves every site of the source files.
func (p *Program) Analyse(symbols *graph.Symbols) (*Analysis, error) {
	if err := p.number(symbols); err != nil {
		return nil, err
	}
	found := make([]findings, p.sources)
	p.eachBatch(p.files[:p.sources], func(s *session, f *file) {
		s.visit(f)
		v := &visitor{session: s, f: f, out: &found[f.id]}
		v.visitFile()
	})
	settleRegistrations(found)
	p.followValues(found)
	a := &Analysis{Reached: p.reached(symbols, found)}
	a.Scan, a.Resolution = symbols.Scan, p.resolution(found)
	a.Links = append(gather(found, func(f *findings) *[]graph.Link { return &f.links }), p.structuralLinks(found)...)
	slices.SortFunc(a.Links, func(x, y graph.Link) int {
		return cmp.Or(cmp.Compare(x.From, y.From), cmp.Compare(x.Kind, y.Kind), cmp.Compare(x.To, y.To))
	})
	a.Links = slices.Compact(a.Links)
	// The facts are the largest thing in memory, and the tables below need none of them.
	p.files, p.additions, p.extended, p.canonical = nil, nil, nil, nil
	a.Edges = gather(found, func(f *findings) *[]graph.Edge { return &f.edges })
	a.References = gather(found, func(f *findings) *[]graph.Reference { return &f.references })
	a.Externals = gather(found, func(f *findings) *[]graph.OpenCall { return &f.externals })
	a.Unresolved = gather(found, func(f *findings) *[]graph.OpenCall { return &f.unresolved })
	a.TypeUses = gather(found, func(f *findings) *[]graph.TypeUse { return &f.typeUses })
	return a, nil
}

// gather moves one table out of every file's findings.
func gather[Row any](found []findings, table func(*findings) *[]Row) []Row {
	total := 0
	for i := range found {
		total += len(*table(&found[i]))
	}
	rows := make([]Row, 0, total)
	for i := range found {
		part := table(&found[i])
		rows, *part = append(rows, *part...), nil
	}
	return rows
}

// number tells each Def its row among the symbols.
func (p *Program) number(symbols *graph.Symbols) error {
	for _, f := range p.files[:p.sources] {
		f.symbols = slices.Repeat([]int32{graph.None}, len(f.Defs))
	}
	for i := range symbols.Items {
		item := &symbols.Items[i]
		if item.File < 0 || int(item.File) >= p.sources || item.Def < 0 || int(item.Def) >= len(p.files[item.File].Defs) {
			return errors.New("the symbols do not belong to these facts; run `strata graph --no-cache` to build both again")
		}
		p.files[item.File].symbols[item.Def] = int32(i)
	}
	for _, f := range p.files[:p.sources] {
		at, found := slices.BinarySearchFunc(p.files[:p.sources], f.module.path, func(f *file, path string) int { return cmp.Compare(f.Path, path) })
		if code := p.files[min(at, p.sources-1)]; found && code != f {
			for id, twin := range facts.Twins(f.File, code.File) {
				f.symbols[id] = code.symbols[twin]
			}
		}
	}
	return nil
}

// symbol returns a Def's row among the symbols, or graph.None.
func (d decl) symbol() int32 {
	if d.file == nil || d.file.symbols == nil {
		return graph.None
	}
	return d.file.symbols[d.id]
}

func (p *Program) resolution(found []findings) []graph.Resolution {
	var counts []graph.Resolution
	for i, f := range p.files[:p.sources] {
		at, known := slices.BinarySearchFunc(counts, f.Language, func(r graph.Resolution, language string) int { return cmp.Compare(r.Language, language) })
		if !known {
			counts = slices.Insert(counts, at, graph.Resolution{Language: f.Language})
		}
		counts[at].Resolved += found[i].resolved
		counts[at].External += int32(len(found[i].externals))
		counts[at].Unresolved += int32(len(found[i].unresolved))
	}
	return counts
}

func (p *Program) reached(symbols *graph.Symbols, found []findings) []bool {
	reached := make([]bool, len(symbols.Items))
	doubts := map[*family]map[key]bool{}
	for i, f := range p.files[:p.sources] {
		if doubts[f.family] == nil {
			doubts[f.family] = map[key]bool{}
		}
		for _, k := range found[i].doubts {
			doubts[f.family][k] = true
		}
		for _, symbol := range found[i].reached {
			reached[symbol] = true
		}
	}
	for i := range symbols.Items {
		f, id := p.files[symbols.Items[i].File], symbols.Items[i].Def
		reached[i] = reached[i] || id != 0 && doubts[f.family][f.defKey(id)]
	}
	return reached
}

// visitor reports on the sites of one file.
type visitor struct {
	*session
	f   *file
	out *findings
	// callers holds the symbol to which the code of each scope belongs.
	callers []int32
	// assigned marks the expressions that are the target of an assignment.
	assigned map[facts.ExprID]bool
}

func (v *visitor) visitFile() {
	f := v.f
	v.callers = make([]int32, len(f.Scopes))
	for id, scope := range f.Scopes {
		if symbol := f.symbols[scope.Owner]; id == 0 || symbol != graph.None && f.Defs[scope.Owner].Kind != facts.Namespace {
			v.callers[id] = symbol
		} else if own := f.defsOf(facts.ScopeID(id)); scope.Kind == facts.ExtensionScope && isHeadOf(f, own) {
			v.callers[id] = f.symbols[own[len(own)-1]]
		} else {
			v.callers[id] = v.callers[scope.Parent]
		}
	}
	v.assigned = map[facts.ExprID]bool{}
	for _, bind := range f.Binds {
		if bind.Kind == facts.Assign {
			v.markAssigned(bind.Target)
		}
	}
	// Children come first, so a long chain is answered one link at a time.
	for id := 1; id < len(f.Exprs); id++ {
		v.eval(f, facts.ExprID(id))
	}
	for id := 1; id < len(f.Exprs); id++ {
		v.visitExpr(facts.ExprID(id))
	}
	for id := range f.Imports {
		v.visitImport(importRef{f, int32(id)})
	}
	for id := 1; id < len(f.Defs); id++ {
		v.visitDef(decl{f, facts.DefID(id)})
	}
	for i := range f.Binds {
		v.visitBind(&f.Binds[i])
	}
	v.visitRegistrations()
	v.linkRelations()
	v.out.sort()
}

// isHeadOf reports whether an extension is no more than the head of one method, as Go's receiver is.
func isHeadOf(f *file, own []facts.DefID) bool {
	last := len(own) - 1
	return last >= 0 && f.symbols[own[last]] != graph.None && (last == 0 || f.Defs[own[last-1]].Kind == facts.TypeParameter)
}

func (v *visitor) visitExpr(id facts.ExprID) {
	switch e := &v.f.Exprs[id]; {
	case e.Kind == facts.Compose:
		v.visitCompose(id)
	case e.Flags.Has(facts.Implicit):
	case e.Kind == facts.Inline:
		v.useLiteral(id)
	case e.Kind == facts.Name || e.Kind == facts.Member:
		v.visitName(id)
	case e.Kind == facts.Call:
		v.visitCall(id)
	case e.Kind == facts.String && v.f.family.callable[v.f.keys[e.Name]] && v.f.policy.Reassignable:
		// In a dynamic language a string can name a function.
		v.out.doubts = append(v.out.doubts, v.f.keys[e.Name])
	}
}

func (v *visitor) visitDef(d decl) {
	v.flowInto(slotOf(d), d.def().Value)
	v.referByKey(d)
	if d.is(facts.Declaration) && d.named() {
		v.linkDeclaration(d)
	}
	if d.symbol() == graph.None {
		return
	}
	v.linkDef(d)
	if d.kind().IsCallable() {
		v.useSignature(d)
	}
}

func (v *visitor) visitBind(bind *facts.Bind) {
	switch bind.Kind {
	case facts.Assign:
		v.flowAssign(bind)
		v.useAssign(bind)
	case facts.Return:
		v.flowInto(slotOf(decl{v.f, bind.Def}), bind.Value)
		v.useReturn(bind)
	case facts.Decorate:
		if symbol := v.f.symbols[bind.Def]; symbol != graph.None {
			v.out.reached = append(v.out.reached, symbol)
		}
	}
}

func (f *findings) sort() {
	slices.SortStableFunc(f.references, func(a, b graph.Reference) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Symbol, b.Symbol))
	})
	f.references = slices.CompactFunc(f.references, func(a, b graph.Reference) bool {
		return a.Line == b.Line && a.Column == b.Column && a.Symbol == b.Symbol
	})
	slices.SortStableFunc(f.externals, byPosition)
	slices.SortStableFunc(f.typeUses, func(a, b graph.TypeUse) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Role, b.Role), cmp.Compare(a.Symbol, b.Symbol))
	})
	f.typeUses = slices.Compact(f.typeUses)
}

func byPosition(a, b graph.OpenCall) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

// sortCalls orders the tables to which value flow adds.
func (f *findings) sortCalls() {
	slices.SortStableFunc(f.edges, func(a, b graph.Edge) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Callee, b.Callee), cmp.Compare(a.Via, b.Via))
	})
	f.edges = slices.Compact(f.edges)
	slices.SortStableFunc(f.unresolved, byPosition)
}
