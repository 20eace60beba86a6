package layout

import (
	"math"
	"slices"
)

// placeColumns gives every vertex its x: blocks are drawn towards the blocks
// that they are tied to, and pushed apart again where they come too close.
func (g *graph) placeColumns(blocks []*block) {
	const mostRounds, work = 200, 4_000_000
	ordered := westToEast(blocks)
	cost := g.tieBlocks() + len(blocks)
	for _, b := range blocks {
		cost += len(b.east)
	}
	wishes, eastward := make([]int, len(ordered)), make([]int, len(ordered))
	for range max(4, min(mostRounds, work/cost)) {
		for i, b := range ordered {
			wishes[i] = (b.x + b.meanPull()) >> 1
		}
		spread(ordered, wishes, eastward)
	}
	origin := g.firstRoot().block.x
	for _, b := range blocks {
		b.x = toGrid(b.x - origin)
	}
	for range 3 {
		for _, b := range slices.Backward(blocks) {
			b.settle()
		}
	}
	shift := Axis - g.firstRoot().block.x
	for _, row := range g.rows {
		for _, v := range row {
			v.x = v.block.x + shift
		}
	}
}

func (g *graph) firstRoot() *vertex {
	return g.rows[0][slices.IndexFunc(g.rows[0], func(v *vertex) bool { return !v.beside })]
}

// tieBlocks fills in pulls and forks, and returns the number of ties.
func (g *graph) tieBlocks() int {
	ties := 0
	tie := func(a, b *vertex) {
		if from, to := a.block, b.block.whole(); from != to {
			from.pulls, to.pulls, ties = append(from.pulls, to), append(to.pulls, from), ties+2
		}
	}
	for _, row := range g.rows {
		for _, v := range row {
			v.block = v.block.whole()
			for _, lower := range v.down {
				tie(v, lower)
			}
			if v.east != nil {
				tie(v, v.east)
			}
			if len(v.down) > 1 && v.block.fork[0] == nil && straightOn(v) == nil {
				v.block.fork = [2]*block{v.down[0].block.whole(), v.down[len(v.down)-1].block.whole()}
			}
		}
	}
	return ties
}

func (b *block) meanPull() int {
	if len(b.pulls) == 0 {
		return b.x
	}
	sum := 0
	for _, other := range b.pulls {
		sum += other.x - b.x
	}
	return b.x + sum/len(b.pulls)
}

// spread moves the blocks near their wishes. Making room only eastwards leaves
// enough of it, and so does only westwards; so does the mean, which is balanced.
func spread(ordered []*block, wishes, eastward []int) {
	for i, b := range ordered {
		b.x = max(wishes[i], b.westLimit())
		eastward[i] = b.x
	}
	for i, b := range slices.Backward(ordered) {
		b.x = min(wishes[i], b.eastLimit())
	}
	for i, b := range ordered {
		b.x = (b.x + eastward[i]) >> 1
	}
}

func (b *block) westLimit() int {
	limit := math.MinInt
	for _, s := range b.west {
		limit = max(limit, s.block.x+s.least)
	}
	return limit
}

func (b *block) eastLimit() int {
	limit := math.MaxInt
	for _, s := range b.east {
		limit = min(limit, s.block.x-s.least)
	}
	return limit
}

// settle moves one block, within the room it has, to the middle of its fork, or
// else into line with a block that it is tied to, which saves two bends.
func (b *block) settle() {
	if len(b.pulls) == 0 {
		return
	}
	wish := toGrid(b.meanPull())
	if b.fork[0] != nil {
		wish = toGrid((b.fork[0].x + b.fork[1].x) >> 1)
	} else {
		nearest := slices.MinFunc(b.pulls, func(p, q *block) int { return abs(p.x-wish) - abs(q.x-wish) })
		if abs(nearest.x-wish) <= 4*grid {
			wish = nearest.x
		}
	}
	b.x = min(max(wish, b.westLimit()), b.eastLimit())
}

// toGrid rounds halves upwards on both sides of zero, so that rounding keeps distances on the grid.
func toGrid(x int) int {
	x += grid / 2
	return x - (x%grid+grid)%grid
}
