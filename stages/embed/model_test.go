package main

import (
	"math"
	"os"
	"slices"
	"testing"

	"strata/internal/e2e"
	"strata/internal/embed"
	"strata/internal/embed/bert"
)

func TestRealModel(t *testing.T) {
	if os.Getenv("STRATA_TEST_MODEL") == "" {
		t.Skip("it downloads the model; run `make test-model`")
	}
	repo := e2e.Repo(t, shop)
	run := e2e.Graph(t, repo, "--embeddings")
	// These share no word with the code.
	for text, want := range map[string]string{
		"make a photo smaller": "resize_image", "encrypt login credentials": "hash_password", "how much the shopping basket costs": "cart_total",
	} {
		search(t, repo, text).expect(t, "hybrid", want)
	}

	model, err := bert.Open(func(name string) string { return pathOf(t, run, embed.ModelPrefix+name) })
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = model.Close() }()
	// The tokens are those of Hugging Face's tokenizers, and the starts of the vectors those of ONNX Runtime.
	for _, want := range []struct {
		text   string
		tokens []int32
		start  []float64
	}{
		{
			"Remove expired sessions from the store.",
			[]int32{101, 6366, 13735, 6521, 2013, 1996, 3573, 1012, 102},
			[]float64{-0.01945, 0.09061, -0.01429, -0.0355, -0.02652, 0.02487},
		},
		{
			"Crème brûlée, naïve 缓存 x_y=3 ☃ unhashable!",
			[]int32{101, 13675, 21382, 7987, 9307, 2063, 1010, 15743, 100, 100, 1060, 1035, 1061, 1027, 1017, 100, 4895, 14949, 25459, 2571, 999, 102},
			[]float64{0.0133, -0.05005, 0.00264, -0.06657, 0.01258, -0.06002},
		},
	} {
		tokens := model.Tokens(want.text)
		start := model.NewEncoder().Encode(tokens)[0][:len(want.start)]
		near := func(got float32, want float64) bool { return math.Abs(float64(got)-want) < 2e-5 }
		if !slices.Equal(tokens, want.tokens) || !slices.EqualFunc(start, want.start, near) {
			t.Errorf("got %v and %v, want %v", tokens, start, want)
		}
	}
}
