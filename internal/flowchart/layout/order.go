package layout

import (
	"cmp"
	"slices"
)

// keyScale gives a mean of places enough digits to sort by.
const keyScale = 1024

// order sorts each row so that few edges cross. It always ends with a sweep
// downwards, which is what puts left branches left and right branches right.
func (g *graph) order() {
	const mostRounds, work = 6, 200_000
	g.sweepDown()
	best, fewest := g.copyRows(), g.crossings()
	for range min(mostRounds, work/g.size) {
		if fewest == 0 {
			break
		}
		g.sweepUp()
		g.sweepDown()
		if crossings := g.crossings(); crossings < fewest {
			best, fewest = g.copyRows(), crossings
		}
	}
	g.rows = best
	for _, row := range g.rows {
		number(row)
	}
	for _, row := range g.rows {
		for _, v := range row {
			slices.SortFunc(v.down, byOrder)
		}
	}
}

func byOrder(a, b *vertex) int { return a.order - b.order }

func (g *graph) copyRows() [][]*vertex {
	rows := make([][]*vertex, len(g.rows))
	for i, row := range g.rows {
		rows[i] = slices.Clone(row)
	}
	return rows
}

func (g *graph) sweepDown() {
	for _, row := range g.rows {
		sortRow(row, func(head *vertex) (sum, count int) {
			above := head.up
			if head.kind == trunkVertex {
				above = above[:1]
			}
			for _, v := range above {
				sum += 3*v.order + int(head.side)
			}
			return sum, len(above)
		})
	}
}

func (g *graph) sweepUp() {
	for _, row := range slices.Backward(g.rows) {
		sortRow(row, func(head *vertex) (sum, count int) {
			for member := head.westmost(); member != nil; member = member.east {
				for _, v := range member.down {
					sum, count = sum+v.order, count+1
				}
			}
			return sum, count
		})
	}
}

// sortRow sorts a row's chains by the mean of what weigh adds up. A chain with
// nothing to weigh stays behind the one before it.
func sortRow(row []*vertex, weigh func(head *vertex) (sum, count int)) {
	heads := make([]*vertex, 0, len(row))
	key := 0
	for _, v := range row {
		if v.beside {
			continue
		}
		if sum, count := weigh(v); count > 0 {
			key = sum * keyScale / count
		}
		v.key, heads = key, append(heads, v)
	}
	slices.SortFunc(heads, func(a, b *vertex) int { return cmp.Or(a.key-b.key, a.order-b.order) })
	row = row[:0]
	for _, head := range heads {
		for member := head.westmost(); member != nil; member = member.east {
			row = append(row, member)
		}
	}
	number(row)
}

func (v *vertex) westmost() *vertex {
	for v.west != nil {
		v = v.west
	}
	return v
}

func number(row []*vertex) {
	for i, v := range row {
		v.order = i
	}
}

// crossings counts the pairs of edges that cross where they merge, with a
// Fenwick tree. After a sweep downwards none cross where they fan out.
func (g *graph) crossings() int {
	total := 0
	for r := 1; r < len(g.rows); r += 2 {
		seen := make([]int, len(g.rows[r+1])+1)
		for _, v := range slices.Backward(g.rows[r]) {
			for _, lower := range v.down {
				for i := lower.order; i > 0; i &= i - 1 {
					total += seen[i]
				}
				for i := lower.order + 1; i < len(seen); i += i & -i {
					seen[i]++
				}
			}
		}
	}
	return total
}
