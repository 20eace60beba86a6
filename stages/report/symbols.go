package main

import (
	"strings"
	"unicode/utf8"

	"strata/internal/facts"
	"strata/internal/graph"
)

// columns is a table: entry i of every column is row i.
type columns map[string]any

// The bits of a symbol's or a file's flags in the page.
const (
	flagTest = 1 << iota
	flagExported
	flagGenerated
	flagDead
)

func bit(flag int32, set bool) int32 {
	if set {
		return flag
	}
	return 0
}

// names lists the words for the codes 0 to last.
func names[Code interface {
	~uint8
	String() string
}](last Code) []string {
	words := make([]string, int(last)+1)
	for code := range words {
		words[code] = Code(code).String()
	}
	return words
}

func (r *report) files() (any, []omission) {
	files := r.Symbols.Files
	paths, languages, flags := make([]string, len(files)), make([]string, len(files)), make([]int32, len(files))
	for i, file := range files {
		paths[i], languages[i] = file.Path, file.Language
		flags[i] = bit(flagTest, file.Flags.Has(facts.TestFile)) | bit(flagGenerated, file.Flags.Has(facts.Generated))
	}
	return columns{"path": paths, "language": languages, "flags": flags, "module": orEmpty(r.Modules.FileModule)}, nil
}

func (r *report) symbols() (any, []omission) {
	count := len(r.kept)
	numbers := func() []int32 { return make([]int32, count) }
	name, parent, id := make([]string, count), make([]string, count), map[int]string{}
	kind, flags, file, line, length, owner := numbers(), numbers(), numbers(), numbers(), numbers(), numbers()
	for i, row := range r.kept {
		s := &r.Symbols.Items[row]
		name[i], parent[i], kind[i], file[i], line[i], length[i] = s.Name, s.ParentName, int32(s.Kind), s.File, s.Line, s.EndLine-s.StartLine+1
		flags[i] = bit(flagTest, r.Symbols.IsTest(row)) | bit(flagExported, s.Flags.Has(facts.Exported))
		if owner[i] = graph.None; r.owners[row] != graph.None {
			owner[i] = r.place[r.owners[row]]
		}
		if !hasUsualID(s, r.Symbols.Files[s.File].Path) {
			id[i] = s.ID
		}
	}
	for _, index := range r.places(r.Calls.Dead) {
		flags[index] |= flagDead
	}
	return columns{
		"kinds": names(facts.TypeParameter), "name": name, "parent": parent, "id": id, "kind": kind,
		"flags": flags, "file": file, "line": line, "length": length, "owner": owner,
	}, omitted("symbols", count, len(r.Symbols.Items))
}

// hasUsualID reports whether the page can spell the symbol's id from its file and name.
func hasUsualID(s *graph.Symbol, path string) bool {
	rest, ok := strings.CutPrefix(s.ID, path+"#")
	return s.Kind == facts.Module && s.ID == path || s.Kind != facts.Module && ok && rest == s.Qualified()
}

// places turns rows into indexes in the page, dropping the symbols that are not there.
func (r *report) places(rows []int32) []int32 {
	places := []int32{}
	for _, row := range rows {
		if r.place[row] != graph.None {
			places = append(places, r.place[row])
		}
	}
	return places
}

// docs holds the start of each doc comment, as far as the limit goes: exported
// types and functions first, and among those the ones that are called.
func (r *report) docs() (any, []omission) {
	const rounds = 4
	round := func(row int32) int {
		s := &r.Symbols.Items[row]
		switch exported := s.Flags.Has(facts.Exported); {
		case r.Symbols.IsTest(row):
			return 3
		case s.Kind.IsType() && exported || s.Kind == facts.Module || r.productionCallSites[row] > 0 && exported:
			return 0
		case s.Kind.IsType() || s.Kind.IsCallable():
			return 1
		}
		return 2
	}
	docs, room, shown, total := make([]string, len(r.kept)), r.limits.docBytes, 0, 0
	for current := range rounds {
		for i, row := range r.kept {
			if doc := r.Symbols.Items[row].Doc; doc != "" && round(row) == current {
				if total++; room > 0 {
					docs[i] = opening(doc)
					room, shown = room-len(docs[i]), shown+1
				}
			}
		}
	}
	return columns{"text": docs}, omitted("docs", shown, total)
}

// opening returns a comment's first paragraph on one line, cut short after a sentence or a word.
func opening(doc string) string {
	const most = 240
	doc, _, _ = strings.Cut(strings.TrimSpace(doc), "\n\n")
	if doc = strings.Join(strings.Fields(doc[:min(len(doc), 4*most)]), " "); len(doc) <= most {
		return doc
	}
	if end := strings.LastIndex(doc[:most], ". "); end > 0 {
		return doc[:end+1]
	}
	end := strings.LastIndexByte(doc[:most], ' ')
	if end < most/2 {
		for end = most; end > 0 && !utf8.RuneStart(doc[end]); end-- {
		}
	}
	return doc[:end] + "…"
}

type route struct {
	Via     string `json:"via"`
	Handler int32  `json:"handler"`
	File    int32  `json:"file"`
	Line    int32  `json:"line"`
}

func (r *report) entries() (any, []omission) {
	routes, byReason := []route{}, map[graph.EntryReason][]int32{}
	for i := range r.Calls.Edges {
		if edge := &r.Calls.Edges[i]; edge.Kind == graph.Registry && r.place[edge.Callee] != graph.None {
			routes = append(routes, route{edge.Via, r.place[edge.Callee], r.Symbols.Items[edge.Caller].File, edge.Line})
		}
	}
	for _, product := range []bool{true, false} {
		for _, entry := range r.Calls.EntryPoints {
			if r.isProduct(entry.Symbol) == product {
				byReason[entry.Reason] = append(byReason[entry.Reason], entry.Symbol)
			}
		}
	}
	mains, handlers, uncalled, dead := r.places(byReason[graph.Main]), r.places(byReason[graph.Handler]), r.places(byReason[graph.Uncalled]), r.places(r.Calls.Dead)
	return columns{"routes": routes, "mains": mains, "handlers": handlers, "uncalled": uncalled, "dead": dead},
		append(omitted("entries", len(mains)+len(handlers)+len(uncalled), len(r.Calls.EntryPoints)), omitted("dead", len(dead), len(r.Calls.Dead))...)
}

// orEmpty spares the page a null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
