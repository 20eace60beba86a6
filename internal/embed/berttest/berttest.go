// Package berttest makes a tiny BERT model with seeded random weights, for tests that need no download.
package berttest

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

const hidden, inner, layers = 32, 64, 2

// Files returns the model's files by name. It knows a few words, and spells the others.
func Files(seed uint64) map[string]string {
	vocab := strings.Fields("[PAD] [UNK] [CLS] [SEP] cart total ##s , 缓")
	for c := 'a'; c <= 'z'; c++ {
		vocab = append(vocab, string(c), "##"+string(c))
	}
	return map[string]string{
		"vocab.txt":         strings.Join(vocab, "\n") + "\n",
		"model.safetensors": weights(rand.New(rand.NewPCG(seed, 0)), len(vocab)),
		"config.json": fmt.Sprintf(`{"model_type": "bert", "hidden_size": %d, "intermediate_size": %d, "num_attention_heads": 2, "num_hidden_layers": %d}`,
			hidden, inner, layers),
	}
}

func weights(random *rand.Rand, words int) string {
	var numbers []byte
	header := map[string]any{}
	add := func(name string, mean float32, shape ...int) {
		start, count := len(numbers), 1
		for _, length := range shape {
			count *= length
		}
		for range count {
			numbers = binary.LittleEndian.AppendUint32(numbers, math.Float32bits(mean+float32(random.IntN(129)-64)/256))
		}
		header[name] = map[string]any{"dtype": "F32", "shape": shape, "data_offsets": []int{start, len(numbers)}}
	}
	dense := func(name string, outputs, inputs int) {
		add(name+".weight", 0, outputs, inputs)
		add(name+".bias", 0, outputs)
	}
	norm := func(name string) {
		add(name+".LayerNorm.weight", 1, hidden)
		add(name+".LayerNorm.bias", 0, hidden)
	}
	add("embeddings.word_embeddings.weight", 0, words, hidden)
	add("embeddings.position_embeddings.weight", 0, 128, hidden)
	add("embeddings.token_type_embeddings.weight", 0, 2, hidden)
	norm("embeddings")
	for i := range layers {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			dense(at+"attention."+name, hidden, hidden)
		}
		norm(at + "attention.output")
		dense(at+"intermediate.dense", inner, hidden)
		dense(at+"output.dense", hidden, inner)
		norm(at + "output")
	}
	text, _ := json.Marshal(header) // Strings and integers always encode.
	return string(binary.LittleEndian.AppendUint64(nil, uint64(len(text)))) + string(text) + string(numbers)
}
