// Package layout gives a chart its geometry.
//
// Nodes stand on levels. Between two levels lies a row of stubs, one for each
// edge that leaves the upper level, and a stub makes room for its edge's label.
// So edges only fan out above that row and only merge below it, and no line is
// shared by edges that have neither end in common. Edges that pass a level on
// their way to one node share a trunk, for which the level makes room.
//
// All arithmetic is on integers, which is why every machine draws the same bytes.
package layout

import (
	"fmt"

	"strata/internal/flowchart"
)

// Point is a place in pixels; y grows downwards.
type Point struct{ X, Y int }

// Rect is an area, from its top left corner.
type Rect struct{ X, Y, Width, Height int }

// Box is a placed node.
type Box struct {
	Level         int
	Center        Point
	Width, Height int
	// Label and Subtitle are centred in the box, one above the other.
	Label, Subtitle Text
}

// Route is a placed edge or loop. Each step is horizontal or vertical.
type Route struct {
	Points []Point
	Label  Text
	// LabelAt is the top left corner of the label.
	LabelAt Point
}

// Drawing holds a chart's nodes, edges and loops, in the chart's order.
type Drawing struct {
	Boxes        []Box
	Edges, Loops []Route
	// Junctions are the crosses at which lines join. At any other cross they only pass.
	Junctions []Point
	// Bounds is the least area that holds everything.
	Bounds Rect
}

// Axis is the x of the first node that no edge leads to.
const Axis = 340

const (
	// top is the y at which the first level starts.
	top = 32
	// grid divides the x of every vertex, so two lines either coincide or are clearly apart.
	grid = 10
	// maxVertices bounds the memory that edges across many levels can take.
	maxVertices = 4_000_000
)

// Place lays out a chart from flowchart.Parse or flowchart.FromGraph.
func Place(chart *flowchart.Chart) (*Drawing, error) {
	g := newGraph(chart)
	if size := g.countVertices(); size > maxVertices {
		return nil, fmt.Errorf("the edges pass %d levels in all, which is too many to draw; split the chart", size/2)
	}
	g.fillRows()
	g.order()
	g.placeColumns(g.align())
	loops := g.planLoops()
	g.placeRows(loops)

	drawing := &Drawing{Boxes: g.boxes, Junctions: g.junctions}
	for i, node := range g.nodes {
		drawing.Boxes[i].Center = Point{node.x, node.y}
	}
	for i, e := range chart.Edges {
		drawing.Edges = append(drawing.Edges, g.edges[i].route(&g.boxes[g.ids[e.From]], &g.boxes[g.ids[e.To]]))
	}
	drawing.Loops = loops.routes(drawing.bounds().X)
	drawing.Bounds = drawing.bounds()
	return drawing, nil
}

// Rect returns the least area that holds the box.
func (b *Box) Rect() Rect {
	return Rect{b.Center.X - b.Width/2, b.Center.Y - b.Height/2, b.Width, b.Height}
}

// LabelRect returns the area of the label.
func (r *Route) LabelRect() Rect {
	return Rect{r.LabelAt.X, r.LabelAt.Y, r.Label.Width, r.Label.Height()}
}

func (d *Drawing) bounds() Rect {
	all := d.Boxes[0].Rect()
	for i := range d.Boxes {
		all = all.union(d.Boxes[i].Rect())
	}
	for _, routes := range [][]Route{d.Edges, d.Loops} {
		for i := range routes {
			for _, point := range routes[i].Points {
				all = all.union(Rect{X: point.X, Y: point.Y})
			}
			if len(routes[i].Label.Lines) > 0 {
				all = all.union(routes[i].LabelRect())
			}
		}
	}
	return all
}

func (r Rect) union(other Rect) Rect {
	x, y := min(r.X, other.X), min(r.Y, other.Y)
	return Rect{x, y, max(r.X+r.Width, other.X+other.Width) - x, max(r.Y+r.Height, other.Y+other.Height) - y}
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }

func abs(n int) int { return max(n, -n) }
