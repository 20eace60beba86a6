package layout

import (
	"cmp"
	"slices"
)

// A net is the edges that fan out from one vertex, or merge into one, between
// two rows. They share a horizontal run on a track of the space between.
type net struct {
	tops, bottoms []*vertex
	// upper and lower are the tracks that the tops and the bottoms join, and
	// later their y. They differ if the net steps down on its way, at x = step.
	upper, lower, step int
	state              netState
}

type netState uint8

const (
	unplaced netState = iota
	placing
	upperPlaced
	placed
)

// A channel is the space between two rows.
type channel struct {
	nets   []*net
	tracks int
	runs   []run
	// startsAt finds the net that comes down from above at an x.
	startsAt map[int]*net
	steps    map[int]bool
}

type run struct{ west, east, track int }

// newChannel assigns tracks to the nets between row r and the next.
func (g *graph) newChannel(r int) *channel {
	c := &channel{startsAt: map[int]*net{}, steps: map[int]bool{}}
	hubs := g.rows[r+r%2]
	for i, hub := range hubs {
		tops, bottoms := hubs[i:i+1], hub.down
		if r%2 == 1 {
			tops, bottoms = hub.up, tops
		} else if len(bottoms) > 1 {
			bottoms = slices.DeleteFunc(slices.Clone(bottoms), func(v *vertex) bool { return v.kind == spacerVertex })
		}
		if len(tops) == 0 || len(bottoms) == 0 || len(tops)+len(bottoms) == 2 && tops[0].x == bottoms[0].x {
			continue
		}
		n := &net{tops: tops, bottoms: bottoms}
		c.nets = append(c.nets, n)
		for _, v := range tops {
			c.startsAt[v.x] = n
		}
		for _, v := range bottoms {
			v.above = n
		}
	}
	slices.SortStableFunc(c.nets, func(a, b *net) int {
		return cmp.Or(a.heading()-b.heading(), a.heading()*(b.tops[0].x-a.tops[0].x))
	})
	for _, n := range c.nets {
		c.place(n)
	}
	return c
}

// heading is -1 for a net that leads west and 1 for one that leads east. Of two
// with one heading, the one further that way must turn first, or they cross.
func (n *net) heading() int {
	topWest, topEast := span(n.tops)
	bottomWest, bottomEast := span(n.bottoms)
	return cmp.Compare(bottomWest+bottomEast, topWest+topEast)
}

func span(vertices []*vertex) (west, east int) {
	west, east = vertices[0].x, vertices[0].x
	for _, v := range vertices {
		west, east = min(west, v.x), max(east, v.x)
	}
	return west, east
}

// place puts n below every net that comes down where n goes on down, as their
// lines would otherwise overlap. If each waits for the other, one takes a step.
func (c *channel) place(n *net) {
	if n.state != unplaced {
		return
	}
	n.state = placing
	for _, v := range n.bottoms {
		if other := c.startsAt[v.x]; other != nil && other != n {
			if other.state == placing {
				c.placeUpperHalf(other)
			}
			c.place(other)
		}
	}
	west, east := span(n.bottoms)
	if n.state == upperPlaced {
		n.lower = c.takeTrack(min(west, n.step), max(east, n.step))
	} else {
		topWest, topEast := span(n.tops)
		n.upper = c.takeTrack(min(west, topWest), max(east, topEast))
		n.lower = n.upper
	}
	n.state = placed
}

func (c *channel) placeUpperHalf(n *net) {
	// Off the grid, the step meets no vertex's line.
	n.step = toGrid((n.tops[0].x+n.bottoms[0].x)>>1) + grid/2
	for c.steps[n.step] {
		n.step += grid
	}
	c.steps[n.step] = true
	west, east := span(n.tops)
	n.upper, n.state = c.takeTrack(min(west, n.step), max(east, n.step)), upperPlaced
}

// takeTrack returns the first track below all runs that come near the given stretch.
func (c *channel) takeTrack(west, east int) int {
	track := 0
	for _, other := range c.runs {
		if other.west <= east+grid && west <= other.east+grid {
			track = max(track, other.track+1)
		}
	}
	c.runs, c.tracks = append(c.runs, run{west, east, track}), max(c.tracks, track+1)
	return track
}

// setTop turns tracks into heights, and returns the points at which a net's own lines form a cross.
func (c *channel) setTop(y int) (junctions []Point) {
	for _, n := range c.nets {
		n.upper, n.lower = trackY(y, n.upper), trackY(y, n.lower)
		hub, leaves := n.tops[0], n.bottoms
		if len(n.tops) > 1 {
			hub, leaves = n.bottoms[0], n.tops
		}
		west, east := span(leaves)
		if n.upper == n.lower && west < hub.x && hub.x < east && slices.ContainsFunc(leaves, func(v *vertex) bool { return v.x == hub.x }) {
			junctions = append(junctions, Point{hub.x, n.upper})
		}
	}
	return junctions
}
