package main

import (
	"cmp"
	"slices"

	"strata/internal/account"
	"strata/internal/graph"
	"strata/internal/summary"
)

// ends holds the JSON of each symbol as the end of an edge, encoded when it is first needed.
type ends struct {
	symbols *graph.Symbols
	arena   jsonWriter
	spans   [][2]int
}

func (e *ends) of(row int32) []byte {
	span := &e.spans[row]
	if span[1] == 0 {
		s, w := &e.symbols.Items[row], &e.arena
		span[0] = len(w.buffer)
		w.object(inline, func() {
			w.key("id").text(s.ID)
			w.key("name").text(s.Qualified())
			w.key("file").text(e.symbols.Files[s.File].Path)
			w.key("line").number(s.Line)
		})
		span[1] = len(w.buffer)
	}
	return e.arena.buffer[span[0]:span[1]]
}

func (d *document) callGraph(resolution []summary.Resolution) {
	calls := d.Calls
	end := &ends{symbols: d.Symbols, spans: make([][2]int, len(d.Symbols.Items))}
	entries := make([]int32, len(calls.EntryPoints))
	for i, entry := range calls.EntryPoints {
		entries[i] = entry.Symbol
	}
	d.key("totalEdges").count(len(calls.Edges))
	d.resolution(resolution)
	d.names("entryPoints", entries)
	d.ids("entryPointIds", entries)
	d.key("entryPointReasons").array(inline, func() {
		for _, entry := range calls.EntryPoints {
			d.item().text(entry.Reason.String())
		}
	})
	d.names("deadCode", calls.Dead)
	d.ids("deadCodeIds", calls.Dead)
	d.ids("leafHandlers", account.LeafHandlers(calls))
	rows(d.key("edges"), calls.Edges, func(edge graph.Edge) {
		d.key("caller").raw(end.of(edge.Caller))
		d.key("callee").raw(end.of(edge.Callee))
		d.site("site", d.at(edge.Caller).File, edge.Line)
		d.key("kind").text(edge.Kind.String())
		d.optional("via", edge.Via)
	})
	d.links(end)
	d.externals(end)
	d.unresolved()
}

func (d *document) names(key string, symbols []int32) {
	d.key(key).array(stacked, func() {
		for _, row := range symbols {
			d.item().text(d.at(row).Qualified())
		}
	})
}

func (d *document) resolution(languages []summary.Resolution) {
	d.key("resolution").object(stacked, func() {
		for _, r := range languages {
			d.key(r.Language).object(inline, func() {
				d.key("resolved").count(r.Resolved)
				d.key("external").count(r.External)
				d.key("unresolved").count(r.Unresolved)
			})
		}
	})
}

func (d *document) links(end *ends) {
	var overrides, others []graph.Link
	for _, link := range d.Calls.Links {
		if link.Kind == graph.Overrides {
			overrides = append(overrides, link)
		} else if link.Kind != graph.MemberOf {
			others = append(others, link)
		}
	}
	rows(d.key("overrides"), overrides, func(link graph.Link) {
		d.key("method").raw(end.of(link.To))
		d.key("implementation").raw(end.of(link.From))
	})
	rows(d.key("links"), others, func(link graph.Link) {
		d.key("from").text(d.at(link.From).ID)
		d.key("kind").text(link.Kind.String())
		d.key("to").text(d.at(link.To).ID)
	})
}

// runs sorts calls by a key, keeping their order otherwise, and splits them where it changes.
func runs[Key cmp.Ordered](calls []graph.OpenCall, key func(graph.OpenCall) Key) [][]graph.OpenCall {
	byKey := map[Key][]graph.OpenCall{}
	for _, call := range calls {
		byKey[key(call)] = append(byKey[key(call)], call)
	}
	groups := make([][]graph.OpenCall, 0, len(byKey))
	for _, group := range byKey {
		groups = append(groups, group)
	}
	slices.SortFunc(groups, func(a, b []graph.OpenCall) int { return cmp.Compare(key(a[0]), key(b[0])) })
	return groups
}

func (d *document) openCall(call graph.OpenCall) {
	d.key("name").text(call.Name)
	d.site("site", d.at(call.Caller).File, call.Line)
}

func (d *document) externals(end *ends) {
	byCaller := runs(d.Calls.Externals, func(call graph.OpenCall) int32 { return call.Caller })
	rows(d.key("external"), byCaller, func(calls []graph.OpenCall) {
		d.key("caller").raw(end.of(calls[0].Caller))
		d.mark("external", true)
		d.key("calls").array(inline, func() {
			for _, call := range calls {
				d.item().object(inline, func() { d.openCall(call) })
			}
		})
	})
}

func (d *document) unresolved() {
	d.key("unresolved").object(stacked, func() {
		for _, calls := range runs(d.Calls.Unresolved, func(call graph.OpenCall) graph.Reason { return call.Reason }) {
			rows(d.key(calls[0].Reason.String()), calls, func(call graph.OpenCall) {
				d.key("caller").text(d.at(call.Caller).ID)
				d.openCall(call)
			})
		}
	})
}
