package main

import (
	"errors"
	"path"
	"slices"
	"strings"

	"strata/internal/facts"
	"strata/internal/graph"
	"strata/internal/parallel"
	"strata/internal/terms"
)

// The cost of a passage grows with its length, and its start says the most.
const (
	mostDocWords  = 40
	mostCodeWords = 16
)

// passage is what the model reads of a symbol.
type passage struct {
	Row  int32  `json:"row"`
	ID   string `json:"id"`
	Text string `json:"text"`
}

func readPassages(symbolsPath string, shards []string) ([]passage, error) {
	var symbols *graph.Symbols
	var set *facts.Set
	err := parallel.All(
		func() (err error) { symbols, err = graph.ReadSymbols(symbolsPath); return err },
		func() (err error) { set, err = facts.Read(shards, facts.Texts); return err },
	)
	if err != nil {
		return nil, err
	}
	if !slices.EqualFunc(set.Sources, symbols.Files, func(file *facts.File, source graph.SourceFile) bool { return file.Path == source.Path }) {
		return nil, errors.New("the fact shards are not those from which the symbols were made; pass every shard of the same run")
	}
	passages := []passage{}
	for row := range int32(len(symbols.Items)) {
		item := &symbols.Items[row]
		file := set.Sources[item.File]
		if symbols.IsTest(row) || symbols.Files[item.File].Flags.Has(facts.Generated) || !hasMeaning(item) {
			continue
		}
		var stored string
		if at, found := slices.BinarySearchFunc(file.Texts, item.Def, func(text facts.DefText, def facts.DefID) int { return int(text.Def - def) }); found {
			stored = file.Texts[at].Terms
		}
		passages = append(passages, passage{row, item.ID, describe(item, file.Path, stored)})
	}
	return passages, nil
}

// hasMeaning leaves to the keywords what is only a name, such as a field without a comment.
func hasMeaning(item *graph.Symbol) bool {
	return item.Kind.IsCallable() || item.Kind.IsType() || item.Doc != ""
}

// describe puts a symbol into plain words, as the model learnt from prose: its
// name, where it belongs, the start of its doc comment, and words of its code.
func describe(item *graph.Symbol, file, stored string) string {
	said := map[string]bool{}
	unsaid := func(words []string) (fresh []string) {
		for _, word := range words {
			if !said[word] {
				said[word], fresh = true, append(fresh, word)
			}
		}
		return fresh
	}
	text := strings.Join(unsaid(terms.Split(item.Name)), " ")
	if home := unsaid(terms.Split(item.ParentName + " " + strings.TrimSuffix(path.Base(file), path.Ext(file)))); len(home) > 0 {
		text += " (" + strings.Join(home, " ") + ")"
	}
	if doc := prose(item.Doc); doc != "" {
		text += ": " + doc
		unsaid(terms.Split(doc))
	}
	if code := unsaid(codeWords(stored)); len(code) > 0 {
		text += ". " + strings.Join(code[:min(len(code), mostCodeWords)], " ")
	}
	return text
}

// prose returns the start of a doc comment without markup, and with its identifiers split.
func prose(doc string) string {
	var words []string
	for field := range strings.FieldsSeq(doc) {
		// From a tag or a fence on, it is about parameters and examples.
		if len(words) >= mostDocWords || len(words) > 0 && startsDetails(field) {
			break
		}
		split := terms.Split(field)
		if last := field[len(field)-1:]; len(split) > 0 && (last == "." || last == ",") {
			split[len(split)-1] += last
		}
		words = append(words, split...)
	}
	return strings.TrimRight(strings.Join(words, " "), ".,")
}

func startsDetails(field string) bool {
	return slices.ContainsFunc([]string{"@", "```", ">>>", ":param", "Args:", "![", "<param"}, func(mark string) bool { return strings.HasPrefix(field, mark) })
}

// codeWords returns the words of a symbol's code, the most frequent first.
func codeWords(stored string) []string {
	var words []string
	counts := map[string]int{}
	terms.Each(stored, func(word string, count int, inDoc bool) {
		if !inDoc && len(word) > 2 {
			words, counts[word] = append(words, word), count
		}
	})
	slices.SortStableFunc(words, func(a, b string) int { return counts[b] - counts[a] })
	return words
}
