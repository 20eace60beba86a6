package main

import (
	"cmp"
	"maps"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"strata/internal/facts"
	"strata/internal/graph"
	"strata/internal/terms"
)

const (
	mostSentences     = 5
	mostSentenceWords = 30
	mostWords         = 8192
)

// The factors of a symbol's weight.
const (
	// bareWeight makes up for a name alone being near to more questions than a sentence is.
	bareWeight        = 0.85
	memberWeight      = 0.9
	constructorWeight = 0.8
	// Each doubling of a symbol's lines adds doublingPercent, up to longEnough: a forwarder is seldom the answer.
	doublingPercent = 3
	longEnough      = 127
)

// passage is a text that the model reads: a sentence about a symbol, or with no ID a word.
type passage struct {
	Row    int32   `json:"row"`
	ID     string  `json:"id,omitempty"`
	Text   string  `json:"text"`
	Weight float32 `json:"weight"`
}

// passagesOf returns the project's words, and the passages of its symbols.
func passagesOf(symbols *graph.Symbols) (words, passages []passage) {
	uses := map[string]int{}
	for row := range int32(len(symbols.Items)) {
		item := &symbols.Items[row]
		if symbols.IsTest(row) || symbols.Files[item.File].Flags.Has(facts.Generated) || !hasMeaning(item) {
			continue
		}
		for _, text := range describe(item) {
			passages = append(passages, passage{row, item.ID, text, weightOf(item)})
			for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == ':' }) {
				uses[word]++
			}
		}
	}
	return commonest(uses), passages
}

func commonest(uses map[string]int) []passage {
	words := slices.DeleteFunc(slices.Collect(maps.Keys(uses)), func(word string) bool {
		return strings.ContainsFunc(word, unicode.IsDigit) || !terms.IsTelling(word)
	})
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(uses[b]-uses[a], strings.Compare(a, b)) })
	passages := make([]passage, min(len(words), mostWords))
	for i := range passages {
		passages[i] = passage{Row: graph.None, Text: words[i], Weight: 1}
	}
	return passages
}

// hasMeaning leaves to the keywords what is only a label, such as a field without a comment.
func hasMeaning(item *graph.Symbol) bool {
	return item.Kind.IsCallable() || item.Kind.IsType() || item.Doc != ""
}

func weightOf(item *graph.Symbol) float32 {
	doublings := bits.Len32(uint32(min(max(item.EndLine-item.StartLine+1, 1), longEnough))) - 1
	weight := float32(100+doublingPercent*doublings) / 100
	if item.Doc == "" {
		weight *= bareWeight
	}
	if item.ParentName != "" {
		weight *= memberWeight
	}
	if item.Kind == facts.Constructor {
		weight *= constructorWeight
	}
	return weight
}

// describe gives a symbol's name with each sentence of its doc comment, as plain
// words. In one text the sentences would blur each other, as would words of the code.
func describe(item *graph.Symbol) []string {
	name, texts := strings.Join(terms.Split(item.Name), " "), sentences(item.Doc)
	if len(texts) == 0 && name != "" {
		return []string{name}
	}
	for i, text := range texts {
		if item.Kind != facts.Module && !strings.HasPrefix(text, name) {
			texts[i] = name + ": " + text
		}
	}
	return texts
}

// markup matches the opening of an inline tag, an image, an HTML tag and an address.
var markup = regexp.MustCompile(`\{@\w+|!\[[^\]]*\]\([^)]*\)|</?[a-z]+( [^>]*)?>|https?://\S+`)

// sentences drops markup and splits identifiers.
func sentences(doc string) (found []string) {
	fields := strings.Fields(doc)
	if len(fields) == 0 {
		return nil
	}
	if details := slices.IndexFunc(fields[1:], startsDetails); details >= 0 {
		fields = fields[:1+details]
	}
	var words []string
	for field := range strings.FieldsSeq(markup.ReplaceAllString(strings.Join(fields, " "), " ")) {
		words = append(words, terms.Split(field)...)
		if len(words) >= mostSentenceWords || len(words) > 0 && strings.HasSuffix(field, ".") && field != "e.g." && field != "i.e." {
			found, words = append(found, strings.Join(words, " ")), nil
		}
	}
	if len(words) > 0 {
		found = append(found, strings.Join(words, " "))
	}
	return found[:min(len(found), mostSentences)]
}

// startsDetails reports whether a word opens the part about parameters or examples.
func startsDetails(field string) bool {
	return slices.ContainsFunc([]string{"@", "```", ">>>", ":param", "Args:", "<param"}, func(mark string) bool { return strings.HasPrefix(field, mark) })
}
