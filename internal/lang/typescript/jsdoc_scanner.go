package typescript

import (
	"bytes"

	"strata/internal/facts"
)

// docScanner reads the tokens of a comment. Positions are the file's.
type docScanner struct {
	// text is the file up to where the scanner must stop.
	text []byte
	pos  uint32
}

// peek skips blanks and stars, which are the comment's margin or mean `any`,
// and returns the next byte, or 0 at the end.
func (s *docScanner) peek() byte {
	for ; int(s.pos) < len(s.text); s.pos++ {
		if c := s.text[s.pos]; c > ' ' && c != '*' {
			return c
		}
	}
	return 0
}

func (s *docScanner) eat(token string) bool {
	if s.peek() != token[0] || !bytes.HasPrefix(s.text[s.pos:], []byte(token)) {
		return false
	}
	s.pos += uint32(len(token))
	return true
}

func (s *docScanner) eatWord(word string) bool {
	start := s.pos
	if name, _ := s.name(); name == word {
		return true
	}
	s.pos = start
	return false
}

func (s *docScanner) name() (string, uint32) {
	s.peek()
	start := s.pos
	for int(s.pos) < len(s.text) && isNameByte(s.text[s.pos]) {
		s.pos++
	}
	return string(s.text[start:s.pos]), start
}

// quoted reads a string, if one is next.
func (s *docScanner) quoted() string {
	quote := s.peek()
	if quote != '"' && quote != '\'' && quote != '`' {
		return ""
	}
	text, _, _ := bytes.Cut(s.text[s.pos+1:], []byte{quote})
	s.pos = min(s.pos+uint32(len(text))+2, uint32(len(s.text)))
	return string(text)
}

// skipToTag moves past the next @ that starts a word.
func (s *docScanner) skipToTag() bool {
	for {
		offset := bytes.IndexByte(s.text[s.pos:], '@')
		if offset < 0 {
			return false
		}
		s.pos += uint32(offset) + 1
		if before := s.text[s.pos-2]; before <= ' ' || before == '*' {
			return true
		}
	}
}

// braces returns the inside of the balanced braces that come next, if any do.
func (s *docScanner) braces() facts.Span {
	if !s.eat("{") {
		return facts.Span{}
	}
	start := s.pos
	for depth := 1; int(s.pos) < len(s.text); s.pos++ {
		switch s.text[s.pos] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				s.pos++
				return facts.Span{Start: start, End: s.pos - 1}
			}
		}
	}
	return facts.Span{}
}
