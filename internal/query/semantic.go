package query

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"strata/internal/embed"
	"strata/internal/embed/bert"
	"strata/internal/terms"
)

// leastSimilarity is the cosine below which two texts have nothing to do with each other.
const leastSimilarity = 0.15

// meanings ranks by the run's own embeddings. Opening them costs little next to a search, so nothing is kept open.
type meanings struct{ *session }

// ownRanker returns nil if the graph was built without embeddings.
func (s *session) ownRanker() Ranker {
	if run := s.engine.run; run != nil && run.Artifacts[embed.Artifact].Size > 0 {
		return meanings{s}
	}
	return nil
}

// embeddingCount is 0 for a graph without embeddings that can be read.
func (s *session) embeddingCount() int {
	path, _ := s.engine.run.Path(embed.Artifact)
	file, err := embed.Open(path)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	return file.Len()
}

func (m meanings) Rank(_ context.Context, text string, limit int) ([]int32, error) {
	path, err := m.engine.run.Path(embed.Artifact)
	if err != nil {
		return nil, err
	}
	hits, err := m.similar(path, text)
	if err != nil {
		return nil, fmt.Errorf("%w; run `strata graph --embeddings --no-cache` to build them again", err)
	}
	// Tests and bare fields have no vectors, and must still be found by their names.
	ranking := slices.Clone(first(m.wholeName(strings.TrimSpace(text)), limit))
	hits = slices.DeleteFunc(best(hits, limit), func(h hit) bool { return slices.Contains(ranking, h.row) })
	return first(append(ranking, mapped(hits, func(h hit) int32 { return h.row })...), limit), nil
}

func (m meanings) wholeName(text string) []int32 {
	if strings.ContainsAny(text, " \t\n") {
		return nil
	}
	rows := m.qualified(text)
	if len(rows) == 0 {
		rows = m.Named(text)
	}
	hits := mapped(rows, func(row int32) hit { return hit{row, prior(m.Brief(row))} })
	return mapped(best(hits, len(hits)), func(h hit) int32 { return h.row })
}

func (m meanings) similar(path, text string) ([]hit, error) {
	file, err := embed.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	question, err := m.vectorOf(text)
	if err != nil {
		return nil, err
	} else if len(question) != file.Dimensions {
		return nil, errors.New("the embeddings are those of another model")
	}
	var hits []hit
	wanted := embed.Quantize(question, 1)
	for i := range file.Len() {
		record := file.Record(i)
		if score := wanted.Similarity(record.Vector); score >= leastSimilarity {
			hits = append(hits, hit{record.Row, score * prior(m.Brief(record.Row))})
		}
	}
	return hits, nil
}

func (m meanings) vectorOf(text string) ([]float32, error) {
	model, err := bert.Open(func(name string) string {
		// The model says which of its files it cannot do without.
		path, _ := m.engine.run.Path(embed.ModelPrefix + name)
		return path
	})
	if err != nil {
		return nil, err
	}
	defer func() { _ = model.Close() }()
	// Identifiers are split, as they were in the symbols.
	return model.NewEncoder().Encode(model.Tokens(strings.Join(terms.Split(text), " ")))[0], nil
}
