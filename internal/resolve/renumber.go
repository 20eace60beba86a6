package resolve

import (
	"strata/internal/graph"
	"strata/pipeline/artifact"
)

// renumbering leads from the row of a symbol in an earlier run to its row in this one.
type renumbering []int32

// renumberingOf takes the number of symbols of each file in the two runs. It is nil if no row has moved.
func renumberingOf(before, now []uint32) (r renumbering) {
	var first int32
	moved := false
	for file, count := range before {
		moved = moved || int(first) != len(r)
		for i := range int32(count) {
			r = append(r, first+i)
		}
		first += int32(now[file])
	}
	if !moved {
		return nil
	}
	return r
}

func (r renumbering) move(symbols ...*int32) {
	for _, symbol := range symbols {
		if uint(*symbol) < uint(len(r)) {
			*symbol = r[*symbol]
		}
	}
}

func each[Row any](rows []Row, change func(*Row)) {
	for i := range rows {
		change(&rows[i])
	}
}

func (r renumbering) moveFindings(f *findings) {
	each(f.edges, func(e *graph.Edge) { r.move(&e.Caller, &e.Callee) })
	for _, calls := range [][]graph.OpenCall{f.externals, f.unresolved, f.flow.calls} {
		each(calls, func(c *graph.OpenCall) { r.move(&c.Caller) })
	}
	each(f.links, func(l *graph.Link) { r.move(&l.From, &l.To) })
	for _, symbols := range [][]int32{f.reached, f.referenced} {
		each(symbols, func(symbol *int32) { r.move(symbol) })
	}
	each(f.flow.seeds, func(s *seed) { r.move(&s.function) })
	each(f.flow.callees, func(c *valueCallee) { r.move(&c.function) })
	each(f.methodSets, func(s *methodSet) { r.move(&s.symbol) })
	each(f.methods, func(m *method) { r.move(&m.symbol) })
	each(f.registrations, func(e *registration) { r.move(&e.caller, &e.handler) })
}

// moveBatch changes every symbol that a batch names.
func (r renumbering) moveBatch(b *batch) (err error) {
	each(b.found, r.moveFindings)
	b.stored = artifact.Frame{}
	b.references, err = graph.ChangeReferences(b.references, func(e *graph.Reference) { r.move(&e.Symbol, &e.From) })
	if err == nil {
		b.typeUses, err = graph.ChangeTypeUses(b.typeUses, func(u *graph.TypeUse) { r.move(&u.Type, &u.In, &u.Symbol) })
	}
	return err
}
