package index

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"strata/internal/facts"
	"strata/internal/graph"
)

const (
	briefSize  = 10
	longestDoc = 200
)

// Symbol is a row of layer 1. Its Doc is cut to the first sentence, and its Def is not kept.
type Symbol struct {
	graph.Symbol
	// Path is that of the symbol's file, and Header its declaration on one line.
	Path, Header string
	// Owner is Parent, or the type of a method that is written outside it.
	Owner int32
}

// Brief is the little that a search or a walk needs of each symbol that it passes.
type Brief struct {
	File int32
	// Community is a row of the communities, or graph.None.
	Community int32
	Kind      facts.DefKind
	Traits    Traits
}

// Traits qualify a symbol.
type Traits uint8

const (
	// Test symbols belong to tests and not to production code.
	Test Traits = 1 << iota
	// Exported symbols are visible outside their unit.
	Exported
	// Bodiless symbols are abstract, or declared here and defined elsewhere.
	Bodiless
	// Generated symbols are in a generated file.
	Generated
	// Main symbols are started by the runtime.
	Main
	// Handler symbols are registered in a table, a route or a decorator.
	Handler
	// Uncalled symbols are exported and have no caller.
	Uncalled
	// Ancillary symbols are in a file for which IsAncillary holds.
	Ancillary
)

// Has reports whether any of the given traits is set.
func (t Traits) Has(traits Traits) bool { return t&traits != 0 }

// Traits returns the traits of every symbol.
func (c *Content) Traits() []Traits {
	all := make([]Traits, len(c.Symbols.Items))
	when := func(holds bool, trait Traits) Traits {
		if holds {
			return trait
		}
		return 0
	}
	ofFile := make([]Traits, len(c.Symbols.Files))
	for i, file := range c.Symbols.Files {
		ofFile[i] = when(file.Flags.Has(facts.Generated), Generated) | when(IsAncillary(file.Path), Ancillary)
	}
	for i := range c.Symbols.Items {
		item := &c.Symbols.Items[i]
		all[i] = when(c.Symbols.IsTest(int32(i)), Test) |
			when(item.Flags.Has(facts.Exported), Exported) |
			when(item.Flags.Has(facts.Abstract|facts.Declaration), Bodiless) | ofFile[item.File]
	}
	for _, entry := range c.Calls.EntryPoints {
		all[entry.Symbol] |= Main << entry.Reason
	}
	return all
}

func (c *Content) symbolSections() []*builder {
	items := c.Symbols.Items
	owners, traits := c.Calls.Owners(c.Symbols), c.Traits()
	communities := slices.Repeat([]int32{graph.None}, len(items))
	for row, community := range c.Communities {
		for _, member := range community.Members {
			communities[member] = int32(row)
		}
	}
	symbols := &builder{name: "symbols", data: make([]byte, 0, 96*len(items))}
	briefs := &builder{name: "briefs", data: make([]byte, 0, briefSize*len(items))}
	for i := range items {
		item, header := &items[i], ""
		if c.Headers != nil {
			header = c.Headers[i]
		}
		symbols.text(item.Name, item.ParentName, shortID(item, c.Symbols.Files[item.File].Path), header, firstSentence(item.Doc), item.Condition)
		symbols.numbers(int32(item.Flags), item.Line, item.Column, item.StartLine-item.Line, item.EndLine-item.Line,
			item.Parent, owners[i]-item.Parent)
		symbols.end()
		briefs.data = binary.LittleEndian.AppendUint32(briefs.data, uint32(item.File))
		briefs.data = append(binary.LittleEndian.AppendUint32(briefs.data, uint32(communities[i])), byte(item.Kind), byte(traits[i]))
	}
	briefs.end()
	return []*builder{symbols, briefs}
}

// shortID leaves out of an id what the rest of the row implies: "" is the usual "path#Parent.name".
func shortID(item *graph.Symbol, path string) string {
	rest, inFile := strings.CutPrefix(item.ID, path)
	switch {
	case !inFile || !strings.HasPrefix(rest, "#"):
		return "=" + item.ID
	case rest[1:] == item.Qualified():
		return ""
	}
	return rest
}

func firstSentence(doc string) string {
	doc, _, _ = strings.Cut(strings.TrimSpace(doc), "\n\n")
	for _, stop := range []string{". ", ".\n"} {
		if end := strings.Index(doc, stop); end >= 0 {
			doc = doc[:end+1]
		}
	}
	if len(doc) > longestDoc {
		end := longestDoc
		for end > 0 && !utf8.RuneStart(doc[end]) {
			end--
		}
		doc = doc[:end] + "…"
	}
	return doc
}

