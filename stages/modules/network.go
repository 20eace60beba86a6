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
	byGroup := linesByGroup(groups, dependencies)
	count := len(groups.names)
	net := &network{files: files, names: groups.names, first: make([]int32, count+1), links: make([]link, 0, min(len(byGroup.Rows), count*count))}
	var sorter lineSorter
	for from := range int32(count) {
		for lines := sorter.byTarget(byGroup.Of(from), groups); len(lines) > 0; {
			to, size := groups.of[lines[0].Target], 1
			for size < len(lines) && groups.of[lines[size].Target] == to {
				size++
			}
			net.links = append(net.links, link{from, to, strongestFirst(lines[:size])})
			lines = lines[size:]
		}
		net.first[from+1] = int32(len(net.links))
	}
	return net
}

// linesByGroup returns, for each group, the dependencies that lead from it to another.
func linesByGroup(groups grouping, dependencies []layers.Dependency) layers.Grouped[layers.Dependency] {
	return layers.Group(len(groups.names), func(into *layers.Grouper[layers.Dependency]) {
		last, lastTo := layers.Dependency{}, int32(graph.None)
		for _, d := range dependencies {
			from, to := groups.of[d.File], groups.of[d.Target]
			// strongestFirst would drop it, and in Go most dependencies are such.
			repeats := to == lastTo && d.File == last.File && d.Line == last.Line && d.Kind == last.Kind && d.Target >= last.Target
			if from != to && from != graph.None && to != graph.None && !repeats {
				into.Add(from, d)
				last, lastTo = d, to
			}
		}
	})
}

// lineSorter is scratch space. One integer sorts much faster than a comparison of lines.
type lineSorter struct {
	keys     []uint64
	unsorted []layers.Dependency
}

// byTarget sorts lines in place by the group that they lead to.
func (s *lineSorter) byTarget(lines []layers.Dependency, groups grouping) []layers.Dependency {
	s.keys, s.unsorted = s.keys[:0], append(s.unsorted[:0], lines...)
	for i, d := range lines {
		s.keys = append(s.keys, uint64(groups.of[d.Target])<<32|uint64(i))
	}
	slices.Sort(s.keys)
	for i, key := range s.keys {
		lines[i] = s.unsorted[uint32(key)]
	}
	return lines
}

// strongestFirst sorts the lines of one link in place. A line can lead to many
// files of a group, as the import of a package does, and is kept once.
func strongestFirst(lines []layers.Dependency) []layers.Dependency {
	if len(lines) == 1 {
		return lines
	}
	slices.SortFunc(lines, func(a, b layers.Dependency) int {
		return int(cmp.Or(a.File-b.File, a.Line-b.Line, int32(a.Kind)-int32(b.Kind), a.Target-b.Target))
	})
	lines = slices.CompactFunc(lines, func(a, b layers.Dependency) bool { return a.File == b.File && a.Line == b.Line })
	slices.SortStableFunc(lines, func(a, b layers.Dependency) int { return cmp.Compare(a.Kind, b.Kind) })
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
