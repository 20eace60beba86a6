package layout

const (
	trackHeight = 12
	// labelGap lies between a label and its line; sideLabelInset between a decision and a side branch's label.
	labelGap, sideLabelInset = 6, 12
	// arrowRoom is the least length of the line under an arrowhead, beyond half a track.
	arrowRoom = 12
	// Levels are at least levelGap apart, or labelledLevelGap with a label between them.
	levelGap, labelledLevelGap = 32, 56
)

func trackY(top, track int) int { return top + track*trackHeight + trackHeight/2 }

// placeRows gives every vertex and track its y. From one level down to the next
// come: the tracks of loops that leave, edges that fan out, labels, edges that
// merge, and the tracks of loops that arrive.
func (g *graph) placeRows(loops *loopPlan) {
	y := top
	if arrivals := &loops.levels[0].arrivals; arrivals.count > 0 {
		y = arrivals.place(y) + arrowRoom
	}
	for r := 0; r < len(g.rows); r += 2 {
		y = placeRow(g.rows[r], y, 0)
		level := &loops.levels[r/2]
		level.ownLabelsAt = y
		y = level.departures.place(y + level.ownLabelHeight + 8)
		if r+1 < len(g.rows) {
			y = g.placeBetween(r, y, level, &loops.levels[r/2+1].arrivals)
		}
	}
}

// placeBetween fills the space under row r from y on, and returns where the next level starts.
func (g *graph) placeBetween(r, y int, level *loopLevel, arrivals *loopTracks) int {
	fans, merges := g.newChannel(r), g.newChannel(r+1)
	labels, least := max(rowHeight(g.rows[r+1]), level.labelHeight), levelGap
	if labels > 0 {
		labels, least = labels+labelGap, labelledLevelGap
	}
	needed := y - level.ownLabelsAt + (fans.tracks+merges.tracks+arrivals.count)*trackHeight + labels + arrowRoom
	spare := max(0, least-needed)

	y += spare / 2
	g.junctions = append(g.junctions, fans.setTop(y)...)
	y += fans.tracks * trackHeight
	level.labelsCenter = y + labels/2
	y = placeRow(g.rows[r+1], y, labels)
	g.junctions = append(g.junctions, merges.setTop(y)...)
	y = arrivals.place(y + merges.tracks*trackHeight)
	return y + arrowRoom + spare - spare/2
}

func rowHeight(row []*vertex) int {
	height := 0
	for _, v := range row {
		height = max(height, v.height)
	}
	return height
}

func placeRow(row []*vertex, y, least int) (bottom int) {
	height := max(least, rowHeight(row))
	for _, v := range row {
		v.y = y + height/2
	}
	return y + height
}

func (e *edge) route(from, to *Box) Route {
	route := Route{Label: e.label}
	if e.sideways {
		side := int(e.side)
		start := Point{from.Center.X + side*from.Width/2, from.Center.Y}
		route.Points = append(route.Points, start)
		route.LabelAt = Point{start.X + sideLabelInset, start.Y - e.label.Height() - labelGap/2}
		if side < 0 {
			route.LabelAt.X = start.X - sideLabelInset - e.label.Width
		}
		if e.corner == nil {
			route.lineTo(to.Center.X-side*to.Width/2, start.Y)
			return route
		}
		route.lineTo(e.corner.x, start.Y)
	} else {
		route.Points = append(route.Points, Point{from.Center.X, from.Center.Y + from.Height/2})
		route.LabelAt = Point{e.stub.x + labelGap, e.stub.y - e.label.Height()/2}
	}
	for upper, lower := e.stub.up[0], e.stub; ; upper, lower = lower, lower.down[0] {
		if n := lower.above; n != nil {
			route.lineTo(upper.x, n.upper)
			if n.upper != n.lower {
				route.lineTo(n.step, n.upper)
				route.lineTo(n.step, n.lower)
			}
			route.lineTo(lower.x, n.lower)
		}
		if lower == e.to {
			route.lineTo(to.Center.X, to.Center.Y-to.Height/2)
			return route
		}
	}
}

// lineTo adds a point, leaving out those at which the route does not turn.
func (r *Route) lineTo(x, y int) {
	last := len(r.Points) - 1
	switch {
	case r.Points[last] == Point{x, y}:
	case last > 0 && (r.Points[last-1].X == x && r.Points[last].X == x || r.Points[last-1].Y == y && r.Points[last].Y == y):
		r.Points[last] = Point{x, y}
	default:
		r.Points = append(r.Points, Point{x, y})
	}
}
