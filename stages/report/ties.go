package main

import (
	"slices"

	"strata/internal/graph"
)

// A tie is one site at which a symbol calls or names another.
type tie struct {
	from, to, line int32
	kind           uint8
}

// tieTable has one row for each pair of symbols, grouped by from and in the order of the source.
type tieTable struct {
	// Count holds the number of rows of each symbol in the page.
	Count []int32 `json:"count"`
	To    []int32 `json:"to"`
	// Line is that of the first site, counted from the symbol's own line.
	Line  []int32  `json:"line"`
	Sites []int32  `json:"sites"`
	Kind  []int32  `json:"kind"`
	Kinds []string `json:"kinds"`
	// MoreFrom and MoreTo count, for the symbols that have any, the rows that were left out.
	MoreFrom map[int32]int32 `json:"moreFrom"`
	MoreTo   map[int32]int32 `json:"moreTo"`
}

// groupBy sorts items by a key below keys and keeps their order otherwise. The
// items of key k are grouped[starts[k]:starts[k+1]].
func groupBy[T any](items []T, keys int, key func(*T) int32) (grouped []T, starts []int32) {
	starts = make([]int32, keys+2)
	for i := range items {
		starts[key(&items[i])+2]++
	}
	for k := 2; k < len(starts); k++ {
		starts[k] += starts[k-1]
	}
	grouped = make([]T, len(items))
	for i := range items {
		at := &starts[key(&items[i])+1]
		grouped[*at] = items[i]
		*at++
	}
	return grouped, starts[:keys+1]
}

// tabulate merges the ties of each pair. Over the limit, production code keeps
// its rows before tests. It also returns the number of all pairs.
func (r *report) tabulate(ties []tie, kinds []string, limit int) (*tieTable, int) {
	symbols := r.Symbols.Items
	ties, _ = groupBy(ties, len(symbols), func(t *tie) int32 { return t.from })
	pairs, sites := mergePairs(ties, len(symbols))
	inPage := func(t tie) bool { return r.place[t.from] != graph.None && r.place[t.to] != graph.None }
	room := map[bool]int{false: limit, true: limit}
	production := 0
	for _, pair := range pairs {
		if inPage(pair) && !r.Symbols.IsTest(pair.from) {
			production++
		}
	}
	room[true] -= production

	size := min(limit, len(pairs))
	column := func() []int32 { return make([]int32, 0, size) }
	table := &tieTable{make([]int32, len(r.kept)), column(), column(), column(), column(), kinds, map[int32]int32{}, map[int32]int32{}}
	for i, pair := range pairs {
		from, to, test := r.place[pair.from], r.place[pair.to], r.Symbols.IsTest(pair.from)
		if inPage(pair) && room[test] > 0 {
			room[test]--
			table.Count[from]++
			table.To, table.Line = append(table.To, to), append(table.Line, pair.line-symbols[pair.from].Line)
			table.Sites, table.Kind = append(table.Sites, sites[i]), append(table.Kind, int32(pair.kind))
			continue
		}
		table.MoreFrom[from]++
		table.MoreTo[to]++
	}
	delete(table.MoreFrom, graph.None)
	delete(table.MoreTo, graph.None)
	return table, len(pairs)
}

// mergePairs keeps the first tie of each pair, in place, and counts its sites. The ties are grouped by from.
func mergePairs(ties []tie, symbols int) (pairs []tie, sites []int32) {
	// latest[to] is one more than the index of the last pair that leads there.
	latest := make([]int32, symbols)
	pairs = ties[:0]
	for _, t := range ties {
		if at := latest[t.to] - 1; at >= 0 && pairs[at].from == t.from {
			sites[at]++
			continue
		}
		pairs, sites = append(pairs, t), append(sites, 1)
		latest[t.to] = int32(len(pairs))
	}
	return pairs, sites
}

func (r *report) calls() (any, []omission) {
	ties := make([]tie, len(r.Calls.Edges))
	for i := range ties {
		edge := &r.Calls.Edges[i]
		ties[i] = tie{edge.Caller, edge.Callee, edge.Line, uint8(edge.Kind)}
	}
	calls, allCalls := r.tabulate(ties, names(graph.Registry), r.limits.calls)
	ties = ties[:0]
	for _, link := range r.Calls.Links {
		if link.Kind != graph.MemberOf {
			ties = append(ties, tie{link.From, link.To, r.Symbols.Items[link.From].Line, uint8(link.Kind)})
		}
	}
	links, allLinks := r.tabulate(ties, names(graph.MemberOf), r.limits.uses)
	return columns{"calls": calls, "links": links}, slices.Concat(omitted("calls", len(calls.To), allCalls), omitted("links", len(links.To), allLinks))
}

// uses holds the references that are not calls. A part of them would say
// little, so where there are far too many the page holds none.
func (r *report) uses() (any, []omission) {
	isUse := func(use *graph.Reference) bool {
		return use.Role != graph.Called && use.Role != graph.Declared && use.From != use.Symbol
	}
	sites := 0
	for i := range r.Calls.References {
		sites += int(bit(1, isUse(&r.Calls.References[i])))
	}
	if sites > 4*r.limits.uses {
		return nil, omitted("uses", 0, sites)
	}
	ties := make([]tie, 0, sites)
	for i := range r.Calls.References {
		if use := &r.Calls.References[i]; isUse(use) {
			ties = append(ties, tie{use.From, use.Symbol, use.Line, uint8(use.Role)})
		}
	}
	uses, all := r.tabulate(ties, names(graph.Declared), r.limits.uses)
	return uses, omitted("uses", len(uses.To), all)
}

// openCalls holds, for each symbol, the library functions that it calls and the
// names that could not be resolved in it. The second kind also tells the page
// when "no callers" is not known to be true, so it is counted by name in full.
func (r *report) openCalls() (any, []omission) {
	type openCall struct {
		caller, name int32
		reason       graph.Reason
	}
	words, unresolved := []string{}, []int32{}
	index := map[string]int32{}
	var calls []openCall
	for _, call := range slices.Concat(r.Calls.Unresolved, r.Calls.Externals) {
		name, known := index[call.Name]
		if !known {
			name = int32(len(words))
			index[call.Name], words, unresolved = name, append(words, call.Name), append(unresolved, 0)
		}
		unresolved[name] += bit(1, call.Reason != graph.NoReason)
		if caller := r.place[call.Caller]; caller != graph.None {
			calls = append(calls, openCall{caller, name, call.Reason})
		}
	}
	calls, _ = groupBy(calls, len(r.kept), func(c *openCall) int32 { return c.caller })
	count, name, reason, more := make([]int32, len(r.kept)), []int32{}, []int32{}, map[int32]int32{}
	lastCaller, total := make([]int32, len(words)), 0
	for _, call := range calls {
		if lastCaller[call.name] == call.caller+1 {
			continue
		}
		if lastCaller[call.name], total = call.caller+1, total+1; total > r.limits.openCalls {
			more[call.caller]++
			continue
		}
		count[call.caller]++
		name, reason = append(name, call.name), append(reason, int32(call.reason))
	}
	return columns{"names": words, "unresolved": unresolved, "reasons": names(graph.OverBudget), "count": count, "name": name, "reason": reason, "more": more},
		omitted("open", len(name), total)
}
