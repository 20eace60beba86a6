package query

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFusionFavoursAgreement(t *testing.T) {
	got := mapped(fuse([][]int32{{1, 2, 3}, {4, 3}}), func(h hit) int32 { return h.row })
	if want := []int32{3, 1, 4, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFusedOrderDoesNotDependOnThePage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shuffled := func() []int32 { return mapped(random.Perm(300), func(row int) int32 { return int32(row) }) }
	keywords, semantic := shuffled(), shuffled()
	whole := fuse([][]int32{keywords, semantic})
	for depth := fusedDepth; depth < len(keywords); depth += 10 {
		if part := fuse([][]int32{keywords[:depth], semantic[:depth]}); !slices.Equal(part[:depth], whole[:depth]) {
			t.Fatalf("the first %d differ", depth)
		}
	}
}
