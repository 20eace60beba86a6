package typescript

import (
	"bytes"
	"iter"
	"sort"
	"strings"

	"strata/internal/facts"
)

// docComment is the tags of a JSDoc comment. A nil one has none.
type docComment struct {
	span facts.Span
	tags []docTag
}

// docTag is `@name {written} rest`.
type docTag struct {
	name          string
	written, rest facts.Span
}

var tagSynonyms = map[string]string{
	"return": "returns", "arg": "param", "argument": "param", "augments": "extends", "prop": "property", "class": "constructor",
}

// docBefore returns the JSDoc comment that ends just before pos, where JSDoc gives types.
func (w *walker) docBefore(pos uint32) *docComment {
	if !w.js {
		return nil
	}
	for pos > 0 && w.Source[pos-1] <= ' ' {
		pos--
	}
	if pos == 0 || w.Source[pos-1] != '/' {
		return nil
	}
	i := sort.Search(len(w.Comments), func(i int) bool { return w.Comments[i].End >= pos })
	if i == len(w.Comments) || w.Comments[i].End != pos {
		return nil
	}
	if doc := w.readDoc(w.Comments[i]); doc.find("typedef") == nil && doc.find("callback") == nil {
		return doc
	}
	return nil
}

func (w *walker) readDoc(span facts.Span) *docComment {
	text := w.Source[:span.End]
	if !bytes.HasPrefix(text[span.Start:], []byte("/**")) || span.End-span.Start < uint32(len("/***/")) {
		return nil
	}
	doc := &docComment{span: span}
	s := docScanner{text: text[:len(text)-len("*/")], pos: span.Start + uint32(len("/**"))}
	for s.skipToTag() {
		if last := len(doc.tags) - 1; last >= 0 {
			doc.tags[last].rest.End = s.pos - 1
		}
		name, _ := s.name()
		if usual, ok := tagSynonyms[name]; ok {
			name = usual
		}
		tag := docTag{name: name}
		if name != "import" {
			tag.written = s.braces()
		}
		tag.rest = facts.Span{Start: s.pos, End: uint32(len(s.text))}
		doc.tags = append(doc.tags, tag)
	}
	return doc
}

func (d *docComment) all(name string) iter.Seq[*docTag] {
	return func(yield func(*docTag) bool) {
		for i := 0; d != nil && i < len(d.tags); i++ {
			if d.tags[i].name == name && !yield(&d.tags[i]) {
				return
			}
		}
	}
}

func (d *docComment) find(name string) *docTag {
	for tag := range d.all(name) {
		return tag
	}
	return nil
}

// subject returns the name that a tag is about, and whether it is in the brackets of an optional one.
func (w *walker) subject(tag *docTag) (name string, pos uint32, optional bool) {
	s := w.scan(tag.rest)
	optional = s.eat("[")
	name, pos = s.name()
	if s.peek() == '.' && s.pos == pos+uint32(len(name)) && s.pos+1 < tag.rest.End && isNameByte(s.text[s.pos+1]) {
		// A property of an earlier parameter.
		return "", pos, optional
	}
	return name, pos, optional
}

func (w *walker) docType(tag *docTag) facts.ExprID {
	if tag == nil {
		return 0
	}
	if tag.written.End == 0 && (tag.name == "extends" || tag.name == "implements") {
		return w.scan(tag.rest).union()
	}
	return w.scan(tag.written).union()
}

func (w *walker) docTypeParameters(doc *docComment) {
	for tag := range doc.all("template") {
		bound := w.docType(tag)
		for s := w.scan(tag.rest); ; bound = 0 {
			optional := s.eat("[")
			name, pos := s.name()
			if name == "" {
				break
			}
			def := w.Def(w.Declare(facts.TypeParameter, w.Intern(name), pos, facts.Span{Start: pos, End: s.pos}))
			def.Space, def.Type = facts.TypeSpace, bound
			if optional && s.eat("=") {
				def.Value = s.union()
			}
			if s.eat("]"); !s.eat(",") {
				break
			}
		}
	}
}

// docParameter types a parameter by the @param of its name, or of its position if it is a pattern.
func (w *walker) docParameter(def *facts.Def, doc *docComment, written string, position int) {
	isPattern := strings.HasPrefix(written, "{") || strings.HasPrefix(written, "[")
	for tag := range doc.all("param") {
		name, _, optional := w.subject(tag)
		if name == "" {
			continue
		}
		if name != written && (!isPattern || position != 0) {
			position--
			continue
		}
		s := w.scan(tag.written)
		repeated := s.eat("...")
		if def.Type = s.union(); def.Flags.Has(facts.Variadic) && !repeated {
			def.Type = w.elementType(def.Type)
		}
		if optional || s.eat("=") {
			def.Flags |= facts.Optional
		}
		return
	}
}

