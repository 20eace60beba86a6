// Package bert turns short texts into vectors with a sentence-embedding model
// of the BERT architecture, read from the files of its Hugging Face repository.
//
// The weights are mapped and used where they lie, so a model opens at once.
// Every sum has a fixed order and every rounding is spelt out, so a text has
// the same vector on every processor, whatever is encoded along with it.
package bert

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"strata/internal/textfile"
)

// The files of a model.
const (
	configFile    = "config.json"
	vocabFile     = "vocab.txt"
	weightsFile   = "model.safetensors"
	tokenizerFile = "tokenizer_config.json"
	poolingFile   = "1_Pooling/config.json"
)

// File is one of the files that Open reads.
type File struct {
	// Name is a path in the model's folder, with slashes.
	Name     string
	Optional bool
}

// Files lists what Open reads, the small ones first.
var Files = []File{{Name: configFile}, {Name: vocabFile}, {tokenizerFile, true}, {poolingFile, true}, {Name: weightsFile}}

// config gathers the keys that matter from the three JSON files.
type config struct {
	Type       string  `json:"model_type"`
	Activation string  `json:"hidden_act"`
	Positions  string  `json:"position_embedding_type"`
	Hidden     int     `json:"hidden_size"`
	Inner      int     `json:"intermediate_size"`
	Heads      int     `json:"num_attention_heads"`
	Layers     int     `json:"num_hidden_layers"`
	Epsilon    float32 `json:"layer_norm_eps"`
	LowerCase  bool    `json:"do_lower_case"`
	FirstToken bool    `json:"pooling_mode_cls_token"`
}

// Model is an opened model. It is safe for concurrent use.
type Model struct {
	config
	vocabulary
	file                    *tensorFile
	words, places, segments []float32
	inputNorm               affine
	layers                  []layer
}

// affine is the weights and biases of a dense layer or of a normalisation.
type affine struct{ weight, bias []float32 }

type layer struct{ query, key, value, merge, mergeNorm, expand, shrink, shrinkNorm affine }

// Open reads a model. pathOf gives the path of each of Files, or "" for one that is absent.
func Open(pathOf func(name string) string) (*Model, error) {
	m := &Model{config: config{Activation: "gelu", Positions: "absolute", Epsilon: 1e-12, LowerCase: true}}
	if err := m.readConfig(pathOf); err != nil {
		return nil, err
	}
	vocab, err := os.ReadFile(pathOf(vocabFile))
	if err != nil {
		return nil, unreadable(vocabFile, err)
	}
	if m.vocabulary, err = newVocabulary(string(textfile.Decode(vocab))); err != nil {
		return nil, err
	}
	if m.file, err = openTensors(pathOf(weightsFile)); err != nil {
		return nil, unreadable(weightsFile, err)
	}
	if m.findWeights(); m.file.err != nil {
		return nil, errors.Join(unreadable(weightsFile, m.file.err), m.Close())
	}
	return m, nil
}

// Close unmaps the weights.
func (m *Model) Close() error { return m.file.data.Unmap() }

// Dimensions returns the length of a vector.
func (m *Model) Dimensions() int { return m.Hidden }

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read the model's %s (%w)", name, err)
}

func (c *config) readConfig(pathOf func(name string) string) error {
	for _, name := range []string{configFile, tokenizerFile, poolingFile} {
		data, err := os.ReadFile(pathOf(name))
		if err == nil {
			err = json.Unmarshal(textfile.Decode(data), c)
		}
		if err != nil && (name == configFile || !errors.Is(err, fs.ErrNotExist)) {
			return unreadable(name, err)
		}
	}
	switch {
	case c.Type != "bert":
		return fmt.Errorf("the model's type is %q, and only \"bert\" is supported", c.Type)
	case c.Activation != "gelu" || c.Positions != "absolute":
		return fmt.Errorf("the model has %q and %q positions, and only gelu with absolute positions is supported", c.Activation, c.Positions)
	case min(c.Hidden, c.Inner, c.Heads, c.Layers) < 1 || c.Hidden%c.Heads != 0 || c.Hidden/c.Heads%tileRows != 0 || c.Inner%tileRows != 0:
		return fmt.Errorf("the sizes of the model's heads and layers are not multiples of %d", tileRows)
	}
	return nil
}

func (m *Model) findWeights() {
	dense := func(name string, outputs, inputs int) affine {
		return affine{m.file.matrix(name+".weight", outputs, inputs), m.file.vector(name+".bias", outputs)}
	}
	norm := func(name string) affine {
		return affine{m.file.vector(name+".LayerNorm.weight", m.Hidden), m.file.vector(name+".LayerNorm.bias", m.Hidden)}
	}
	m.words = m.file.table("embeddings.word_embeddings.weight", m.size, m.Hidden)
	m.places = m.file.table("embeddings.position_embeddings.weight", MaxTokens, m.Hidden)
	m.segments = m.file.table("embeddings.token_type_embeddings.weight", 1, m.Hidden)
	m.inputNorm = norm("embeddings")
	for i := 0; i < m.Layers && m.file.err == nil; i++ {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		m.layers = append(m.layers, layer{
			query:      dense(at+"attention.self.query", m.Hidden, m.Hidden),
			key:        dense(at+"attention.self.key", m.Hidden, m.Hidden),
			value:      dense(at+"attention.self.value", m.Hidden, m.Hidden),
			merge:      dense(at+"attention.output.dense", m.Hidden, m.Hidden),
			mergeNorm:  norm(at + "attention.output"),
			expand:     dense(at+"intermediate.dense", m.Inner, m.Hidden),
			shrink:     dense(at+"output.dense", m.Hidden, m.Inner),
			shrinkNorm: norm(at + "output"),
		})
	}
}
