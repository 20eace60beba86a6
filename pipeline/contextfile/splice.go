package contextfile

import (
	"bytes"
	"encoding/json"
	"slices"
)

const (
	outerKey = "supplements"
	innerKey = "knowledgeGraph"
)

// WithGraph returns the file's bytes with document as supplements.knowledgeGraph,
// in the file's own encoding, line ends and indentation. It returns nil if
// that is what the file holds already.
func (f *File) WithGraph(document []byte) []byte {
	style := styleOf(f.text, f.root)
	graph := bytes.TrimSpace(document)
	// No JSON string holds a raw line feed, so this moves nothing but white space.
	graph = bytes.ReplaceAll(graph, []byte("\n"), []byte(style.lineAt(2)))

	var text []byte
	if supplements, found := lookup(f.text, f.root, outerKey); found && f.text[supplements.start] == '{' {
		text = style.set(f.text, supplements.start, 2, innerKey, graph)
	} else {
		text = style.set(f.text, f.root, 1, outerKey, style.set([]byte("{}"), 0, 2, innerKey, graph))
	}
	if bytes.Equal(text, f.text) {
		return nil
	}
	if f.utf16 != nil {
		// Like the decoder, the encoder substitutes and does not fail.
		text, _ = f.utf16.NewEncoder().Bytes(text)
	}
	return text
}

type style struct {
	newline string
	indent  []byte
}

func styleOf(text []byte, root int) style {
	s := style{newline: "\n", indent: []byte("  ")}
	space := text[root+1 : skipSpace(text, root+1)]
	if bytes.Contains(space, []byte("\r\n")) {
		s.newline = "\r\n"
	}
	if last := bytes.LastIndexByte(space, '\n'); last >= 0 {
		s.indent = space[last+1:]
	}
	return s
}

func (s style) lineAt(depth int) string { return s.newline + string(bytes.Repeat(s.indent, depth)) }

// set returns text with a member of the object at offset object replaced, or added as its last.
func (s style) set(text []byte, object, depth int, key string, value []byte) []byte {
	if old, found := lookup(text, object, key); found {
		return slices.Concat(text[:old.start], value, text[old.end:])
	}
	closing := valueEnd(text, object) - 1
	last := len(bytes.TrimRight(text[:closing], space))
	lead := s.lineAt(depth) + `"` + key + `": `
	if last == object+1 {
		return slices.Concat(text[:last], []byte(lead), value, []byte(s.lineAt(depth-1)), text[closing:])
	}
	return slices.Concat(text[:last], []byte(","+lead), value, text[last:])
}

// The functions below walk text that is known to be valid JSON. They copy
// nothing, as the graph of an earlier run can be hundreds of megabytes.

const space = " \t\r\n"

type span struct{ start, end int }

// lookup finds the value of a key in the object at offset object. Of repeated keys the last counts, as for any reader.
func lookup(text []byte, object int, key string) (value span, found bool) {
	for at := skipSpace(text, object+1); text[at] == '"'; {
		keyEnd := valueEnd(text, at)
		start := skipSpace(text, skipSpace(text, keyEnd)+len(":"))
		end := valueEnd(text, start)
		var name string
		if json.Unmarshal(text[at:keyEnd], &name) == nil && name == key {
			value, found = span{start, end}, true
		}
		if at = skipSpace(text, end); text[at] == ',' {
			at = skipSpace(text, at+1)
		}
	}
	return value, found
}

func skipSpace(text []byte, at int) int {
	return len(text) - len(bytes.TrimLeft(text[at:], space))
}

func valueEnd(text []byte, at int) int {
	if first := text[at]; first != '"' && first != '{' && first != '[' {
		return at + bytes.IndexAny(text[at:], ",}"+space)
	}
	for depth := 0; ; at++ {
		switch text[at] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			for at++; text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		}
		if depth == 0 {
			return at + 1
		}
	}
}
