package main

import (
	"regexp"
	"slices"

	"strata/internal/facts"
	"strata/internal/graph"
)

var asideFolder = regexp.MustCompile(`(?i)(^|/)_?(examples?|samples?|demos?|docs?|benchmarks?|benches|testdata|fixtures|scripts|vendor|third_party)/`)

// asideFiles marks the files that a newcomer should not be sent to first. The
// names of folders count only if most files lie elsewhere: com/example is no example.
func asideFiles(symbols *graph.Symbols) []bool {
	files := symbols.Files
	aside, count := make([]bool, len(files)), 0
	for i, file := range files {
		aside[i] = asideFolder.MatchString(file.Path)
		count += int(bit(1, aside[i]))
	}
	for i, file := range files {
		aside[i] = aside[i] && 5*count < 4*len(files) || file.Flags.Has(facts.Generated)
	}
	for i := range symbols.Items {
		// By custom, this is the condition of a Go file that is only ever run by hand.
		if s := &symbols.Items[i]; s.Condition == "ignore" {
			aside[s.File] = true
		}
	}
	return aside
}

func (r *report) isProduct(row int32) bool {
	return !r.aside[r.Symbols.Items[row].File] && !r.Symbols.IsTest(row)
}

type call struct{ caller, callee int32 }

// callees lists the calls of each symbol.
type callees struct {
	calls  []call
	starts []int32
}

func (c callees) of(row int32) []call { return c.calls[c.starts[row]:c.starts[row+1]] }

// starts picks ways into the product, each time the one that reaches most of what is not yet reached.
func (r *report) starts() []mention {
	var c callees
	for i := range r.Calls.Edges {
		if edge := &r.Calls.Edges[i]; !r.Symbols.IsTest(edge.Caller) {
			c.calls = append(c.calls, call{edge.Caller, edge.Callee})
		}
	}
	c.calls, c.starts = groupBy(c.calls, len(r.Symbols.Items), func(c *call) int32 { return c.caller })
	candidates := r.waysIn(c)
	reached, seen := map[int32][]int32{}, make([]int32, len(r.Symbols.Items))
	for _, row := range candidates {
		reached[row] = c.reach(row, seen)
	}
	var chosen []int32
	covered := make([]bool, len(r.Symbols.Items))
	for len(chosen) < highlights {
		gains := map[int32]int32{}
		for _, row := range candidates {
			for _, other := range reached[row] {
				gains[row] += bit(1, !covered[other])
			}
		}
		next := top(candidates, 1, func(row int32) int32 { return gains[row] })
		if len(next) == 0 {
			break
		}
		for _, other := range reached[next[0]] {
			covered[other] = true
		}
		chosen = append(chosen, next[0])
	}
	slices.SortStableFunc(chosen, func(a, b int32) int { return len(reached[b]) - len(reached[a]) })
	return r.mentions(chosen, func(row int32) int32 { return int32(len(reached[row])) })
}

// waysIn returns the most promising of the entry points and of the exported
// functions that only tests and examples call. Few enough are kept to measure each.
func (r *report) waysIn(c callees) []int32 {
	const measured = 48
	certain := make([]bool, len(r.Symbols.Items))
	for _, entry := range r.Calls.EntryPoints {
		certain[entry.Symbol] = entry.Reason != graph.Uncalled
	}
	dispatched := make([]bool, len(r.Symbols.Items))
	for _, link := range r.Calls.Links {
		dispatched[link.From] = dispatched[link.From] || link.Kind == graph.Overrides && r.productionCallSites[link.To] > 0
	}
	weights := make([]int32, len(r.Symbols.Items))
	return top(r.kept, measured, func(row int32) int32 {
		s := &r.Symbols.Items[row]
		public := s.Kind.IsCallable() && s.Flags.Has(facts.Exported) && r.productionCallSites[row] == 0 && !dispatched[row]
		if !certain[row] && !public || !r.isProduct(row) {
			return 0
		}
		return c.weigh(row, weights) << bit(1, certain[row])
	})
}

// weigh guesses at reach in linear time: it counts the calls that are made along the busiest chain from row.
func (c callees) weigh(row int32, weights []int32) int32 {
	if own := int32(len(c.of(row))); weights[row] == 0 && own > 0 {
		weights[row] = own
		busiest := int32(0)
		for _, next := range c.of(row) {
			busiest = max(busiest, c.weigh(next.callee, weights))
		}
		weights[row] = min(own+busiest, 1<<29)
	}
	return weights[row]
}

// reach returns the other symbols to which calls lead from row. seen is scratch space.
func (c callees) reach(row int32, seen []int32) []int32 {
	queue := []int32{row}
	seen[row] = row + 1
	for i := 0; i < len(queue); i++ {
		for _, next := range c.of(queue[i]) {
			if seen[next.callee] != row+1 {
				queue, seen[next.callee] = append(queue, next.callee), row+1
			}
		}
	}
	return queue[1:]
}
