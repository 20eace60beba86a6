package flowchart

import (
	"cmp"
	"slices"
)

// FromGraph makes a valid chart of any directed graph that has a node.
//
// Only a node's ID and an edge's ends need be set. A node defaults to a Process
// of RoleScript that is labelled with its ID, and an end that is not among the
// nodes becomes such a node. Of repeated nodes, and of edges between the same
// two nodes, the first is kept. An edge that closes a cycle, in a walk that
// follows the order given, becomes a loop; so list the starting node first.
func FromGraph(title string, nodes []Node, edges []Edge) *Chart {
	chart := &Chart{Title: title}
	known := make(map[string]bool, len(nodes))
	add := func(node Node) {
		if known[node.ID] {
			return
		}
		known[node.ID] = true
		node.Type, node.Role = cmp.Or(node.Type, Process), cmp.Or(node.Role, RoleScript)
		node.Label = cmp.Or(node.Label, node.ID)
		chart.Nodes = append(chart.Nodes, node)
	}
	for _, node := range nodes {
		add(node)
	}
	joined := make(map[[2]string]bool, len(edges))
	for _, edge := range edges {
		if ends := [2]string{edge.From, edge.To}; !joined[ends] {
			joined[ends] = true
			add(Node{ID: edge.From})
			add(Node{ID: edge.To})
			edge.Side = cmp.Or(edge.Side, Bottom)
			chart.Edges = append(chart.Edges, edge)
		}
	}
	chart.turnBackEdgesIntoLoops()
	return chart
}

func (c *Chart) turnBackEdgesIntoLoops() {
	back := make([]bool, len(c.Edges))
	c.findBackEdges(func(edge int, _ []int) { back[edge] = true })
	var forward []Edge
	for i, edge := range c.Edges {
		if back[i] {
			c.Loops = append(c.Loops, Loop{From: edge.From, To: edge.To, Label: edge.Label, Path: LeftEdge})
		} else {
			forward = append(forward, edge)
		}
	}
	c.Edges = forward
}

// findBackEdges walks the edges depth first and reports each one that leads to
// a node on the current path, with the rows of the cycle that it closes. Without
// those edges no cycle is left. Edges with an unknown end are passed over.
func (c *Chart) findBackEdges(found func(edge int, cycle []int)) {
	rows := c.Rows()
	leaving := make([][]int, len(c.Nodes))
	for i, edge := range slices.Backward(c.Edges) {
		from, knownFrom := rows[edge.From]
		if _, knownTo := rows[edge.To]; knownFrom && knownTo {
			leaving[from] = append(leaving[from], i)
		}
	}
	const unseen, finished = 0, -1
	depth := make([]int, len(c.Nodes))
	var path []int
	for _, start := range c.entriesFirst() {
		if depth[start] == unseen {
			path, depth[start] = append(path, start), 1
		}
		for len(path) > 0 {
			node := path[len(path)-1]
			last := len(leaving[node]) - 1
			if last < 0 {
				path, depth[node] = path[:len(path)-1], finished
				continue
			}
			edge := leaving[node][last]
			leaving[node] = leaving[node][:last]
			if to := rows[c.Edges[edge].To]; depth[to] == unseen {
				path = append(path, to)
				depth[to] = len(path)
			} else if depth[to] != finished {
				found(edge, path[depth[to]-1:])
			}
		}
	}
}

func (c *Chart) entriesFirst() []int {
	var entries, others []int
	for row, node := range c.Nodes {
		if node.Type == Entry {
			entries = append(entries, row)
		} else {
			others = append(others, row)
		}
	}
	return append(entries, others...)
}
