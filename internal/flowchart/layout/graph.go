package layout

import (
	"slices"

	"strata/internal/flowchart"
)

type vertexKind uint8

const (
	nodeVertex vertexKind = iota
	// A cornerVertex is where an edge from the side of a decision turns down.
	cornerVertex
	// A stubVertex is the start of one edge, and holds its label.
	stubVertex
	// A trunkVertex is where the edges to one node pass a row.
	trunkVertex
	// A spacerVertex keeps the space under a node whose edges all go sideways.
	spacerVertex
)

// A vertex is anything that takes room in a row. Level n is row 2n.
type vertex struct {
	kind vertexKind
	// side is -1, 0 or 1 for a stub whose edge goes left, down or right.
	side       int8
	row, order int
	key        int
	// left, right and height are the room needed around x and y.
	left, right, height int
	x, y                int
	up, down            []*vertex
	// west and east are neighbours tied to this vertex by a side branch, which
	// needs eastGap between this and east. Only the head of such a chain has edges from above.
	west, east *vertex
	eastGap    int
	beside     bool

	block *block
	// line is the line that the vertex stands on, and home the one that all edges through it branched from.
	line, home *line
	// above is the net that leads to the vertex, unless that is one straight line.
	above *net
}

type edge struct {
	from, to *vertex
	side     int8
	label    Text
	// sideways edges leave by a side corner of a decision, for their target or for corner.
	sideways     bool
	corner, stub *vertex
}

type graph struct {
	chart    *flowchart.Chart
	ids      map[string]int
	boxes    []Box
	nodes    []*vertex
	edges    []edge
	leaving  [][]*edge
	loopEnds []int
	rows     [][]*vertex
	// spare holds unused trunk vertices for each row.
	spare     [][]trunkStorage
	size      int
	junctions []Point
}

var sideSigns = map[flowchart.Side]int8{flowchart.Left: -1, flowchart.Right: 1}

func newGraph(chart *flowchart.Chart) *graph {
	g := &graph{chart: chart, ids: chart.Rows(), edges: make([]edge, len(chart.Edges)), leaving: make([][]*edge, len(chart.Nodes))}
	g.loopEnds = make([]int, len(chart.Nodes))
	for _, loop := range chart.Loops {
		g.loopEnds[g.ids[loop.From]]++
		g.loopEnds[g.ids[loop.To]]++
	}
	for i, node := range chart.Nodes {
		box := sizeBox(node)
		box.Width = max(box.Width, widthForPorts(g.loopEnds[i]))
		g.boxes = append(g.boxes, box)
		g.nodes = append(g.nodes, &vertex{key: i, left: box.Width / 2, right: box.Width / 2, height: box.Height})
	}
	for i, e := range chart.Edges {
		from := g.ids[e.From]
		g.edges[i] = edge{from: g.nodes[from], to: g.nodes[g.ids[e.To]], side: sideSigns[e.Side], label: Wrap(e.Label, SmallText, edgeTextWidth)}
		g.leaving[from] = append(g.leaving[from], &g.edges[i])
	}
	g.assignLevels()
	return g
}

// assignLevels puts each node one level below its lowest source, except that a
// decision's side branch stays on the decision's level unless it is a merge.
// Until the rows are ordered, a node's key is its place in the chart.
func (g *graph) assignLevels() {
	incoming := make([]int, len(g.nodes))
	for i := range g.edges {
		incoming[g.edges[i].to.key]++
	}
	waiting := slices.Clone(incoming)
	var ready []*vertex
	for _, node := range g.nodes {
		if incoming[node.key] == 0 {
			ready = append(ready, node)
		}
	}
	for ; len(ready) > 0; ready = ready[1:] {
		from := ready[0]
		g.boxes[from.key].Level = from.row / 2
		for _, e := range g.leaving[from.key] {
			if g.chart.Nodes[from.key].Type == flowchart.Decision && from.hasFree(e.side) {
				e.leaveSideways(incoming[e.to.key] == 1)
			}
			if !e.to.beside {
				e.to.row = max(e.to.row, from.row+2)
			}
			if waiting[e.to.key]--; waiting[e.to.key] == 0 {
				ready = append(ready, e.to)
			}
		}
	}
}

