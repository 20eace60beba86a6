package layout

import "slices"

// A line is a run of steps that should read straight down: the main flow, or a
// branch of another line. A merge returns to the line that its edges branched from.
type line struct {
	parent *line
	depth  int
	last   *vertex
}

func (l *line) branch() *line { return &line{parent: l, depth: l.depth + 1} }

func commonLine(a, b *line) *line {
	for a != b {
		if a.depth < b.depth {
			a, b = b, a
		}
		a = a.parent
	}
	return a
}

// An aligner gathers vertices into blocks, row by row. No two alignments
// cross, so every block can have one x.
type aligner struct {
	blocks []*block
	// outside is the parent of the roots' lines, and main the line of the first root.
	outside, main *line
	// returns pairs a merge with the end of the line that it resumes.
	returns [][2]*vertex
}

func (g *graph) align() []*block {
	a := &aligner{outside: &line{}}
	for r, row := range g.rows {
		if r%2 == 1 {
			a.alignStubs(g.rows[r-1])
		} else {
			a.alignLevel(row)
		}
	}
	separate(g.rows)
	joinBlocks(a.returns)
	return slices.DeleteFunc(a.blocks, func(b *block) bool { return b.joined != nil })
}

// start makes v the top of a new block, on the given line.
func (a *aligner) start(v *vertex, on *line) {
	v.block = &block{}
	a.blocks = append(a.blocks, v.block)
	v.line, v.home, on.last = on, on, v
}

// follow puts v straight under upper.
func follow(v, upper *vertex) {
	v.block, v.line, v.home, upper.line.last = upper.block, upper.line, upper.home, v
}

func (a *aligner) alignStubs(level []*vertex) {
	for _, source := range level {
		straight := straightOn(source)
		for _, stub := range source.down {
			if stub == straight {
				follow(stub, source)
			} else {
				a.start(stub, source.line.branch())
			}
		}
	}
}

// straightOn picks the edge that goes straight down from source: the middle one
// of those that ask to, not counting edges that skip a level. It returns nil for
// an even fork, which looks best with its source above the middle.
func straightOn(source *vertex) *vertex {
	if len(source.down) == 1 {
		return source.down[0]
	}
	var downward, short []*vertex
	for _, stub := range source.down {
		if stub.side == 0 {
			downward = append(downward, stub)
			if stub.kind == spacerVertex || stub.down[0].kind == nodeVertex {
				short = append(short, stub)
			}
		}
	}
	if len(short) == 0 {
		short = downward
	}
	if len(short)%2 == 0 && len(downward) == len(source.down) {
		return nil
	}
	return short[len(short)/2]
}

func (a *aligner) alignLevel(row []*vertex) {
	// A merge may align only with a stub that lies between the alignments to its left and right.
	limits := make([]int, len(row))
	limit := maxVertices
	for i, v := range slices.Backward(row) {
		if limits[i] = limit; v.followsOne() {
			limit = v.up[0].order
		}
	}
	taken := -1
	for i, v := range row {
		switch {
		case v.beside:
			continue
		case len(v.up) == 0:
			a.start(v, a.outside.branch())
			if a.main == nil {
				a.main = v.line
			}
		case v.followsOne():
			follow(v, v.up[0])
			v.home, taken = homeOf(v), v.up[0].order
		default:
			taken = a.alignMerge(v, taken, limits[i])
		}
		for west := v.west; west != nil; west = west.west {
			a.start(west, west.east.line.branch())
		}
		for east := v.east; east != nil; east = east.east {
			a.start(east, east.west.line.branch())
		}
	}
}

func (v *vertex) followsOne() bool { return len(v.up) == 1 || v.kind == trunkVertex }

func homeOf(v *vertex) *line {
	home := v.up[0].home
	for _, upper := range v.up[1:] {
		home = commonLine(home, upper.home)
	}
	return home
}

// alignMerge may use a stub whose order lies between after and before, and returns the new after.
func (a *aligner) alignMerge(merge *vertex, after, before int) int {
	home := homeOf(merge)
	if home == a.outside && slices.ContainsFunc(merge.up, func(v *vertex) bool { return v.line == a.main }) {
		home = a.main
	}
	for _, upper := range merge.up {
		if upper.line == home && upper.order > after && upper.order < before {
			follow(merge, upper)
			merge.home = home
			return upper.order
		}
	}
	if end := home.last; end != nil && (len(end.down) != 1 || end.row < merge.row-1) && end.row < merge.row && home != a.outside {
		a.returns = append(a.returns, [2]*vertex{end, merge})
		a.start(merge, home)
	} else {
		a.start(merge, home.branch())
	}
	return after
}
