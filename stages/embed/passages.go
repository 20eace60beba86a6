package main

import (
	"slices"
	"strings"

	"strata/internal/facts"
	"strata/internal/graph"
	"strata/internal/terms"
)

const (
	mostDocWords = 30
	// bareWeight makes up for a name alone being near to more questions than a sentence is.
	bareWeight = 0.85
)

// passage is what the model reads of a symbol.
type passage struct {
	Row  int32  `json:"row"`
	ID   string `json:"id"`
	Text string `json:"text"`
	// Weight is the length that the vector is given.
	Weight float32 `json:"weight"`
}

func passagesOf(symbols *graph.Symbols) []passage {
	passages := []passage{}
	for row := range int32(len(symbols.Items)) {
		item := &symbols.Items[row]
		if symbols.IsTest(row) || symbols.Files[item.File].Flags.Has(facts.Generated) || !hasMeaning(item) {
			continue
		}
		if text, weight := describe(item); text != "" {
			passages = append(passages, passage{row, item.ID, text, weight})
		}
	}
	return passages
}

// hasMeaning leaves to the keywords what is only a label, such as a field without a comment.
func hasMeaning(item *graph.Symbol) bool {
	return item.Kind.IsCallable() || item.Kind.IsType() || item.Doc != ""
}

// describe gives a symbol's name and the first sentence of its doc comment, as
// plain words. Words of the code would cost more and blur the meaning.
func describe(item *graph.Symbol) (text string, weight float32) {
	name, doc := strings.Join(terms.Split(item.Name), " "), firstSentence(item.Doc)
	switch {
	case doc == "":
		return name, bareWeight
	case item.Kind == facts.Module || strings.HasPrefix(doc, name):
		return doc, 1
	}
	return name + ": " + doc, 1
}

// firstSentence drops markup and splits identifiers.
func firstSentence(doc string) string {
	var words []string
	for field := range strings.FieldsSeq(doc) {
		if len(words) >= mostDocWords || len(words) > 0 && startsDetails(field) {
			break
		}
		words = append(words, terms.Split(field)...)
		if len(words) > 0 && strings.HasSuffix(field, ".") && field != "e.g." && field != "i.e." {
			break
		}
	}
	return strings.Join(words, " ")
}

// startsDetails reports whether a word opens the part about parameters or examples.
func startsDetails(field string) bool {
	return slices.ContainsFunc([]string{"@", "```", ">>>", ":param", "Args:", "![", "<param"}, func(mark string) bool { return strings.HasPrefix(field, mark) })
}
