package query

import "slices"

// tree finds the neighbours for one direction of a trace, which is grown several times to fit its page.
type tree struct {
	*session
	direction string
	sitesOf   func(row int32) []site
	inOrder   func(sites []site) []hop
	known     map[int32][]hop
	// countedIn has for each symbol the number of the last leaf that counted it.
	countedIn []int32
	leaves    int32
}

func (s *session) newTree(direction string) *tree {
	t := &tree{session: s, direction: direction, sitesOf: s.find.userSites, inOrder: s.merge, known: map[int32][]hop{}}
	if direction == Callees {
		t.sitesOf, t.inOrder = s.find.calleeSites, s.inCallOrder
	}
	t.countedIn = make([]int32, s.SymbolCount())
	return t
}

func (t *tree) hops(row int32) []hop {
	hops, known := t.known[row]
	if !known {
		hops = t.inOrder(t.sitesOf(row))
		t.known[row] = hops
	}
	return hops
}

// leaf counts the neighbours of a node that lists none, and returns those that are on the way to it.
func (t *tree) leaf(node *TraceNode) (total int, back []hop) {
	sites := t.sitesOf(node.row)
	t.leaves++
	for i := range sites {
		if other := sites[i].other; t.countedIn[other] != t.leaves {
			t.countedIn[other] = t.leaves
			total++
		}
	}
	for on := node; on != nil; on = on.parent {
		if t.countedIn[on.row] == t.leaves {
			return total, t.inOrder(slices.DeleteFunc(sites, func(at site) bool { return !node.passes(at.other) }))
		}
	}
	return total, nil
}
