package query

import (
	"cmp"
	"slices"

	"strata/internal/facts"
	"strata/internal/graph"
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

// route is a chain of calls from hop.other, through next, to the target.
type route struct {
	hop
	next   *route
	length int
}

func (r *route) passes(row int32) bool {
	for ; r != nil; r = r.next {
		if r.other == row {
			return true
		}
	}
	return false
}

// routesTo searches backwards through production code, or through tests if the target is one.
func (s *session) routesTo(target int32) []*route {
	inTests := s.isTest(target)
	start := &route{hop: hop{other: target, through: graph.None}, length: 1}
	visits := map[int32]uint8{}
	var routes []*route
	for queue := []*route{start}; len(queue) > 0 && !s.cancelled(); queue = queue[1:] {
		current, called := queue[0], false
		for _, h := range s.users(current.other) {
			if s.isTest(h.other) != inTests {
				continue
			}
			called = called || h.other != current.other
			if visits[h.other] < routesPerSymbol && !current.passes(h.other) {
				visits[h.other]++
				queue = append(queue, &route{hop: h, next: current, length: current.length + 1})
			}
		}
		if s.isEntry(current.other, called) {
			routes = append(routes, current)
		}
	}
	certainty := func(r *route) index.Traits { return s.Brief(r.other).Traits & (index.Main | index.Handler) }
	slices.SortStableFunc(routes, func(a, b *route) int {
		return cmp.Or(cmp.Compare(a.length, b.length), compareFlags(certainty(a) == 0, certainty(b) == 0))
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
		entries[r.other] = true
	}
	return &Usage{
		TotalUsagePaths: len(routes), TotalEntryPoints: len(entries),
		UsagePaths: paged(routes, page, func(r *route) (hops []Hop) {
			for ; r != nil; r = r.next {
				hops = append(hops, s.hopBy(r.other, r.other, r.hop))
			}
			return hops
		}),
	}
}
