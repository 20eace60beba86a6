package changes

import (
	"slices"
	"strings"

	"strata/internal/facts"
	"strata/internal/graph"
	"strata/internal/symbols"
)

// Symbol is a definition on one side.
type Symbol struct {
	graph.Symbol
	facts.DefText
	File *facts.File
}

func (s *Symbol) def() *facts.Def { return &s.File.Defs[s.Symbol.Def] }

// IsTest reports whether the symbol belongs to tests.
func (s *Symbol) IsTest() bool { return s.Flags.Has(facts.Test) || s.File.Flags.Has(facts.TestFile) }

// key is the part of an id that overloads share, without the path.
func (s *Symbol) key() string {
	key := strings.TrimPrefix(s.ID, s.File.Path)
	if end := strings.LastIndexByte(key, '~'); end > 0 && strings.Trim(key[end+1:], "0123456789") == "" {
		key = key[:end]
	}
	if s.Flags.Has(facts.Handler) {
		return key
	}
	return strings.TrimSuffix(key, s.File.Text(s.def().Signature))
}

// outline returns the symbols of a file, which may be nil. The first is the module.
func outline(file *facts.File) []*Symbol {
	if file == nil {
		return nil
	}
	var all []*Symbol
	for _, symbol := range symbols.Of(file, 0) {
		s := &Symbol{Symbol: symbol, File: file}
		if row, found := slices.BinarySearchFunc(file.Texts, symbol.Def, func(t facts.DefText, def facts.DefID) int { return int(t.Def - def) }); found {
			s.DefText = file.Texts[row]
		}
		all = append(all, s)
	}
	return all
}

// looseCode describes the code of a file that is neither a symbol nor an import.
func looseCode(symbols []*Symbol) []string {
	file := symbols[0].File
	covered := make([]bool, symbols[0].def().End+1)
	for _, symbol := range symbols[1:] {
		for pos := symbol.def().Start; symbol.Parent == graph.None && pos < symbol.def().End && int(pos) < len(covered); pos++ {
			covered[pos] = true
		}
	}
	var code []string
	for _, e := range file.Exprs {
		if e.Name != 0 && e.Pos != 0 && int(e.Pos) < len(covered) && !covered[e.Pos] {
			code = append(code, file.Text(e.Name))
		}
	}
	return code
}

func importsOf(file *facts.File) []string {
	var rows []string
	for _, row := range file.Imports {
		rows = append(rows, file.Text(row.Specifier), file.Text(row.Member), file.Text(row.Alias))
	}
	return rows
}
