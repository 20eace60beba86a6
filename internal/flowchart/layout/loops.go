package layout

import (
	"cmp"
	"slices"

	"strata/internal/flowchart"
)

const (
	// firstLane lies between the chart and the nearest lane, and laneGap between two lanes.
	firstLane, laneGap = 30, 14
	// portGap lies between two ends of loops on one node; its left side takes sidePorts of them.
	portGap, sidePorts = 12, 3
)

// widthForPorts is the least width of a node whose left half can hold so many ends of loops.
func widthForPorts(ends int) int { return 2 * (ends + 2) * portGap }

// A loop runs along a lane of its own, left of everything else. It meets a node
// on the left side if no other node is in the way, and otherwise leaves from
// the bottom, or arrives at the top, along a track between the levels.
type loop struct {
	row      int
	from, to port
	label    Text
}

type port struct {
	node    *vertex
	box     *Box
	diamond bool
	// ends counts the ends of all loops at the node.
	ends int
	// tracks is nil on the left side, where offset is downwards from the middle. Otherwise offset is leftwards.
	tracks        *loopTracks
	track, offset int
}

type loopTracks struct{ count, top int }

func (t *loopTracks) place(y int) (bottom int) {
	t.top = y
	return y + t.count*trackHeight
}

// loopLevel is the room that loops need around one level. No line runs across
// the two bands of labels: one straight under the level, for loops within it,
// and one that is shared with the labels of edges.
type loopLevel struct {
	arrivals, departures        loopTracks
	ownLabelHeight, ownLabelsAt int
	labelHeight, labelsCenter   int
}

type loopPlan struct {
	// loops are sorted from the innermost lane outwards.
	loops  []*loop
	levels []loopLevel
}

func (g *graph) planLoops() *loopPlan {
	plan := &loopPlan{levels: make([]loopLevel, len(g.rows)/2+1)}
	portAt := func(id string) port {
		i := g.ids[id]
		return port{node: g.nodes[i], box: &g.boxes[i], ends: g.loopEnds[i], diamond: g.chart.Nodes[i].Type == flowchart.Decision}
	}
	for i, l := range g.chart.Loops {
		plan.loops = append(plan.loops, &loop{i, portAt(l.From), portAt(l.To), Wrap(l.Label, SmallText, loopTextWidth)})
	}
	slices.SortStableFunc(plan.loops, func(a, b *loop) int { return a.length() - b.length() })
	onSide := g.assignSidePorts(plan.loops)
	leaving, arriving := map[*vertex]int{}, map[*vertex]int{}
	for _, l := range plan.loops {
		if !onSide[&l.from] {
			l.from.useTrack(&plan.levels[l.from.box.Level].departures, leaving)
		}
		if !onSide[&l.to] {
			l.to.useTrack(&plan.levels[l.to.box.Level].arrivals, arriving)
		}
		if level := &plan.levels[l.labelLevel()]; l.length() == 0 {
			level.ownLabelHeight = max(level.ownLabelHeight, l.label.Height())
		} else {
			level.labelHeight = max(level.labelHeight, l.label.Height())
		}
	}
	return plan
}

func (l *loop) length() int { return abs(l.from.box.Level - l.to.box.Level) }

// labelLevel is the level under which the label stands.
func (l *loop) labelLevel() int {
	if l.length() == 0 {
		return l.from.box.Level
	}
	return (l.from.box.Level + l.to.box.Level - 1) / 2
}

// assignSidePorts spreads ends over the left side of each level's first node,
// in an order that keeps their loops from crossing there.
func (g *graph) assignSidePorts(loops []*loop) map[*port]bool {
	type end struct {
		*port
		rank int
	}
	ends := make([][]end, len(g.rows))
	for lane, l := range loops {
		for _, pair := range [][2]*port{{&l.from, &l.to}, {&l.to, &l.from}} {
			node, other := pair[0].node, pair[1].node
			first := slices.IndexFunc(g.rows[node.row], func(v *vertex) bool { return v.kind != trunkVertex })
			if l.length() > 0 && node.order == first && len(ends[node.row]) < sidePorts {
				ends[node.row] = append(ends[node.row], end{pair[0], cmp.Compare(other.row, node.row) * (len(loops) - lane)})
			}
		}
	}
	onSide := map[*port]bool{}
	for _, row := range ends {
		slices.SortFunc(row, func(a, b end) int { return a.rank - b.rank })
		for i, e := range row {
			e.offset, onSide[e.port] = (2*i+1-len(row))*portGap/2, true
		}
	}
	return onSide
}

func (p *port) useTrack(tracks *loopTracks, used map[*vertex]int) {
	p.tracks, p.track = tracks, tracks.count
	p.offset = (p.ends + 1 - used[p.node]) * portGap
	tracks.count++
	used[p.node]++
}

// points leads from the node's outline to the lane; down is 1 for a port at the bottom and -1 at the top.
func (p *port) points(lane, down int) []Point {
	center, halfWidth, halfHeight := p.box.Center, p.box.Width/2, p.box.Height/2
	if p.tracks == nil {
		if p.diamond {
			halfWidth -= abs(p.offset) * halfWidth / halfHeight
		}
		return []Point{{center.X - halfWidth, center.Y + p.offset}, {lane, center.Y + p.offset}}
	}
	if p.diamond {
		halfHeight -= p.offset * halfHeight / halfWidth
	}
	// Inner loops take the tracks nearest to the level.
	track := p.track
	if down < 0 {
		track = p.tracks.count - 1 - track
	}
	x, y := center.X-p.offset, trackY(p.tracks.top, track)
	return []Point{{x, center.Y + down*halfHeight}, {x, y}, {lane, y}}
}

// routes draws the loops to the left of x = west, in the chart's order.
func (plan *loopPlan) routes(west int) []Route {
	routes := make([]Route, len(plan.loops))
	lane := west - firstLane + laneGap
	for _, l := range plan.loops {
		lane -= laneGap + l.label.Width
		arrival := l.to.points(lane, -1)
		slices.Reverse(arrival)
		level := &plan.levels[l.labelLevel()]
		labelTop := level.labelsCenter - l.label.Height()/2
		if l.length() == 0 {
			labelTop = level.ownLabelsAt
		}
		routes[l.row] = Route{append(l.from.points(lane, 1), arrival...), l.label, Point{lane + labelGap, labelTop}}
	}
	return routes
}
