package query

import "strata/internal/embed"

// nearWords is how many of the project's words may stand in for one of the question.
const nearWords = 30

type questionWord struct {
	term   string
	vector embed.Vector
}

// byNearWords is a keyword search in which a word also matches the project's words that mean much the same, as
// "picture" does "image". It returns for every symbol the share of the question that it matches.
func (m meanings) byNearWords(file *embed.File, words []questionWord) []float32 {
	sc := m.newScorer()
	var whole float32
	for _, word := range words {
		weight := sc.offerSpellings(word.term)
		for _, near := range nearest(file, word.vector) {
			sc.offer(file.Terms[near.row], near.score, weight)
		}
		sc.settle()
		whole += weight
	}
	for _, row := range sc.matched {
		sc.scores[row] /= whole
	}
	return sc.scores
}

// nearest returns places in the file's terms. A score runs from 0, for a word that is as near as the average one, to 1.
func nearest(file *embed.File, word embed.Vector) []hit {
	hits := make([]hit, len(file.Terms))
	var mean float32
	for i := range hits {
		hits[i] = hit{int32(i), word.Similarity(file.Record(i).Vector)}
		mean += hits[i].score / float32(len(hits))
	}
	var near []hit
	for _, h := range best(hits, nearWords) {
		if h.score > mean && mean < 1 {
			near = append(near, hit{h.row, min((h.score-mean)/(1-mean), 1)})
		}
	}
	return near
}
