package index

import (
	"iter"
	"slices"

	"strata/internal/graph"
)

func (c *Content) callSections() []*builder {
	edges := c.Calls.Edges
	caller, callee := func(row int) int32 { return edges[row].Caller }, func(row int) int32 { return edges[row].Callee }
	section := func(name string, key, other func(int) int32) *builder {
		return grouped(name, Group(len(c.Symbols.Items), len(edges), key), func(b *builder, previous *site, row int32) {
			edge := &edges[row]
			b.site(previous, other(int(row)), edge.Line)
			b.numbers(edge.Column, 2*int32(edge.Kind)+bit(edge.Exact))
			b.text(edge.Via)
		})
	}
	return []*builder{section("callers", callee, caller), section("callees", caller, callee)}
}

func readEdge(r *reader, caller, callee, line int32) graph.Edge {
	column, kind := r.number(), r.number()
	return graph.Edge{Caller: caller, Callee: callee, Line: line, Column: column, Kind: graph.EdgeKind(kind / 2), Exact: kind%2 == 1, Via: r.text()}
}

// Callers returns the edges to a symbol, by file and position.
func (x *Index) Callers(symbol int32) []graph.Edge {
	return slices.Collect(x.EachCaller(symbol))
}

// EachCaller is Callers for a long walk: it builds no list.
func (x *Index) EachCaller(symbol int32) iter.Seq[graph.Edge] {
	return func(yield func(graph.Edge) bool) {
		for r, at := (reader{x.callers.entry(int(symbol))}), (site{symbol: symbol}); r.more(); {
			if r.site(&at); !yield(readEdge(&r, at.symbol, symbol, at.line)) {
				return
			}
		}
	}
}

// Callees returns the edges from a symbol, by position.
func (x *Index) Callees(symbol int32) []graph.Edge {
	return rowsOf(&x.callees, symbol, func(r *reader, at site) graph.Edge { return readEdge(r, symbol, at.symbol, at.line) })
}

func (c *Content) referenceSections() []*builder {
	references := c.Calls.References
	groups := Group(len(c.Symbols.Items), len(references), func(row int) int32 { return references[row].Symbol })
	return []*builder{grouped("references", groups, func(b *builder, previous *site, row int32) {
		reference := &references[row]
		b.site(previous, reference.From, reference.Line)
		b.numbers(reference.Column, reference.Length, int32(reference.Role), int32(reference.Flags))
	})}
}

// References returns every place where a name means the symbol, by file and position.
func (x *Index) References(symbol int32) []graph.Reference {
	return rowsOf(&x.references, symbol, func(r *reader, at site) graph.Reference {
		return graph.Reference{
			Symbol: symbol, From: at.symbol, Line: at.line, Column: r.number(), Length: r.number(),
			Role: graph.Role(r.number()), Flags: graph.ReferenceFlags(r.number()),
		}
	})
}

// Every link is stored with both its ends. The line of its site is its kind, doubled, plus one at the To end.
func (c *Content) linkSections() []*builder {
	var links []graph.Link
	for _, link := range c.Calls.Links {
		if link.Kind != graph.MemberOf {
			links = append(links, link)
		}
	}
	for symbol, owner := range c.Calls.Owners(c.Symbols) {
		if owner != graph.None {
			links = append(links, graph.Link{From: int32(symbol), To: owner, Kind: graph.MemberOf})
		}
	}
	end := func(row int) int32 { return [2]int32{links[row/2].From, links[row/2].To}[row%2] }
	return []*builder{grouped("links", Group(len(c.Symbols.Items), 2*len(links), end), func(b *builder, previous *site, row int32) {
		b.site(previous, end(int(row^1)), 2*int32(links[row/2].Kind)+row%2)
	})}
}

// Links returns the links that have a symbol at either end. Here MemberOf
// ties every symbol to its Owner, wherever it is written.
func (x *Index) Links(symbol int32) []graph.Link {
	return rowsOf(&x.links, symbol, func(_ *reader, at site) graph.Link {
		if at.line%2 == 0 {
			return graph.Link{From: symbol, To: at.symbol, Kind: graph.LinkKind(at.line / 2)}
		}
		return graph.Link{From: at.symbol, To: symbol, Kind: graph.LinkKind(at.line / 2)}
	})
}

func (c *Content) openCallSections() []*builder {
	unresolved, externals := c.Calls.Unresolved, c.Calls.Externals
	count := len(unresolved) + len(externals)
	call := func(row int) *graph.OpenCall {
		if row < len(unresolved) {
			return &unresolved[row]
		}
		return &externals[row-len(unresolved)]
	}
	names := newDictionary(count, func(row int) string { return call(row).Name })
	write := func(other func(row int) int32) func(*builder, *site, int32) {
		return func(b *builder, previous *site, row int32) {
			open := call(int(row))
			b.site(previous, other(int(row)), open.Line)
			b.numbers(open.Column, int32(open.Reason))
		}
	}
	caller, name := func(row int) int32 { return call(row).Caller }, func(row int) int32 { return names.keyOf[row] }
	return []*builder{
		names.section("open-names"),
		grouped("open-calls", Group(len(c.Symbols.Items), count, caller), write(name)),
		grouped("unresolved", Group(len(names.keys), len(unresolved), name), write(caller)),
	}
}

// OpenCalls returns a symbol's unresolved call sites and then its external ones, which have no Reason.
func (x *Index) OpenCalls(symbol int32) []graph.OpenCall {
	return rowsOf(&x.openCalls, symbol, func(r *reader, at site) graph.OpenCall {
		return readOpenCall(r, symbol, string(x.openNames.entry(int(at.symbol))), at.line)
	})
}

// Unresolved returns the unresolved call sites that spell a name.
func (x *Index) Unresolved(name string) []graph.OpenCall {
	key, found := x.openNames.find(name)
	if !found {
		return nil
	}
	return rowsOf(&x.unresolved, int32(key), func(r *reader, at site) graph.OpenCall { return readOpenCall(r, at.symbol, name, at.line) })
}

func readOpenCall(r *reader, caller int32, name string, line int32) graph.OpenCall {
	return graph.OpenCall{Caller: caller, Name: name, Line: line, Column: r.number(), Reason: graph.Reason(r.number())}
}