func (v *vertex) hasFree(side int8) bool {
	return side < 0 && v.west == nil || side > 0 && v.east == nil
}

func (e *edge) leaveSideways(toTarget bool) {
	next := e.to
	if !toTarget {
		e.corner = &vertex{kind: cornerVertex}
		next = e.corner
	}
	e.sideways, next.beside, next.row = true, true, e.from.row
	west, east := e.from, next
	if e.side < 0 {
		west, east = east, west
	}
	west.east, east.west, west.eastGap = east, west, max(40, e.label.Width+3*sideLabelInset)
	e.from.height = max(e.from.height, 2*(e.label.Height()+labelGap))
}

func (g *graph) countVertices() int {
	longest := make([]int, len(g.nodes))
	for i := range g.edges {
		e := &g.edges[i]
		longest[e.to.key] = max(longest[e.to.key], e.to.row-e.from.row)
	}
	total := 0
	for _, length := range longest {
		total += length
	}
	return total
}

func (g *graph) fillRows() {
	last := 0
	for _, node := range g.nodes {
		last = max(last, node.row)
	}
	g.rows, g.spare = make([][]*vertex, last+1), make([][]trunkStorage, last+1)
	for _, wantEntry := range []bool{true, false} {
		for i, node := range g.nodes {
			if (g.chart.Nodes[i].Type == flowchart.Entry) == wantEntry {
				g.add(node)
			}
		}
	}
	arriving := make([][]*edge, len(g.nodes))
	for i := range g.nodes {
		for _, e := range g.leaving[i] {
			if !e.to.beside {
				g.addStub(e)
				arriving[e.to.key] = append(arriving[e.to.key], e)
			}
		}
		g.addSpacer(g.nodes[i])
	}
	for _, edges := range arriving {
		g.addTrunk(edges)
	}
}

func (g *graph) add(v *vertex) *vertex {
	v.order = len(g.rows[v.row])
	g.rows[v.row] = append(g.rows[v.row], v)
	g.size++
	return v
}

func connect(upper, lower *vertex) {
	upper.down, lower.up = append(upper.down, lower), append(lower.up, upper)
}

func (g *graph) addStub(e *edge) {
	e.stub = g.add(&vertex{kind: stubVertex, row: e.from.row + 1})
	if e.corner != nil {
		connect(g.add(e.corner), e.stub)
		return
	}
	e.stub.side, e.stub.height = e.side, e.label.Height()
	if e.label.Width > 0 {
		e.stub.right = labelGap + e.label.Width
	}
	connect(e.from, e.stub)
}

func (g *graph) addSpacer(node *vertex) {
	const reach = 110
	if len(node.down) > 0 && !slices.ContainsFunc(node.down, func(stub *vertex) bool { return stub.side == 0 }) {
		connect(node, g.add(&vertex{kind: spacerVertex, row: node.row + 1, left: reach, right: reach}))
	}
}

// addTrunk leads edges to their common target. The one that starts highest
// lays the trunk, so a trunk vertex's first upper neighbour is the trunk itself.
func (g *graph) addTrunk(edges []*edge) {
	if len(edges) == 0 {
		return
	}
	slices.SortStableFunc(edges, func(a, b *edge) int { return a.stub.row - b.stub.row })
	target, previous := edges[0].to, edges[0].stub
	for edges = edges[1:]; previous != target; {
		next := target
		if previous.row+1 < target.row {
			next = g.add(g.newTrunkVertex(previous.row + 1))
		}
		connect(previous, next)
		for ; len(edges) > 0 && edges[0].stub.row == previous.row; edges = edges[1:] {
			connect(edges[0].stub, next)
		}
		previous = next
	}
}

type trunkStorage struct {
	vertex
	links [2]*vertex
}

// newTrunkVertex keeps the trunk vertices of a row together in memory. A tangled
// chart has hundreds of thousands, made column by column but read row by row.
func (g *graph) newTrunkVertex(row int) *vertex {
	if len(g.spare[row]) == 0 {
		g.spare[row] = make([]trunkStorage, min(32, 1+len(g.rows[row])))
	}
	s := &g.spare[row][0]
	g.spare[row] = g.spare[row][1:]
	s.kind, s.row, s.up, s.down = trunkVertex, row, s.links[0:0:1], s.links[1:1:2]
	return &s.vertex
}
