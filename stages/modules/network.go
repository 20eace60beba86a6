package main

import (
	"cmp"
	"slices"

	"strata/internal/graph"
	"strata/internal/layers"
)

// network is the dependency graph between the groups of a grouping.
type network struct {
	files []graph.SourceFile
	names []string
	// links is sorted by from and to; those from node n start at first[n].
	links []link
	first []int32
}

// link is all the lines by which one node depends on another, the strongest first.
type link struct {
	from, to int32
	lines    []layers.Dependency
}

func (l *link) kind() layers.Kind { return l.lines[0].Kind }

// upTo returns the lines of the given kind or a stronger one.
func (l *link) upTo(weakest layers.Kind) []layers.Dependency {
	end, _ := slices.BinarySearchFunc(l.lines, weakest+1, func(d layers.Dependency, k layers.Kind) int { return cmp.Compare(d.Kind, k) })
	return l.lines[:end]
}

func newNetwork(files []graph.SourceFile, groups grouping, dependencies []layers.Dependency) *network {
	net := &network{files: files, names: groups.names, first: make([]int32, len(groups.names)+1)}
	for from, lines := range linesByGroup(groups, dependencies) {
		slices.SortFunc(lines, func(a, b layers.Dependency) int {
			if to := groups.of[a.Target] - groups.of[b.Target]; to != 0 {
				return int(to)
			}
			return int(cmp.Or(a.File-b.File, a.Line-b.Line, int32(a.Kind)-int32(b.Kind), a.Target-b.Target))
		})
		// One line can lead to many files of a group, as the import of a package does.
		lines = slices.CompactFunc(lines, func(a, b layers.Dependency) bool {
			return a.File == b.File && a.Line == b.Line && groups.of[a.Target] == groups.of[b.Target]
		})
		for len(lines) > 0 {
			to, count := groups.of[lines[0].Target], 1
			for count < len(lines) && groups.of[lines[count].Target] == to {
				count++
			}
			slices.SortStableFunc(lines[:count], func(a, b layers.Dependency) int { return cmp.Compare(a.Kind, b.Kind) })
			net.links = append(net.links, link{int32(from), to, lines[:count]})
			lines = lines[count:]
		}
		net.first[from+1] = int32(len(net.links))
	}
	return net
}

// linesByGroup returns, for each group, the dependencies that lead from it to another.
func linesByGroup(groups grouping, dependencies []layers.Dependency) [][]layers.Dependency {
	crosses := func(d layers.Dependency) bool {
		from, to := groups.of[d.File], groups.of[d.Target]
		return from != to && from != graph.None && to != graph.None
	}
	counts := make([]int, len(groups.names))
	for _, d := range dependencies {
		if crosses(d) {
			counts[groups.of[d.File]]++
		}
	}
	lines := make([][]layers.Dependency, len(counts))
	for group, count := range counts {
		lines[group] = make([]layers.Dependency, 0, count)
	}
	for _, d := range dependencies {
		if crosses(d) {
			lines[groups.of[d.File]] = append(lines[groups.of[d.File]], d)
		}
	}
	return lines
}

func (n *network) out(node int32) []link { return n.links[n.first[node]:n.first[node+1]] }

// between returns the link from one node to another, or nil.
func (n *network) between(from, to int32) *link {
	out := n.out(from)
	if i, found := slices.BinarySearchFunc(out, to, func(l link, to int32) int { return int(l.to - to) }); found {
		return &out[i]
	}
	return nil
}

// components labels each node with its strongly connected component among the
// links of the given kind or a stronger one (Tarjan's algorithm), and returns their number.
func (n *network) components(weakest layers.Kind) (component []int32, count int32) {
	component = slices.Repeat([]int32{graph.None}, len(n.names))
	order := make([]int32, len(n.names))
	var stack []int32
	var clock int32
	var visit func(node int32) int32
	visit = func(node int32) int32 {
		clock++
		order[node] = clock
		low, base := clock, len(stack)
		stack = append(stack, node)
		for _, l := range n.out(node) {
			switch {
			case l.kind() > weakest:
			case order[l.to] == 0:
				low = min(low, visit(l.to))
			case component[l.to] == graph.None:
				low = min(low, order[l.to])
			}
		}
		if low == order[node] {
			for _, member := range stack[base:] {
				component[member] = count
			}
			stack, count = stack[:base], count+1
		}
		return low
	}
	for node := range int32(len(n.names)) {
		if order[node] == 0 {
			visit(node)
		}
	}
	return component, count
}
