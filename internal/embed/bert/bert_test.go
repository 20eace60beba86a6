package bert

import (
	"math"
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"strata/internal/e2e"
	"strata/internal/embed/berttest"
)

func openFiles(t testing.TB, files map[string]string) (*Model, error) {
	folder := t.TempDir()
	e2e.Write(t, folder, files)
	model, err := Open(func(name string) string { return filepath.Join(folder, name) })
	if err == nil {
		t.Cleanup(func() { _ = model.Close() })
	}
	return model, err
}

func tiny(t testing.TB) *Model {
	model, err := openFiles(t, berttest.Files(1))
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestTokens(t *testing.T) {
	files := berttest.Files(1)
	pieces := strings.Fields(files["vocab.txt"])
	files["vocab.txt"] = "\uFEFF" + strings.ReplaceAll(files["vocab.txt"], "\n", "\r\n")
	files["config.json"] = "\uFEFF" + files["config.json"]
	model, err := openFiles(t, files)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"":                       "",
		"Carts,\ttotal":          "cart ##s , total",
		"cärt\u200b ab\xff":      "cart a ##b",
		"a缓b a7 +":               "a 缓 b [UNK] [UNK]",
		strings.Repeat("a", 101): "[UNK]",
		strings.Repeat("a ", 99): strings.Repeat("a ", MaxTokens-2),
	} {
		var got []string
		for _, token := range model.Tokens(text) {
			got = append(got, pieces[token])
		}
		if !slices.Equal(got, strings.Fields("[CLS] "+want+" [SEP]")) {
			t.Errorf("%q gives %v, want %s", text, got, want)
		}
	}
}

func TestAVectorDependsOnlyOnItsText(t *testing.T) {
	model := tiny(t)
	texts := [][]int32{model.Tokens("cart"), model.Tokens(strings.Repeat("total a ", 40)), model.Tokens(strings.Repeat("b ", 56)), model.Tokens("s")}
	if count := len(slices.Concat(texts...)); count != BatchTokens {
		t.Fatalf("the batch has %d tokens, and should be full", count)
	}
	together := model.NewEncoder().Encode(texts...)
	if slices.Equal(together[0], together[3]) {
		t.Error("two texts have one vector")
	}
	defer func(fastest tileFunc) { tile = fastest }(tile)
	used := model.NewEncoder()
	for kernel := range tiles() {
		tile = tiles()[kernel]
		for i, text := range texts {
			if alone := used.Encode(text)[0]; !slices.Equal(alone, together[i]) {
				t.Errorf("kernel %d, text %d: alone %v, in a batch %v", kernel, i, alone, together[i])
			}
		}
	}
}

func TestFusedRoundsOnce(t *testing.T) {
	// In a float64, the first two sums round to halfway between two float32s.
	cases := [][3]float32{{1 + 0x1p-12, 1 + 0x1p-12, 0x1p-70}, {-1 - 0x1p-12, 1 + 0x1p-12, -0x1p-70}, {1 + 0x1p-12, 1 + 0x1p-12, 0}}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		cases = append(cases, [3]float32{random.Float32(), -random.Float32(), random.Float32()})
	}
	exact := func(x float32) *big.Float { return big.NewFloat(float64(x)).SetPrec(200) }
	for _, c := range cases {
		sum := exact(c[0])
		if want, _ := sum.Add(sum.Mul(sum, exact(c[1])), exact(c[2])).Float32(); fused(c[0], c[1], c[2]) != want {
			t.Errorf("fused%x is %x, want %x", c, fused(c[0], c[1], c[2]), want)
		}
	}
}

func TestCurves(t *testing.T) {
	for x := -40.0; x <= 0; x += 0.0137 {
		if got := expCurve().at(float32(x)); math.Abs(float64(got)-math.Exp(x)) > 1e-5 {
			t.Fatalf("exp(%v) is %v", x, got)
		}
		if got := geluCurve().at(float32(-x)); math.Abs(float64(got)-(1-math.Erf(x/math.Sqrt2))/2) > 1e-5 {
			t.Fatalf("the GELU factor of %v is %v", -x, got)
		}
	}
}

func TestUnusableModels(t *testing.T) {
	good := berttest.Files(1)
	config, weights := good["config.json"], good["model.safetensors"]
	for _, c := range []struct{ file, content, want string }{
		{"config.json", "{", "cannot read the model's config.json"},
		{"config.json", strings.Replace(config, "bert", "mpnet", 1), `"mpnet"`},
		{"config.json", strings.Replace(config, `heads": 2`, `heads": 0`, 1), "multiples of 8"},
		{"config.json", strings.Replace(config, `layers": 2`, `layers": 999999999`, 1), "no encoder.layer.2."},
		{"vocab.txt", "a\n", "no [CLS]"},
		{"vocab.txt", good["vocab.txt"] + "extra\n", "word_embeddings"},
		{"model.safetensors", "", "not a whole safetensors file"},
		{"model.safetensors", "version https://git-lfs.github.com/spec/v1\n", "not a whole safetensors file"},
		{"model.safetensors", weights[:len(weights)-1], "not a whole safetensors file"},
		{"model.safetensors", strings.ReplaceAll(weights, "F32", "F16"), "of type F32"},
	} {
		files := berttest.Files(1)
		files[c.file] = c.content
		if _, err := openFiles(t, files); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// BenchmarkTile multiplies at the size of MiniLM's widest layer, with each kernel that the processor has.
func BenchmarkTile(b *testing.B) {
	const rows, depth = 1536, 384
	left, right, out := operand{make([]float32, rows*depth), rows, depth, depth, 1}, make([]float32, depth*stride), make([]float32, rows*stride)
	defer func(fastest tileFunc) { tile = fastest }(tile)
	for _, tile = range tiles() {
		b.Run("kernel", func(b *testing.B) {
			for b.Loop() {
				multiply(out, left, right, BatchTokens, nil)
			}
		})
	}
}
