package cfamily

import (
	"bytes"
	"slices"
)

// masker writes the text that the grammar reads: the code without the macros that would mislead it.
type masker struct {
	*preprocessed
	cpp  bool
	text []byte
	// partner gives the index of the bracket that closes each opening one, or else its own.
	partner []int32
	// headed maps the start of each block that a macro heads to that macro's invocation.
	headed map[uint32]tokens
	// functions are the definitions that are outside any function.
	functions []definition
}

// context is what the inside of a pair of braces holds.
type context struct {
	// declarations is set for a file, a namespace or a class, as opposed to code.
	declarations bool
	class        string
	isClass      bool
	isEnum       bool
	// isFunction is set for the body of the function whose first token is head.
	isFunction bool
	head       int
}

// definition is a function, by the indexes of its first token and of its opening brace.
type definition struct{ head, body int }

func mask(p *preprocessed, size int, cpp bool) *masker {
	m := &masker{preprocessed: p, cpp: cpp, text: bytes.Repeat([]byte{' '}, size), headed: map[uint32]tokens{}}
	m.pairBrackets()
	m.dropAnnotations()
	m.pairBrackets()
	for _, t := range m.code {
		copy(m.text[t.pos:], t.text)
	}
	m.statements()
	for i := range m.code {
		m.maskOddity(i)
	}
	return m
}

func (m *masker) pairBrackets() {
	m.partner = slices.Grow(m.partner[:0], len(m.code))[:len(m.code)]
	var open []int32
	for i, t := range m.code {
		m.partner[i] = int32(i)
		switch t.text {
		case "(", "[", "{":
			open = append(open, int32(i))
		case ")", "]", "}":
			// A brace also ends whatever was left open inside it.
			for t.text == "}" && len(open) > 0 && m.code[open[len(open)-1]].text != "{" {
				open = open[:len(open)-1]
			}
			if last := len(open) - 1; last >= 0 && (t.text == "}" || m.code[open[last]].text != "{") {
				m.partner[open[last]], open = int32(i), open[:last]
			}
		}
	}
}

// after returns the index that follows the token at i, or the brackets that it opens.
func (m *masker) after(i int) int {
	if i >= len(m.code) {
		return i
	}
	return int(m.partner[i]) + 1
}

// afterCall returns the index that follows the name at i and its arguments, if it has any.
func (m *masker) afterCall(i int) int {
	if m.code.at(i+1).text == "(" {
		return m.after(i + 1)
	}
	return i + 1
}

// dropAnnotations removes what is known to be an annotation wherever it stands.
func (m *masker) dropAnnotations() {
	kept := m.code[:0]
	for i := 0; i < len(m.code); {
		t, end := m.code[i], i
		if m.cpp && t.kind == identifier && cppRoles.of(t.text) != 0 {
			t.kind = keyword
		}
		switch r := roleOf(t); {
		case r == marker:
			end = i + 1
		case r == annotation:
			end = m.afterCall(i)
			m.keepLoose(i+1, end)
		case t.text == "[" && m.code.at(i+1).text == "[" && m.after(i) == m.after(i+1)+1:
			end = m.after(i)
		}
		if end == i {
			kept, i = append(kept, t), i+1
			continue
		}
		if i = end; i < len(m.code) && t.opensLine {
			m.code[i].opensLine = true
		}
	}
	m.code = kept
}

func (m *masker) keepLoose(first, end int) {
	if first < end {
		m.loose = append(m.loose, slices.Clone(m.code[first:end]))
	}
}

// blank hides tokens from the grammar.
func (m *masker) blank(first, end int) {
	for _, t := range m.code[first:min(end, len(m.code))] {
		for i := t.pos; i < t.end(); i++ {
			m.text[i] = ' '
		}
	}
}

// loosen hides tokens from the grammar, but keeps the names in them as uses.
func (m *masker) loosen(first, end int) {
	if first < end && m.text[m.code[first].pos] != ' ' {
		m.keepLoose(first, end)
	}
	m.blank(first, end)
}

// replace is loosen, with a stand-in for what it hides.
func (m *masker) replace(first, end int, standIn string) {
	if m.text[m.code[first].pos] != ' ' {
		m.loosen(first, end)
		copy(m.text[m.code[first].pos:], standIn)
	}
}

// arguments yields the bounds of each item between the brackets at open.
func (m *masker) arguments(open int) func(yield func(first, end int) bool) {
	return func(yield func(first, end int) bool) {
		closing := m.after(open) - 1
		for first, i := open+1, open+1; i <= closing; i = m.after(i) {
			if i == closing || m.code[i].text == "," {
				if !yield(first, i) {
					return
				}
				first = i + 1
			}
		}
	}
}
