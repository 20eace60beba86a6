package main

import "strata/internal/index"

// maxLevels bounds the rounds of aggregation; real graphs settle in five or six.
const maxLevels = 12

// network is an undirected graph with weights. The neighbours of a node are
// ties[starts[node]:starts[node+1]].
type network struct {
	starts []int32
	ties   []tie
	// degree counts a node's edge ends, those inside it included.
	degree []int64
}

type tie struct{ node, weight int32 }

func (n *network) neighbours(node int32) []tie { return n.ties[n.starts[node]:n.starts[node+1]] }

// tally adds up weights by group, and keeps the groups in the order of their arrival.
type tally struct {
	weight []int32
	groups []int32
}

func (t *tally) add(group, weight int32) {
	if t.weight[group] == 0 {
		t.groups = append(t.groups, group)
	}
	t.weight[group] += weight
}

func (t *tally) clear() {
	for _, group := range t.groups {
		t.weight[group] = 0
	}
	t.groups = t.groups[:0]
}

// leiden maximises modularity by the method of Traag, Waltman and van Eck. Where
// they draw at random it takes the best choice, and the first of equals, and it
// computes in integers, so a graph has one answer.
type leiden struct {
	*network
	resolution, ends int64
	tally            tally
}

// partition returns a community for each node. Every community is connected.
func partition(n *network, resolution int64) []int32 {
	l := &leiden{network: n, resolution: resolution, tally: tally{weight: make([]int32, len(n.degree))}}
	for _, degree := range n.degree {
		l.ends += degree
	}
	nodeOf, community := identity(len(n.degree)), identity(len(n.degree))
	for range maxLevels {
		l.move(community)
		parts := l.refine(community)
		count := renumber(parts)
		if count == len(parts) {
			break
		}
		next := make([]int32, count)
		for node, part := range parts {
			next[part] = community[node]
		}
		for i, node := range nodeOf {
			nodeOf[i] = parts[node]
		}
		renumber(next)
		l.network, community = l.aggregate(parts, count), next
	}
	return nodeOf
}

// gain is proportional to the modularity that a lone node adds by joining a group.
func (l *leiden) gain(node, weight int32, groupDegree int64) int64 {
	return int64(weight)*l.ends - l.resolution*l.degree[node]*groupDegree
}

func (l *leiden) degreesOf(groups []int32) []int64 {
	totals := make([]int64, len(groups))
	for node, group := range groups {
		totals[group] += l.degree[node]
	}
	return totals
}

// best returns the tallied group that the node gains most by joining, or else stay.
func (l *leiden) best(node, stay int32, totals []int64) int32 {
	choice, most := stay, l.gain(node, l.tally.weight[stay], totals[stay])
	for _, group := range l.tally.groups {
		if gain := l.gain(node, l.tally.weight[group], totals[group]); gain > most {
			choice, most = group, gain
		}
	}
	l.tally.clear()
	return choice
}

// move takes nodes to their best community until none gains by moving.
func (l *leiden) move(community []int32) {
	totals := l.degreesOf(community)
	queue, settled := identity(len(community)), make([]bool, len(community))
	for ; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		settled[node] = true
		for _, t := range l.neighbours(node) {
			l.tally.add(community[t.node], t.weight)
		}
		from := community[node]
		totals[from] -= l.degree[node]
		to := l.best(node, from, totals)
		totals[to] += l.degree[node]
		if to == from {
			continue
		}
		community[node] = to
		for _, t := range l.neighbours(node) {
			if settled[t.node] && community[t.node] != to {
				settled[t.node], queue = false, append(queue, t.node)
			}
		}
	}
}

// refine splits each community into connected parts, by merging lone nodes with their neighbours in it.
func (l *leiden) refine(community []int32) []int32 {
	parts := identity(len(community))
	totals, joined := l.degreesOf(parts), make([]bool, len(parts))
	for node := range int32(len(parts)) {
		if joined[node] {
			continue
		}
		for _, t := range l.neighbours(node) {
			if community[t.node] == community[node] {
				l.tally.add(parts[t.node], t.weight)
			}
		}
		totals[node] = 0
		to := l.best(node, node, totals)
		totals[to] += l.degree[node]
		parts[node], joined[to] = to, true
	}
	return parts
}

// aggregate returns the network that has a node for each part.
func (l *leiden) aggregate(parts []int32, count int) *network {
	members := index.Group(count, len(parts), func(node int) int32 { return parts[node] })
	next := &network{starts: make([]int32, 1, count+1), degree: make([]int64, count)}
	for part := range int32(count) {
		for _, node := range members.Of(part) {
			next.degree[part] += l.degree[node]
			for _, t := range l.neighbours(node) {
				if parts[t.node] != part {
					l.tally.add(parts[t.node], t.weight)
				}
			}
		}
		for _, other := range l.tally.groups {
			next.ties = append(next.ties, tie{other, l.tally.weight[other]})
		}
		l.tally.clear()
		next.starts = append(next.starts, int32(len(next.ties)))
	}
	return next
}

func identity(count int) []int32 {
	numbers := make([]int32, count)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

// renumber numbers the groups from 0 in the order of their first members, and returns their count.
func renumber(groups []int32) int {
	var highest int32
	for _, group := range groups {
		highest = max(highest, group)
	}
	numbers, count := make([]int32, highest+1), int32(0)
	for i, group := range groups {
		if numbers[group] == 0 {
			count++
			numbers[group] = count
		}
		groups[i] = numbers[group] - 1
	}
	return int(count)
}
