package cfamily

import "slices"

// specifiers is the start of a declaration, up to its parameters or initialiser.
// It has room for one type and one name, so any further names are macros.
type specifiers struct {
	names []candidate
	end   int
	// typed is set if keywords gave the type, and nameless if the declared name comes later.
	typed, nameless bool
	// startsAnew is set if the names are followed by the start of another declaration.
	startsAnew bool
	// opens is set if the run ends with the name of a type that is being defined.
	opens *context
}

// candidate is a name in a run of specifiers.
type candidate struct{ first, end, likeness int }

func (s *specifiers) allowed() int { return 2 - int(truth(s.typed)+truth(s.nameless)) }

func (m *masker) specifiers(i int, inside context) specifiers {
	var run specifiers
	for more := true; more && run.opens == nil; {
		t := m.code.at(i)
		switch r := roleOf(t); {
		case r == qualifier || (t.text == "*" || t.text == "&") && (run.typed || len(run.names) > 0):
			run.typed = run.typed || t.text == "explicit"
			i++
		case t.kind == quoted && m.code.at(i-1).text == "extern" && m.code.at(i+1).text != "{":
			i++
		case r == primitive:
			run.typed = true
			i++
		case r == tag:
			run.typed = true
			i = m.taggedName(i, &run)
		case t.kind == identifier:
			i, more = m.specifierName(i, &run, inside)
		default:
			more = false
		}
	}
	run.end = i
	switch stop := m.code.at(i); stop.text {
	case "(":
		run.nameless = m.code.at(i+1).text == "*" || m.code.at(m.after(i)).text == "(" && m.after(i) == i+3
	case "~":
		run.typed, run.nameless = true, true
	case "operator":
		run.nameless = true
	case "", "}", "using", "public", "protected", "private", "static_assert":
		run.startsAnew = !run.typed && inside.declarations
	}
	return run
}

// specifierName reads the name at i. It returns what follows, and whether the run goes on.
func (m *masker) specifierName(i int, run *specifiers, inside context) (int, bool) {
	name := candidate{first: i, end: m.afterName(i)}
	if name.end == i+1 {
		name.likeness = macroLikeness(m.code[i].text)
	}
	if m.code.at(name.end).text == "(" && m.code.at(name.end+1).text != "*" {
		end := m.after(name.end)
		next, isFirst := m.code.at(end), len(run.names) == 0 && !run.typed
		switch {
		case isFirst && inside.declarations && name.likeness != plainName && m.isResultMacro(i):
			m.loosen(i, i+1)
			m.blank(i+1, i+2)
			m.blank(end-1, end)
			run.typed = true
			return end, true
		case next.isWord() && name.likeness != plainName && (isFirst || m.declaresAfter(end)):
			name.end, name.likeness = end, tellingName
		case isFirst && m.code[i].text != inside.class && (next.kind == identifier && !looksLikeMacro(next) || next.text == "*" && inside.declarations):
			// A macro that makes a type, such as `Array(int) numbers`.
			m.keepLoose(name.end, end)
			m.blank(name.end, end)
			name.end = end
		case name.likeness != plainName && len(run.names) >= run.allowed() && m.isSuffix(i, run.names[len(run.names)-1]):
			name.end = end
		default:
			name.likeness = -1
			if m.code[i].text == inside.class {
				run.typed = true
			}
			run.names = append(run.names, name)
			return name.end, false
		}
	}
	run.names = append(run.names, name)
	return name.end, true
}

// isSuffix reports whether the macro at i annotates the name before it, as in `int n GUARDED_BY(m);`.
func (m *masker) isSuffix(i int, before candidate) bool {
	end := m.afterCall(i)
	return before.end == i && before.likeness == plainName && m.code.at(end).text != "{" &&
		!slices.ContainsFunc(m.code[i+1:end], func(t token) bool { return t.text == "*" || roleOf(t) == primitive })
}

// declaresAfter reports whether a type or a function's name follows at i, and not a suffix.
func (m *masker) declaresAfter(i int) bool {
	t := m.code.at(i)
	r := roleOf(t)
	return r == primitive || r == tag || t.kind == identifier && !looksLikeMacro(t) && t.text != "override" && t.text != "final"
}

// taggedName reads `struct X`, and masks the macros in `class API X {`.
func (m *masker) taggedName(i int, run *specifiers) int {
	isEnum := m.code[i].text == "enum"
	if isEnum && roleOf(m.code.at(i+1)) == tag {
		i++
	}
	name := i + 1
	for looksLikeMacro(m.code.at(name)) && m.code.at(m.afterCall(name)).kind == identifier && m.code[m.afterCall(name)].text != "final" {
		name = m.afterCall(name)
	}
	end := name
	if m.code.at(name).kind == identifier {
		end = m.afterName(name)
	}
	next := m.code.at(end)
	if next.text == "final" || looksLikeMacro(next) && slices.Contains([]string{"{", ":"}, m.code.at(end+1).text) {
		if next.text != "final" {
			m.loosen(end, end+1)
		}
		next = m.code.at(end + 1)
	}
	switch {
	case next.text == "{" || next.text == ":":
		run.opens = &context{declarations: !isEnum, isClass: !isEnum, isEnum: isEnum, class: m.lastName(name, end)}
	case next.text != ";" || m.code[i].text != "class":
		return m.afterName(i + 1)
	}
	m.loosen(i+1, name)
	return end
}

// lastName returns the unqualified name in a run such as `a::b<c>`.
func (m *masker) lastName(first, end int) string {
	name := ""
	for i := first; i < end; i = m.afterAngles(i+1) + 1 {
		name = m.code[i].text
	}
	return name
}

// dropSurplus masks the likeliest macros until allowed names are left. Only
// with force does it mask a name that looks like no macro.
func (m *masker) dropSurplus(run specifiers, allowed int, force bool) {
	const maxNames = 16
	for names := run.names; len(names) > allowed && len(names) < maxNames; {
		likeliest := 0
		for i, name := range names {
			if name.likeness > names[likeliest].likeness {
				likeliest = i
			}
		}
		name := names[likeliest]
		if name.likeness < plainName || name.likeness == plainName && (!force || name.end > name.first+1) {
			return
		}
		m.loosen(name.first, name.end)
		names = slices.Delete(names, likeliest, likeliest+1)
	}
}
