package query

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFusionFavoursAgreement(t *testing.T) {
	got := mapped(fuse([]ranking{{[]int32{1, 2, 3}, 1}, {[]int32{4, 3}, 1}}), func(h hit) int32 { return h.row })
	if want := []int32{3, 1, 4, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFusedOrderDoesNotDependOnThePage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shuffled := func() []int32 { return mapped(random.Perm(300), func(row int) int32 { return int32(row) }) }
	keywords, semantic := shuffled(), shuffled()
	for _, weight := range []float32{keywordWeight(0), 0.5, 1} {
		whole := fuse([]ranking{{keywords, weight}, {semantic, 1}})
		for depth := fusedDepth; depth < len(keywords); depth += 10 {
			if part := fuse([]ranking{{keywords[:depth], weight}, {semantic[:depth], 1}}); !slices.Equal(part[:depth], whole[:depth]) {
				t.Fatalf("with the weight %v the first %d differ", weight, depth)
			}
		}
	}
}

func TestKeywordsThatCoverLittleFollowTheMeaning(t *testing.T) {
	for coverage, want := range map[float32][]int32{0.2: {4, 5, 3, 1, 2}, 0.9: {3, 1, 4, 2, 5}} {
		fused := fuse([]ranking{{[]int32{1, 2, 3}, keywordWeight(coverage)}, {[]int32{4, 5, 3}, 1}})
		if got := mapped(fused, func(h hit) int32 { return h.row }); !slices.Equal(got, want) {
			t.Errorf("at a coverage of %v got %v, want %v", coverage, got, want)
		}
	}
}
