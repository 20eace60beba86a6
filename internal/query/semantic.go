package query

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"strata/internal/embed"
	"strata/internal/embed/bert"
	"strata/internal/graph"
	"strata/internal/parallel"
	"strata/internal/terms"
)

// A symbol's score by meaning is a sum of cosines and the like, in these shares.
const (
	summaryShare      = 0.25
	bestSentenceShare = 0.75
	fileShare         = 0.5
	nearWordsShare    = 1.2
	// leastScore is that below which a symbol has nothing to do with the question.
	leastScore = 0.15
	// unembeddedWeight stands in for the weight of a symbol that has no record.
	unembeddedWeight = 0.8
	// A file counts as if it had this many more symbols of no interest, so that a small one is not lucky.
	filePadding = 2
)

// meanings ranks by the run's own embeddings. Opening them costs little next to a search, so nothing is kept open.
type meanings struct{ *session }

// question is a text as the model sees it, whole and word by word.
type question struct {
	whole embed.Vector
	words []questionWord
}

// ownRanker returns nil if the graph was built without embeddings.
func (s *session) ownRanker() Ranker {
	if run := s.engine.run; run != nil && run.Artifacts[embed.Artifact].Size > 0 {
		return meanings{s}
	}
	return nil
}

// embeddingCount is the number of symbols with vectors, and 0 for a graph without embeddings that can be read.
func (s *session) embeddingCount() (count int) {
	path, _ := s.engine.run.Path(embed.Artifact)
	file, err := embed.Open(path)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	last := int32(graph.None)
	for i := range file.Len() {
		if row := file.Record(i).Row; row != last {
			count, last = count+1, row
		}
	}
	return count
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
	hits := mapped(m.namedBy(text), func(row int32) hit { return hit{row, prior(m.Brief(row))} })
	return mapped(best(hits, len(hits)), func(h hit) int32 { return h.row })
}

func (m meanings) similar(path, text string) ([]hit, error) {
	var file *embed.File
	var asked question
	err := parallel.All(
		func() (err error) { file, err = embed.Open(path); return err },
		func() (err error) { asked, err = m.read(text); return err },
	)
	if file != nil {
		defer func() { _ = file.Close() }()
	}
	if err != nil {
		return nil, err
	} else if asked.whole.Dimensions() != file.Dimensions {
		return nil, errors.New("the embeddings are those of another model")
	} else if len(terms.Split(text)) == 0 {
		return nil, nil
	}
	return m.score(file, asked), nil
}

// read runs the model on a text and on as many of its words as fit a batch.
func (m meanings) read(text string) (asked question, err error) {
	model, err := bert.Open(func(name string) string {
		// The model says which of its files it cannot do without.
		path, _ := m.engine.run.Path(embed.ModelPrefix + name)
		return path
	})
	if err != nil {
		return asked, err
	}
	defer func() { _ = model.Close() }()
	// Identifiers are split, as they were in the symbols.
	words := terms.Split(text)
	var texts [][]int32
	room := bert.BatchTokens
	for _, word := range first(words, bert.MaxTokens) {
		term, tokens := terms.Stem(word), model.Tokens(word)
		isRepeat := slices.ContainsFunc(asked.words, func(earlier questionWord) bool { return earlier.term == term })
		if terms.IsTelling(word) && !isRepeat && len(tokens) <= room {
			asked.words, texts, room = append(asked.words, questionWord{term: term}), append(texts, tokens), room-len(tokens)
		}
	}
	var group sync.WaitGroup
	group.Go(func() {
		asked.whole = embed.Quantize(model.NewEncoder().Encode(model.Tokens(strings.Join(words, " ")))[0])
	})
	for i, vector := range model.NewEncoder().Encode(texts...) {
		asked.words[i].vector = embed.Quantize(vector)
	}
	group.Wait()
	return asked, nil
}

// likeness is how near a symbol's sentences are to the question. Its weight is 0 if it has none.
type likeness struct{ summary, best, weight float32 }

// compare fills in the likeness of every symbol.
func compare(all []likeness, file *embed.File, whole embed.Vector) {
	const chunk = 8192
	start := len(file.Terms)
	parallel.For((file.Len()-start+chunk-1)/chunk, func(part int) {
		// A symbol belongs to the chunk in which its first record is.
		i, end := start+part*chunk, min(start+(part+1)*chunk, file.Len())
		for part > 0 && i < end && file.Record(i).Row == file.Record(i-1).Row {
			i++
		}
		for i < end {
			record := file.Record(i)
			similarity := whole.Similarity(record.Vector)
			found := likeness{similarity, similarity, record.Weight}
			for i++; i < file.Len() && file.Record(i).Row == record.Row; i++ {
				found.best = max(found.best, whole.Similarity(file.Record(i).Vector))
			}
			if record.Row >= 0 && int(record.Row) < len(all) {
				all[record.Row] = found
			}
		}
	})
}

// fileLeads says by how much each file's symbols are nearer to the question than the project's are.
func (m meanings) fileLeads(all []likeness) []float32 {
	leads, sizes := make([]float32, m.FileCount()), make([]float32, m.FileCount())
	var sum, size float32
	for row, found := range all {
		if found.weight > 0 {
			file := m.Brief(int32(row)).File
			leads[file], sizes[file] = leads[file]+found.summary, sizes[file]+1
			sum, size = sum+found.summary, size+1
		}
	}
	for file := range leads {
		leads[file] = (leads[file] - float32(sizes[file]*(sum/max(size, 1)))) / (sizes[file] + filePadding)
	}
	return leads
}

// score returns the symbols that have to do with a question. Each product is rounded, as some processors would fuse it with the sum.
func (m meanings) score(file *embed.File, asked question) []hit {
	all := make([]likeness, m.SymbolCount())
	var group sync.WaitGroup
	group.Go(func() { compare(all, file, asked.whole) })
	// A damaged index panics, and the file must stay mapped until the comparison ends.
	defer group.Wait()
	byWords := m.byNearWords(file, asked.words)
	group.Wait()
	leads := m.fileLeads(all)
	var hits []hit
	for row, found := range all {
		score, weight := float32(nearWordsShare*byWords[row]), float32(unembeddedWeight)
		if found.weight == 0 && score < leastScore {
			continue
		}
		brief := m.Brief(int32(row))
		if found.weight > 0 {
			score += float32(summaryShare*found.summary) + float32(bestSentenceShare*found.best) + float32(fileShare*leads[brief.File])
			weight = found.weight
		}
		if score >= leastScore {
			hits = append(hits, hit{int32(row), score * weight * prior(brief)})
		}
	}
	return hits
}
