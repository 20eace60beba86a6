package cfamily

import (
	"bytes"
	"slices"
	"strings"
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
}

// context is what the inside of a pair of braces holds.
type context struct {
	// declarations is set for a file, a namespace or a class, as opposed to code.
	declarations bool
	class        string
	isClass      bool
}

func mask(p *preprocessed, size int, cpp bool) *masker {
	m := &masker{preprocessed: p, cpp: cpp, text: bytes.Repeat([]byte{' '}, size), headed: map[uint32]tokens{}}
	m.pairBrackets()
	m.dropAnnotations()
	m.pairBrackets()
	for _, t := range m.code {
		copy(m.text[t.pos:], t.text)
	}
	m.statements()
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
		if m.cpp && t.kind == identifier && cppRoles[t.text] != 0 {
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
	m.keepLoose(first, end)
	m.blank(first, end)
}

// statements visits the start of each declaration and statement.
func (m *masker) statements() {
	stack := []context{{declarations: true}}
	var opened context
	for i, starts := 0, true; i < len(m.code); i++ {
		inside := stack[len(stack)-1]
		if starts {
			if i, opened = m.head(i, inside); i >= len(m.code) {
				return
			}
		}
		starts = true
		switch t := m.code[i]; t.text {
		case "{":
			if m.code.at(i-1).text == "=" && m.blankData(i) {
				i = m.after(i) - 1
				continue
			}
			stack, opened = append(stack, opened), context{}
		case "}":
			stack = stack[:max(1, len(stack)-1)]
			starts = !inside.isClass || !m.maskSuffixes(i+1)
		case ";", "else", "do":
		case ":":
			starts = inside.isClass && roleOf(m.code.at(i-1)) == control && m.code[i-1].text != "noexcept" ||
				!inside.declarations && m.code.at(i+1).opensLine
		case "=":
			starts, opened = false, context{}
		case "(":
			starts = false
			m.parentheses(i, inside)
		default:
			starts = t.text == ")" && !inside.declarations && m.isLoopMacro(i+1)
		}
	}
}

// blankData hides a table that names nothing, which would only cost time.
func (m *masker) blankData(open int) bool {
	end := m.after(open)
	if end-open < 32 || slices.ContainsFunc(m.code[open:end], token.isWord) {
		return false
	}
	m.blank(open+1, end-1)
	return true
}

// parentheses mends what the brackets at open hold.
func (m *masker) parentheses(open int, inside context) {
	before := m.code.at(open - 1)
	switch {
	case looksLikeMacro(m.code.at(open+1)) && m.code.at(open+2).text == "*" && m.code.at(m.after(open)).text == "(":
		m.blank(open+1, open+2) // A calling convention: `(WINAPI *f)(…)`.
	case strings.Contains(before.text, "asm") && before.kind == keyword || before.text == "__volatile__" ||
		(before.text == "volatile" || before.text == "goto") && strings.Contains(m.code.at(open-2).text, "asm"):
		m.maskAssembly(open)
	case before.kind == identifier && !inside.declarations && (!m.cpp || looksLikeMacro(before) || before.text == "va_arg"):
		m.maskMacroArguments(open)
	}
}

func (m *masker) maskAssembly(open int) {
	first := open - 1
	if !strings.Contains(m.code[first].text, "asm") {
		first = max(0, first-1)
	}
	m.loosen(first, m.after(open))
}

// maskMacroArguments turns the arguments that only a macro can take, such as
// types, operators and statements, into expressions.
func (m *masker) maskMacroArguments(open int) {
	if before := m.code.at(open - 2); before.kind == identifier || roleOf(before) == primitive {
		return // A local prototype.
	}
	for first, end := range m.arguments(open) {
		if first == end || m.isExpression(first, end) {
			continue
		}
		m.loosen(first, end)
		m.text[m.code[first].pos] = '0'
	}
}

func (m *masker) isExpression(first, end int) bool {
	if r := roleOf(m.code[first]); r == tag || r == qualifier && !m.cpp || r == primitive && m.code.at(first+1).text != "(" {
		return false
	}
	last := m.code[end-1]
	if last.kind == punctuation && strings.Contains("*&<=;", last.text) || last.text == ">" && end-first < 3 {
		return false
	}
	return m.code[first].text != "{" || m.code.at(end-2).text != ";"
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

// isLoopMacro reports whether a name and arguments at i head a statement, as `for_each(x, list) {` does.
func (m *masker) isLoopMacro(i int) bool {
	if m.code.at(i).kind != identifier || m.code.at(i+1).text != "(" {
		return false
	}
	next := m.code.at(m.afterCall(i))
	return next.text == "{" || next.opensLine && (next.isWord() || next.text == "}") || roleOf(next) == control && next.text != "and" && next.text != "or"
}
