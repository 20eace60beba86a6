package syntax

import (
	"bytes"

	"strata/internal/facts"
)

// squeezed is a text without its comments and indentation, which are most of
// the bytes of a documented file and which tree-sitter reads one at a time.
type squeezed struct {
	text []byte
	// origin holds the offset in the source of each byte of text, and of its end.
	origin   []uint32
	comments []facts.Span
}

// squeeze serves languages whose comments and strings are those of Java, and in which layout means nothing.
func squeeze(source []byte) squeezed {
	s := squeezed{text: make([]byte, 0, len(source)/2), origin: make([]uint32, 0, len(source)/2)}
	keep := func(from, to int) {
		s.text = append(s.text, source[from:to]...)
		for ; from < to; from++ {
			s.origin = append(s.origin, uint32(from))
		}
	}
	for at := 0; at < len(source); {
		end := s.endOfBlank(source, at)
		if end > at {
			s.text, s.origin = append(s.text, ' '), append(s.origin, uint32(at))
		} else {
			end = endOfCode(source, at)
			keep(at, end)
		}
		at = end
	}
	s.origin = append(s.origin, uint32(len(source)))
	return s
}

// endOfBlank passes over white space and comments, and records the comments.
func (s *squeezed) endOfBlank(source []byte, at int) int {
	for at < len(source) {
		if c := source[at]; c == ' ' || c == '\n' || c == '\t' {
			at++
			continue
		}
		rest, length := source[at:], 0
		if bytes.HasPrefix(rest, []byte("//")) {
			if length = bytes.IndexByte(rest, '\n'); length < 0 {
				length = len(rest)
			}
		} else if closing := closingOf(rest); closing >= 0 {
			length = closing
		} else {
			break
		}
		s.comments = append(s.comments, facts.Span{Start: uint32(at), End: uint32(at + length)})
		at += length
	}
	return at
}

// closingOf returns the length of the block comment that text starts with, or -1.
func closingOf(text []byte) int {
	if len(text) < 4 || text[0] != '/' || text[1] != '*' {
		return -1
	}
	if end := bytes.Index(text[2:], []byte("*/")); end >= 0 {
		return end + 4
	}
	return -1
}

// endOfCode passes over one string, or over code up to where a blank or a string may start.
func endOfCode(source []byte, at int) int {
	quote := source[at : at+1]
	if bytes.HasPrefix(source[at:], []byte(`"""`)) {
		quote = source[at : at+3]
	} else if quote[0] != '"' && quote[0] != '\'' {
		for at++; at < len(source) && source[at] > ' ' && source[at] != '/' && source[at] != '"' && source[at] != '\''; {
			at++
		}
		return at
	}
	for at += len(quote); at < len(source); at++ {
		switch {
		case source[at] == '\\':
			at++
		case bytes.HasPrefix(source[at:], quote):
			return at + len(quote)
		case source[at] == '\n' && len(quote) == 1:
			return at
		}
	}
	return len(source)
}

// restore gives nodes their places in the source.
func (s *squeezed) restore(nodes []flatNode) {
	for i := range nodes {
		node := &nodes[i]
		if node.end > node.start {
			node.start, node.end = s.origin[node.start], s.origin[node.end-1]+1
		} else {
			node.start, node.end = s.origin[node.start], s.origin[node.start]
		}
	}
}
