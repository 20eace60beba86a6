package layout

// A block is a set of vertices with one x.
type block struct {
	// east lists the blocks that must lie to the right of this one, and west the reverse.
	east, west []spacing
	// joined is the block that this one has become part of.
	joined *block
	// pulls are the blocks that edges tie this one to; fork holds the outer two of an even fork under it.
	pulls   []*block
	fork    [2]*block
	x       int
	visited int
}

type spacing struct {
	block *block
	least int
}

func (b *block) whole() *block {
	for b.joined != nil {
		b = b.joined
	}
	return b
}

// separate records the room that each two neighbours in a row need.
func separate(rows [][]*vertex) {
	for _, row := range rows {
		for i := 1; i < len(row); i++ {
			west, east := row[i-1], row[i]
			gap := 20
			if west.east == east {
				gap = west.eastGap
			}
			least := roundUp(west.right+gap+east.left, grid)
			// Two blocks are often neighbours for many rows on end.
			if last := len(west.block.east) - 1; last >= 0 && west.block.east[last].block == east.block {
				west.block.east[last].least = max(west.block.east[last].least, least)
			} else {
				west.block.east = append(west.block.east, spacing{east.block, least})
			}
		}
	}
}

// joinBlocks gives the two vertices of each pair one x, unless one must lie to
// the side of the other. It only improves the looks, so it gives up on a huge chart.
func joinBlocks(pairs [][2]*vertex) {
	search := blockSearch{steps: 5_000_000}
	for _, pair := range pairs {
		upper, lower := pair[0].block.whole(), pair[1].block.whole()
		if upper != lower && !search.mayReach(upper, lower) && !search.mayReach(lower, upper) {
			upper.east, lower.east, lower.joined = append(upper.east, lower.east...), nil, upper
		}
	}
}

type blockSearch struct{ round, steps int }

func (s *blockSearch) mayReach(from, to *block) bool {
	s.round++
	for stack := []*block{from}; len(stack) > 0; {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if s.steps -= 1 + len(b.east); b == to || s.steps < 0 {
			return true
		}
		for _, next := range b.east {
			if east := next.block.whole(); east.visited != s.round {
				east.visited, stack = s.round, append(stack, east)
			}
		}
	}
	return false
}

// westToEast fills in each block's west, and orders the blocks so that each comes after those.
func westToEast(blocks []*block) []*block {
	for _, b := range blocks {
		for i := range b.east {
			east := b.east[i].block.whole()
			b.east[i].block, east.west = east, append(east.west, spacing{b, b.east[i].least})
		}
	}
	ordered := make([]*block, 0, len(blocks))
	for _, b := range blocks {
		if b.visited = len(b.west); b.visited == 0 {
			ordered = append(ordered, b)
		}
	}
	for i := 0; i < len(ordered); i++ {
		for _, next := range ordered[i].east {
			if next.block.visited--; next.block.visited == 0 {
				ordered = append(ordered, next.block)
			}
		}
	}
	return ordered
}
