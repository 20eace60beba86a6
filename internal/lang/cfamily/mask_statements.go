package cfamily

import (
	"slices"
	"strings"
)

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
			m.openBraces(i, opened)
			stack, opened = append(stack, opened), context{}
		case "}":
			stack = stack[:max(1, len(stack)-1)]
			starts = !inside.isClass && !inside.isEnum || !m.maskSuffixes(i+1)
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

func (m *masker) openBraces(open int, inside context) {
	switch before := m.code.at(open - 1); {
	case inside.isFunction && (before.text == ")" || before.text == "const" || before.text == "override" || open == inside.head):
		m.functions = append(m.functions, definition{inside.head, open})
		if end := m.after(open); m.code.at(end).text == ";" {
			m.blank(end, end+1)
		}
	case before.text == "do":
		if end := m.after(open); m.code.at(end).kind == identifier && len(m.code[end].text) >= len("while") {
			m.replace(end, end+1, "while") // A macro that ends a loop.
		}
	case inside.isEnum:
		// A macro at the start of an entry stands for any number of entries.
		for first, end := range m.arguments(open) {
			for ; first < end && m.code[first].kind == identifier && m.code.at(first+1).text == "("; first = m.afterCall(first) {
				if m.loosen(first, m.afterCall(first)); m.afterCall(first) == end && m.code[end].text == "," {
					m.blank(end, end+1)
				}
			}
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
	before, end := m.code.at(open-1), m.after(open)
	switch {
	case looksLikeMacro(m.code.at(open+1)) && end == open+5 && m.code[open+2].text == "*" && m.code.at(end).text == "(":
		m.blank(open+1, open+2) // A calling convention: `(WINAPI *f)(…)`.
	case isAssembly(before):
		m.loosen(open-1, end)
	case isAssembly(m.code.at(open-2)) && before.isWord():
		m.loosen(open-2, end)
	case before.text == "offsetof" || before.kind == keyword && strings.Contains(before.text, "lignof"):
		m.replace(open-1, end, "0")
	case before.kind == keyword && strings.Contains(before.text, "typeof") && (m.cpp || end > open+3):
		m.replace(open-1, end, "auto_")
	case before.kind == identifier && !inside.declarations && (!m.cpp || looksLikeMacro(before) || before.text == "va_arg"):
		m.maskMacroArguments(open)
	}
}

func isAssembly(t token) bool { return t.kind == keyword && strings.Contains(t.text, "asm") }

// maskMacroArguments turns the arguments that only a macro can take, such as
// types, operators and statements, into expressions.
func (m *masker) maskMacroArguments(open int) {
	if before := m.code.at(open - 2); before.kind == identifier && !m.code[open-1].opensLine || roleOf(before) == primitive {
		return // A local prototype.
	}
	for first, end := range m.arguments(open) {
		if first < end && !m.isExpression(first, end) {
			m.replace(first, end, "0")
		} else if first == end && m.code[end].text == "," {
			m.blank(end, end+1)
		}
	}
}

func (m *masker) isExpression(first, end int) bool {
	start, last := m.code[first], m.code[end-1]
	switch r := roleOf(start); {
	case r == tag, r == qualifier && !m.cpp, r == primitive && m.code.at(first+1).text != "(":
		return false
	case start.text == "throw" || start.text == "return" || start.text == "goto" || start.text == "break" || start.text == ".":
		return false
	case last.kind == punctuation && strings.Contains("*&<=;+-|^/%", last.text) && m.code.at(end-2).text != last.text:
		return false
	}
	return end-first > 2 && (start.text != "{" || m.code.at(end-2).text != ";") || start.kind != punctuation || last.kind != punctuation
}

// isLoopMacro reports whether a name and arguments at i head a statement, as `for_each(x, list) {` does.
func (m *masker) isLoopMacro(i int) bool {
	if m.code.at(i).kind != identifier || m.code.at(i+1).text != "(" {
		return false
	}
	next := m.code.at(m.afterCall(i))
	return next.text == "{" || next.opensLine && (next.isWord() || next.text == "(" || next.text == "*" || next.text == "}" && m.code.at(m.afterCall(i)+1).text != ";") ||
		roleOf(next) == control && next.text != "and" && next.text != "or"
}

// maskOddity rewrites the form at i if it is one that the grammars lack.
func (m *masker) maskOddity(i int) {
	t, next := m.code[i], m.code.at(i+1)
	switch {
	case t.kind == quoted && t.text[len(t.text)-1] == '"' && m.code.at(i-1).text != "extern" && m.code.at(i-1).text != "operator":
		m.maskStringMacros(i)
	case t.text == "goto" && next.text == "*":
		m.blank(i, i+1)
	case t.text == "." && next.text == "." && !m.cpp && m.code.at(i-1).text != "," && m.code.at(i-1).text != "." && m.code.at(i+3).text != ")":
		m.replace(i, min(i+3, len(m.code)), "+") // A range of cases or of indexes.
	case t.kind == identifier && strings.HasPrefix(t.text, "__") && (next.text == "=" || next.text == ";") && m.endsDeclarator(i-1):
		m.loosen(i, i+1)
	case !m.cpp:
	case (t.text == "->" || t.text == ".") && next.text == "*" && m.code.at(i-1).text != "operator":
		// A call through a pointer to a member is one of that pointer.
		m.blank(i+1, i+2)
		m.replace(i, i+1, ",")
	case t.text == "::" && next.text == "*" && m.code.at(i-1).kind == identifier:
		m.loosen(i-1, i+1)
	case t.text == "delete" && next.text == "[" && m.code.at(i-1).text != "operator":
		m.blank(i+1, m.after(i+1))
	case t.text == "new" && next.text == "const":
		m.blank(i+1, i+2)
	case t.text == "*" && next.text == "[":
		m.blank(i, i+1)
	}
}

// endsDeclarator reports whether the token at i ends `a[1]` or `} a`, after which only an annotation can be a name.
func (m *masker) endsDeclarator(i int) bool {
	return m.code.at(i).text == "]" || m.code.at(i).kind == identifier && m.code.at(i-1).text == "}" && !m.code[i].opensLine
}

// maskStringMacros hides the macros that are joined to the string at i.
func (m *masker) maskStringMacros(i int) {
	for before := i - 1; m.code.at(before).kind == identifier; before-- {
		m.loosen(before, before+1)
	}
	for i++; m.code.at(i).kind == identifier; i = m.afterCall(i) {
		m.loosen(i, m.afterCall(i))
	}
}