// SymbolCount returns the number of symbols.
func (x *Index) SymbolCount() int32 { return int32(x.symbols.count) }

// Brief returns the file, community, kind and traits of a symbol.
func (x *Index) Brief(symbol int32) Brief {
	if symbol < 0 || symbol >= x.SymbolCount() {
		panic(damage("it refers to a symbol that it does not have"))
	}
	at := x.briefs.entries + briefSize*int(symbol)
	row := x.briefs.read(at, at+briefSize)
	return Brief{
		File: int32(binary.LittleEndian.Uint32(row)), Community: int32(binary.LittleEndian.Uint32(row[4:])),
		Kind: facts.DefKind(row[8]), Traits: Traits(row[9]),
	}
}

// Symbol returns a whole row.
func (x *Index) Symbol(symbol int32) Symbol {
	brief, r := x.Brief(symbol), reader{x.symbols.entry(int(symbol))}
	s := Symbol{Path: x.Path(brief.File)}
	s.File, s.Kind = brief.File, brief.Kind
	s.Name, s.ParentName, s.ID, s.Header, s.Doc, s.Condition = r.text(), r.text(), r.text(), r.text(), r.text(), r.text()
	s.Flags, s.Line, s.Column = facts.DefFlags(r.number()), r.number(), r.number()
	s.StartLine, s.EndLine, s.Parent = s.Line+r.number(), s.Line+r.number(), r.number()
	s.Owner = s.Parent + r.number()
	switch {
	case s.ID == "":
		s.ID = s.Path + "#" + s.Qualified()
	case s.ID[0] == '=':
		s.ID = s.ID[1:]
	default:
		s.ID = s.Path + s.ID
	}
	return s
}

// dictionary numbers distinct strings in sorted order.
type dictionary struct {
	keys []string
	// keyOf has the number of each row's string.
	keyOf []int32
}

func newDictionary(count int, textOf func(row int) string) dictionary {
	d := dictionary{keyOf: make([]int32, count)}
	arrival := make(map[string]int32, count/4)
	for row := range count {
		text := textOf(row)
		number, known := arrival[text]
		if !known {
			number = int32(len(d.keys))
			arrival[text], d.keys = number, append(d.keys, text)
		}
		d.keyOf[row] = number
	}
	slices.Sort(d.keys)
	place := make([]int32, len(d.keys))
	for i, key := range d.keys {
		place[arrival[key]] = int32(i)
	}
	for row, number := range d.keyOf {
		d.keyOf[row] = place[number]
	}
	return d
}

func (d dictionary) section(name string) *builder {
	b := &builder{name: name}
	for _, key := range d.keys {
		b.whole(key)
	}
	return b
}

func (c *Content) nameSections() []*builder {
	items := c.Symbols.Items
	names := newDictionary(len(items), func(row int) string { return strings.ToLower(items[row].Name) })
	groups := Group(len(names.keys), len(items), func(row int) int32 { return names.keyOf[row] })
	named := &builder{name: "named"}
	for key := range int32(len(names.keys)) {
		named.series(groups.Of(key))
	}
	return []*builder{names.section("names"), named}
}

// Named returns the symbols that have a name, in any case.
func (x *Index) Named(name string) []int32 {
	key, found := x.names.find(strings.ToLower(name))
	if !found {
		return nil
	}
	r := reader{x.named.entry(key)}
	return r.series()
}

// Names yields each distinct name in lower case. The bytes are valid until the next is asked for.
func (x *Index) Names() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for key := 0; key < x.names.count && yield(x.names.entry(key)); key++ {
		}
	}
}

// ByID returns the symbol that has an id.
func (x *Index) ByID(id string) (int32, bool) {
	// A path may hold a "#" too.
	for end := len(id); end > 0; end = strings.LastIndexByte(id[:end], '#') {
		row, found := x.FileAt(id[:end])
		if !found {
			continue
		}
		file := x.File(row)
		for symbol := file.FirstSymbol; symbol < file.EndSymbol; symbol++ {
			if x.mayHaveID(symbol, id[end:]) && x.Symbol(symbol).ID == id {
				return symbol, true
			}
		}
	}
	return graph.None, false
}

// mayHaveID spares ByID the decoding of most rows: the usual id ends with the name.
func (x *Index) mayHaveID(symbol int32, tail string) bool {
	r := reader{x.symbols.entry(int(symbol))}
	name, _, short := r.text(), r.text(), r.text()
	return short != "" || strings.HasSuffix(tail, name)
}
