package query

import "slices"

// maxChains is where the count of shortest chains stops, as it can grow exponentially.
const maxChains = 1 << 30

// frontier is a breadth-first search from one end of a chain.
type frontier struct {
	next     func(row int32) []hop
	depth    int
	level    []int32
	visits   []*visit
	furthest int32
}

// visit is a symbol with all the shortest ways to it.
type visit struct {
	depth  int
	ways   int
	before []int32
}

func (s *session) newFrontier(starts []int32, next func(*finder, int32) []hop, withTests bool) *frontier {
	f := &frontier{level: starts, visits: make([]*visit, s.SymbolCount()), furthest: starts[0]}
	for _, start := range starts {
		f.visits[start] = &visit{ways: 1}
	}
	find := s.newFinder(func(row int32) bool {
		if at := f.visits[row]; at != nil {
			return at.depth < f.depth
		}
		return !withTests && s.isTest(row)
	})
	f.next = func(row int32) []hop { return next(find, row) }
	return f
}

func (f *frontier) advance() {
	var level []int32
	f.depth++
	for _, row := range f.level {
		for _, h := range f.next(row) {
			at := f.visits[h.other]
			if at == nil {
				at, level = &visit{depth: f.depth}, append(level, h.other)
				f.visits[h.other] = at
			}
			at.before, at.ways = append(at.before, row), min(at.ways+f.visits[row].ways, maxChains)
		}
	}
	if f.level = level; len(level) > 0 {
		f.furthest = level[0]
	}
}

func (f *frontier) visited() (rows []int32) {
	for row, at := range f.visits {
		if at != nil {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// way returns the nth shortest way from row back to where the search started.
func (f *frontier) way(row int32, n int) []int32 {
	way := []int32{row}
	for at := f.visits[row]; len(at.before) > 0; at = f.visits[row] {
		for _, row = range at.before {
			if n < f.visits[row].ways {
				break
			}
			n -= f.visits[row].ways
		}
		way = append(way, row)
	}
	return way
}

// meeting is a search from both ends, which visits far fewer symbols than one from either.
type meeting struct {
	forward, backward *frontier
	// Every shortest chain passes through exactly one of the middles.
	middles []int32
}

// meet searches to any depth, so that a chain that is too long is told from none.
func (s *session) meet(from, to []int32, withTests bool) *meeting {
	m := &meeting{forward: s.newFrontier(from, (*finder).callees, withTests), backward: s.newFrontier(to, (*finder).callers, withTests)}
	for len(m.forward.level) > 0 && len(m.backward.level) > 0 && !s.cancelled() {
		for _, row := range m.forward.level {
			if m.backward.visits[row] != nil {
				m.middles = append(m.middles, row)
			}
		}
		if len(m.middles) > 0 {
			break
		} else if len(m.forward.level) <= len(m.backward.level) {
			m.forward.advance()
		} else {
			m.backward.advance()
		}
	}
	return m
}

func (m *meeting) length() int { return m.forward.depth + m.backward.depth }

func (m *meeting) through(middle int32) int {
	return int(min(int64(m.forward.visits[middle].ways)*int64(m.backward.visits[middle].ways), maxChains))
}

func (m *meeting) count() int {
	var total int
	for _, middle := range m.middles {
		total = min(total+m.through(middle), maxChains)
	}
	return total
}

// chain returns the nth shortest chain, for an n below count.
func (m *meeting) chain(n int) []int32 {
	var middle int32
	for _, middle = range m.middles {
		if n < m.through(middle) {
			break
		}
		n -= m.through(middle)
	}
	endings := m.backward.visits[middle].ways
	chain := m.forward.way(middle, n/endings)
	slices.Reverse(chain)
	return append(chain, m.backward.way(middle, n%endings)[1:]...)
}
