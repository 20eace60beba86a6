package main

import (
	"strata/internal/graph"
	"strata/internal/index"
)

// adjacency lists the distinct targets of each node, in the order of their first edges.
type adjacency struct{ starts, targets []int32 }

func (a adjacency) of(node int32) []int32 { return a.targets[a.starts[node]:a.starts[node+1]] }

// distinctTargets arranges count edges, both of whose ends are below nodes, by
// their sources. It leaves out loops, and edges whose source is graph.None.
func distinctTargets(nodes, count int, edge func(row int) (from, to int32)) adjacency {
	groups := index.Group(nodes, count, func(row int) int32 { from, _ := edge(row); return from })
	a := adjacency{starts: make([]int32, 1, nodes+1)}
	seenFrom := make([]int32, nodes)
	for node := range int32(nodes) {
		seenFrom[node] = node + 1
		for _, row := range groups.Of(node) {
			if _, to := edge(int(row)); seenFrom[to] != node+1 {
				seenFrom[to], a.targets = node+1, append(a.targets, to)
			}
		}
		a.starts = append(a.starts, int32(len(a.targets)))
	}
	return a
}

// productionCalls is the call graph without tests. A method that has no body
// leads to its implementations.
type productionCalls struct {
	adjacency
	traits []index.Traits
	// callers counts the symbols that lead to each, and testCalls the calls of it in tests.
	callers, testCalls []int32
}

func newProductionCalls(content *index.Content) *productionCalls {
	count, edges, links := len(content.Symbols.Items), content.Calls.Edges, content.Calls.Links
	p := &productionCalls{traits: content.Traits(), callers: make([]int32, count), testCalls: make([]int32, count)}
	p.adjacency = distinctTargets(count, len(edges)+len(links), func(row int) (from, to int32) {
		if row < len(edges) {
			from, to = edges[row].Caller, edges[row].Callee
		} else if link := links[row-len(edges)]; link.Kind == graph.Overrides && p.traits[link.To].Has(index.Bodiless) {
			from, to = link.To, link.From
		} else {
			return graph.None, graph.None
		}
		if (p.traits[from] | p.traits[to]).Has(index.Test) {
			return graph.None, graph.None
		}
		return from, to
	})
	for _, callee := range p.targets {
		p.callers[callee]++
	}
	for i := range edges {
		if p.traits[edges[i].Caller].Has(index.Test) {
			p.testCalls[edges[i].Callee]++
		}
	}
	return p
}
