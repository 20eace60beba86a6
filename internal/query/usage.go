package query

import (
	"cmp"
	"slices"

	"strata/internal/facts"
	"strata/internal/index"
)

// routesPerSymbol bounds the paths that may pass through one symbol, as all of them can be exponentially many.
const routesPerSymbol = 3

// Usage is how execution gets to a symbol.
type Usage struct {
	// UsagePaths run from an entry point to the symbol, the shortest first.
	// The call sites of a hop are those at which it calls the next.
	UsagePaths      [][]Hop `json:"usage_paths"`
	TotalUsagePaths int     `json:"total_usage_paths"`
	// TotalEntryPoints counts all the entry points that reach the symbol.
	TotalEntryPoints int `json:"total_entry_points"`
}

// route is a chain of calls from a symbol, through next, to the target.
type route struct {
	symbol int32
	length int32
	next   *route
}

func (r *route) passes(row int32) bool {
	for ; r != nil; r = r.next {
		if r.symbol == row {
			return true
		}
	}
	return false
}

// ascent is a search backwards that may visit most of a graph, so it keeps no call sites.
type ascent struct {
	*session
	inTests bool
	queue   []*route
	// visits counts the routes through each symbol, and extended is 1 + the place in the queue of the last that it extended.
	visits   []uint8
	extended []int32
	// bases remembers of each overridden method how often its callers were visited, and whether it has any.
	bases map[int32]base
}

type base struct {
	visits int
	called bool
}

// extend queues the callers of the route at a place in the queue, as users finds them, and reports whether it has any.
func (a *ascent) extend(at int) (called bool) {
	current := a.queue[at]
	add := func(caller int32) bool {
		if a.isTest(caller) != a.inTests || caller == current.symbol {
			return false
		}
		if a.visits[caller] < routesPerSymbol && a.extended[caller] != int32(at+1) && !current.passes(caller) {
			a.visits[caller]++
			a.extended[caller], a.queue = int32(at+1), append(a.queue, &route{caller, current.length + 1, current})
		}
		return true
	}
	for _, callee := range a.withMembers(current.symbol, isConstructor) {
		for edge := range a.EachCaller(callee) {
			called = add(edge.Caller) || called
		}
	}
	for _, link := range a.Links(current.symbol) {
		if link.From != current.symbol || !a.dispatches(link) {
			continue
		}
		b := a.bases[link.To]
		if b.visits++; b.visits <= routesPerSymbol {
			for edge := range a.EachCaller(link.To) {
				b.called = reaches(edge, link) && add(edge.Caller) || b.called
			}
		}
		a.bases[link.To], called = b, called || b.called
	}
	return called
}

// routesTo searches through production code, or through tests if the target is one.
func (s *session) routesTo(target int32) []*route {
	a := &ascent{
		session: s, inTests: s.isTest(target), queue: []*route{{symbol: target, length: 1}},
		visits: make([]uint8, s.SymbolCount()), extended: make([]int32, s.SymbolCount()), bases: map[int32]base{},
	}
	var routes []*route
	for at := 0; at < len(a.queue) && !s.cancelled(); at++ {
		if called := a.extend(at); s.isEntry(a.queue[at].symbol, called) {
			routes = append(routes, a.queue[at])
		}
	}
	routes = productionFirst(s, routes, func(r *route) int32 { return r.symbol })
	certain := func(r *route) bool {
		traits := s.Brief(r.symbol).Traits
		return traits.Has(index.Main|index.Handler) && !traits.Has(index.Ancillary)
	}
	slices.SortStableFunc(routes, func(a, b *route) int {
		if a.length != b.length {
			return cmp.Compare(a.length, b.length)
		}
		return compareFlags(certain(b), certain(a))
	})
	return routes
}

// isEntry reports whether execution can start at a symbol. Unlike the graph's
// list, it also takes an exported function that only tests call, and code that
// runs when its file is loaded.
func (s *session) isEntry(row int32, called bool) bool {
	brief := s.Brief(row)
	if brief.Traits.Has(index.Main | index.Handler) {
		return true
	}
	return !called && (brief.Traits.Has(index.Exported|index.Test) || !brief.Kind.IsCallable() || s.symbol(row).Flags.Has(facts.Hook))
}

func (s *session) usage(routes []*route, page Page) *Usage {
	entries := map[int32]bool{}
	for _, r := range routes {
		entries[r.symbol] = true
	}
	return &Usage{
		TotalUsagePaths: len(routes), TotalEntryPoints: len(entries),
		UsagePaths: paged(routes, page, func(r *route) (hops []Hop) {
			for ; r.next != nil; r = r.next {
				hops = append(hops, s.hopBy(r.symbol, r.symbol, s.callTo(r.symbol, s.withMembers(r.next.symbol, isConstructor)...)))
			}
			return append(hops, s.hopTo(r.symbol))
		}),
	}
}
