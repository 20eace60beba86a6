package layout

import (
	"cmp"
	"fmt"
	"slices"

	"strata/internal/flowchart"
)

// link is an edge or a loop, with the rows of its ends.
type link struct {
	Route
	name     string
	from, to int
	loop     bool
}

// findFault checks a drawing by geometry alone, and describes the first thing that is wrong.
func findFault(chart *flowchart.Chart, drawing *Drawing) string {
	rows := chart.Rows()
	var links []link
	for i, e := range chart.Edges {
		links = append(links, link{drawing.Edges[i], fmt.Sprint("edge ", i), rows[e.From], rows[e.To], false})
	}
	for i, l := range chart.Loops {
		links = append(links, link{drawing.Loops[i], fmt.Sprint("loop ", i), rows[l.From], rows[l.To], true})
	}
	return cmp.Or(boxFault(chart, drawing), routeFault(chart, drawing, links), labelFault(drawing, links),
		sharingFault(links), laneFault(drawing), sideFault(chart, drawing))
}

func sign(n int) int { return cmp.Compare(n, 0) }

// overlap reports whether two areas share more than their outlines. Either may be a line.
func overlap(a, b Rect) bool {
	return a.X < b.X+b.Width && b.X < a.X+a.Width && a.Y < b.Y+b.Height && b.Y < a.Y+a.Height
}

func segments(route Route) []Rect {
	var all []Rect
	for i, p := range route.Points[1:] {
		q := route.Points[i]
		all = append(all, Rect{min(p.X, q.X), min(p.Y, q.Y), abs(p.X - q.X), abs(p.Y - q.Y)})
	}
	return all
}

// depth says how many pixels inside a node's outline a point lies.
func depth(node flowchart.Node, box Box, p Point) int {
	dx, dy, w, h := abs(p.X-box.Center.X), abs(p.Y-box.Center.Y), box.Width/2, box.Height/2
	if node.Type == flowchart.Decision {
		return (w*h - dx*h - dy*w) / max(w, h)
	}
	return min(w-dx, h-dy)
}

func boxFault(chart *flowchart.Chart, drawing *Drawing) string {
	for i, box := range drawing.Boxes {
		corner := Point{box.Center.X + max(box.Label.Width, box.Subtitle.Width)/2, box.Center.Y + (box.Label.Height()+box.Subtitle.Height())/2}
		if depth(chart.Nodes[i], box, corner) < 0 {
			return fmt.Sprintf("the text of node %d does not fit", i)
		}
		for j, other := range drawing.Boxes[:i] {
			if overlap(box.Rect(), other.Rect()) {
				return fmt.Sprintf("nodes %d and %d overlap", i, j)
			}
		}
	}
	return ""
}

func routeFault(chart *flowchart.Chart, drawing *Drawing, links []link) string {
	for _, l := range links {
		last := len(l.Points) - 1
		if depth(chart.Nodes[l.from], drawing.Boxes[l.from], l.Points[0]) != 0 || depth(chart.Nodes[l.to], drawing.Boxes[l.to], l.Points[last]) != 0 {
			return l.name + " does not join the outlines of its nodes"
		}
		for s, segment := range segments(l.Route) {
			if (segment.Width == 0) == (segment.Height == 0) {
				return l.name + " has a slanted or empty segment"
			}
			for i, box := range drawing.Boxes {
				// A loop meets a diamond on a slope, inside the box around it.
				onSlope := l.loop && chart.Nodes[i].Type == flowchart.Decision && (s == 0 && i == l.from || s == last-1 && i == l.to)
				if !onSlope && overlap(segment, box.Rect()) {
					return fmt.Sprintf("%s crosses node %d", l.name, i)
				}
			}
		}
	}
	return ""
}

func labelFault(drawing *Drawing, links []link) string {
	var obstacles []Rect
	for _, box := range drawing.Boxes {
		obstacles = append(obstacles, box.Rect())
	}
	for _, l := range links {
		obstacles = append(obstacles, segments(l.Route)...)
	}
	for _, l := range links {
		if len(l.Label.Lines) == 0 {
			continue
		}
		area := l.LabelRect()
		around := Rect{area.X - labelGap - 1, area.Y - labelGap - 1, area.Width + 2*labelGap + 2, area.Height + 2*labelGap + 2}
		switch {
		case slices.ContainsFunc(obstacles, func(r Rect) bool { return overlap(area, r) }):
			return "something covers the label of " + l.name
		case !slices.ContainsFunc(segments(l.Route), func(r Rect) bool { return overlap(around, r) }):
			return "the label of " + l.name + " is far from it"
		case drawing.Bounds.union(area) != drawing.Bounds:
			return "the label of " + l.name + " is out of bounds"
		}
		obstacles = append(obstacles, area)
	}
	return ""
}

// sharingFault finds two links that run along one line without a common source or target.
func sharingFault(links []link) string {
	for i, a := range links {
		ours := segments(a.Route)
		for _, b := range links[:i] {
			if !a.loop && !b.loop && (a.from == b.from || a.to == b.to) {
				continue
			}
			for _, s := range segments(b.Route) {
				for _, r := range ours {
					if r.Width+s.Width == 0 && r.X == s.X && r.Y <= s.Y+s.Height && s.Y <= r.Y+r.Height ||
						r.Height+s.Height == 0 && r.Y == s.Y && r.X <= s.X+s.Width && s.X <= r.X+r.Width {
						return fmt.Sprintf("%s and %s share a line", a.name, b.name)
					}
				}
			}
		}
	}
	return ""
}

func laneFault(drawing *Drawing) string {
	west := (&Drawing{Boxes: drawing.Boxes, Edges: drawing.Edges}).bounds().X
	lanes := map[int]bool{}
	for i, route := range drawing.Loops {
		lane := slices.MinFunc(route.Points, func(a, b Point) int { return a.X - b.X }).X
		if lanes[lane] || lane >= west {
			return fmt.Sprintf("loop %d has no lane of its own on the left", i)
		}
		lanes[lane] = true
	}
	return ""
}

// sideFault checks that a node with one source lies where its edge's side says.
func sideFault(chart *flowchart.Chart, drawing *Drawing) string {
	rows, incoming, downward := chart.Rows(), map[string]int{}, map[string]int{}
	for _, e := range chart.Edges {
		incoming[e.To]++
		if e.Side == flowchart.Bottom {
			downward[e.From]++
		}
	}
	for i, e := range chart.Edges {
		from, to := drawing.Boxes[rows[e.From]], drawing.Boxes[rows[e.To]]
		mayStay := incoming[e.To] == 1 && e.Side != flowchart.Bottom && chart.Nodes[rows[e.From]].Type == flowchart.Decision
		if to.Level < from.Level || to.Level == from.Level && !mayStay || incoming[e.To] == 1 && to.Level > from.Level+1 {
			return fmt.Sprintf("edge %d leads from level %d to %d", i, from.Level, to.Level)
		}
		crowded := e.Side == flowchart.Bottom && downward[e.From] > 1
		if incoming[e.To] == 1 && !crowded && sign(to.Center.X-from.Center.X) != int(sideSigns[e.Side]) {
			return fmt.Sprintf("the target of edge %d is not on side %s", i, e.Side)
		}
	}
	return ""
}