func (w *walker) docResult(def *facts.Def, doc *docComment) {
	if tag := doc.find("returns"); tag != nil {
		w.scan(tag.written).result(def)
	}
}

// docDeclarations lowers the tags that stand alone: @typedef, @callback and @import.
func (w *walker) docDeclarations() {
	for _, span := range w.Comments {
		text := w.Source[span.Start:span.End]
		if !bytes.Contains(text, []byte("@typedef")) && !bytes.Contains(text, []byte("@callback")) && !bytes.Contains(text, []byte("@import")) {
			continue
		}
		doc := w.readDoc(span)
		for i := 0; doc != nil && i < len(doc.tags); i++ {
			switch tag := &doc.tags[i]; tag.name {
			case "typedef", "callback":
				end := i + 1
				for end < len(doc.tags) && doc.tags[end].name != "typedef" && doc.tags[end].name != "callback" {
					end++
				}
				w.docAlias(tag, doc, &docComment{span, doc.tags[i+1 : end]})
			case "import":
				w.docImport(tag)
			}
		}
	}
}

func (w *walker) docAlias(tag *docTag, doc, parts *docComment) {
	name, pos, _ := w.subject(tag)
	if name == "" {
		return
	}
	id := w.Declare(facts.Alias, w.Intern(name), pos, doc.span)
	def := w.Def(id)
	def.Space = facts.TypeSpace
	def.Flags |= facts.Exported
	w.Enter(id)
	w.docTypeParameters(doc)
	switch {
	case tag.name == "callback":
		function := w.Declare(facts.Function, 0, pos, doc.span)
		w.Enter(function)
		w.docEntries(facts.Parameter, parts, "param")
		w.docResult(w.Def(function), parts)
		w.Close()
		def.Type = w.Inline(function)
	case parts.find("property") != nil:
		object := w.unnamedType(doc.span)
		w.docEntries(facts.Field, parts, "property")
		w.Close()
		def.Type = w.Inline(object)
	default:
		def.Type = w.docType(tag)
	}
	w.Close()
}

func (w *walker) docEntries(kind facts.DefKind, doc *docComment, tagName string) {
	for tag := range doc.all(tagName) {
		s := w.scan(tag.rest)
		s.eat("[")
		// A property may be written with its typedef's name before it.
		name, pos := s.name()
		for kind == facts.Field && s.peek() == '.' && s.eat(".") {
			name, pos = s.name()
		}
		if name != "" {
			w.Def(w.Declare(kind, w.Intern(name), pos, tag.rest)).Type = w.docType(tag)
		}
	}
}

// docImport lowers `@import D, { a, b as c } from "m"` and `@import * as m from "m"`.
func (w *walker) docImport(tag *docTag) {
	var rows []facts.Import
	s, inBraces := w.scan(tag.rest), false
	for {
		inBraces = s.eat("{") || inBraces
		name, pos := s.name()
		row := facts.Import{Member: w.Intern(defaultExport), Alias: w.Intern(name), Flags: facts.TypeOnly, Pos: tag.rest.Start}
		switch {
		case name == "":
			return
		case name == "from" && !inBraces:
			specifier := w.Intern(s.quoted())
			for _, row := range rows {
				if row.Specifier = specifier; specifier != 0 {
					w.Import(row)
				}
			}
			return
		case name == "as":
			// The star before it was read as the comment's margin.
			alias, _ := s.name()
			row.Member, row.Alias = 0, w.Intern(alias)
		case inBraces:
			row.Member, row.MemberPos = row.Alias, pos
			if s.eatWord("as") {
				alias, _ := s.name()
				row.Alias = w.Intern(alias)
			}
		}
		rows = append(rows, row)
		s.eat(",")
		inBraces = !s.eat("}") && inBraces
	}
}

// fileDoc takes the module's Doc from a first comment that says it is about the file.
func (w *walker) fileDoc() {
	for _, span := range w.Comments[:min(2, len(w.Comments))] {
		text := w.Source[span.Start:span.End]
		for _, tag := range []string{"@file", "@module", "@packageDocumentation"} {
			if bytes.Contains(text, []byte(tag)) {
				w.Def(0).Doc = w.Doc(string(text))
				return
			}
		}
	}
}
