package cfamily

import (
	"slices"
	"sort"
	"strings"
)

// conjunction joins the terms of a Condition.
const conjunction = " && "

// maxCondition bounds a Condition's text, which nesting would make quadratic.
const maxCondition = 400

// region is the stretch of a file, from pos to the next region, under one condition.
type region struct {
	pos       uint32
	condition string
	inactive  bool
}

// branch is one arm of an #if. first indexes its first token of code.
type branch struct {
	first  int
	active bool
	// never is `#if 0`, which often holds no code at all.
	never bool
}

// conditional is an #if whose #endif is still to come.
type conditional struct {
	outer region
	// failed is the condition under which no earlier branch was taken.
	failed   string
	taken    bool
	branches []branch
}

// preprocessed is a file's tokens, sorted by what they are for.
type preprocessed struct {
	// code is what the grammar will read.
	code tokens
	// directives each begin with the word after the `#`.
	directives []tokens
	// loose runs are kept from the grammar, but the names in them are uses.
	loose   []tokens
	regions []region

	// lastInclude is the offset of the last #include among the directives.
	lastInclude uint32

	open []conditional
	// defined lacks the lines in unapplied until a test needs it. A table of a hundred thousand macros has no test.
	defined   environment
	unapplied []tokens
	guards    map[string]bool
	// spare is storage for the tokens of directives.
	spare tokens
	// silenced counts the open `#if 0` branches.
	silenced int
}

// preprocess reuses the storage of all.
func preprocess(all tokens, whole region, cpp bool) *preprocessed {
	p := &preprocessed{code: all[:0], regions: []region{whole}, defined: environment{"__cplusplus": 0}, guards: map[string]bool{}}
	if cpp {
		p.defined["__cplusplus"] = 201703
	}
	for i := 0; i < len(all); {
		if all[i].text != "#" || !all[i].opensLine {
			if p.silenced == 0 {
				p.code = append(p.code, all[i])
			}
			i++
			continue
		}
		end := i + 1
		for !all.at(end).opensLine {
			end++
		}
		if end > i+1 {
			p.directive(p.keep(all[i+1:end]), all[end:])
		}
		i = end
	}
	return p
}

// keep copies a line out of the storage that the code is overwriting.
func (p *preprocessed) keep(line tokens) tokens {
	const minSpare, maxSpare = 64, 4096
	if len(p.spare) < len(line) {
		p.spare = make(tokens, max(len(line), min(minSpare+4*len(p.directives), maxSpare)))
	}
	kept := p.spare[:len(line):len(line)]
	p.spare = p.spare[copy(kept, line):]
	return kept
}

// environment returns the macros that the file has set so far.
func (p *preprocessed) environment() environment {
	for _, line := range p.unapplied {
		p.defined.apply(line)
	}
	p.unapplied = p.unapplied[:0]
	return p.defined
}

func (p *preprocessed) directive(line, following tokens) {
	switch line[0].text {
	case "if", "ifdef", "ifndef":
		outer := p.regions[len(p.regions)-1]
		p.open = append(p.open, conditional{outer: outer, failed: outer.condition})
		if p.isGuard(line, following) {
			p.open[0].branches, p.open[0].taken = []branch{{active: true}}, true
			p.environment()[following[2].text], p.guards[following[2].text] = includeGuard, true
			return
		}
		p.startBranch(line)
	case "elif", "elifdef", "elifndef", "else":
		if len(p.open) > 0 {
			p.endBranch()
			p.startBranch(line)
		}
	case "endif":
		if len(p.open) > 0 {
			p.endBranch()
			p.endConditional(line[0].pos)
		}
	case "define", "undef", "include", "include_next", "import":
		if name := line.at(1).text; p.silenced > 0 || line[0].text == "define" && p.guards[name] && p.environment()[name] == includeGuard {
			return
		}
		if p.regions[len(p.regions)-1].inactive == p.regions[0].inactive {
			p.unapplied = append(p.unapplied, line)
		}
		if line[0].text == "include" {
			p.lastInclude = line[0].pos
		}
		p.directives = append(p.directives, line)
	}
}

// isGuard reports whether line is the `#ifndef X` of an include guard.
func (p *preprocessed) isGuard(line, following tokens) bool {
	if len(p.open) > 1 || len(p.code) > 0 || following.at(0).text != "#" || following.at(1).text != "define" {
		return false
	}
	name := following.at(2).text
	bare := following.at(3).opensLine || following.at(3).text == "1" && strings.Contains(name, "_H")
	return name != "" && bare && term(line) == "!defined("+name+")"
}

func (p *preprocessed) startBranch(line tokens) {
	c := &p.open[len(p.open)-1]
	own := term(line)
	arm := branch{first: len(p.code), active: !c.taken && p.environment().holds(line), never: own == "0"}
	p.regions = append(p.regions, region{line[0].pos, conjoin(c.failed, own), c.outer.inactive || !arm.active})
	if arm.never {
		p.silenced++
	} else {
		c.failed = conjoin(c.failed, negate(own))
	}
	c.taken, c.branches = c.taken || arm.active, append(c.branches, arm)
	if p.silenced == 0 {
		p.directives = append(p.directives, line)
	}
}

func (p *preprocessed) endBranch() {
	if branches := p.open[len(p.open)-1].branches; branches[len(branches)-1].never {
		p.silenced--
	}
}

// endConditional keeps all branches if they can be read one after another, else only one.
func (p *preprocessed) endConditional(pos uint32) {
	c := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	p.regions = append(p.regions, region{pos, c.outer.condition, c.outer.inactive})
	if len(c.branches) == 1 && c.branches[0].active {
		return
	}
	bodies := make([]tokens, len(c.branches))
	for i, end := len(bodies)-1, len(p.code); i >= 0; i-- {
		bodies[i], end = p.code[c.branches[i].first:end], c.branches[i].first
	}
	if readInTurn(bodies) {
		return
	}
	chosen := slices.IndexFunc(c.branches, func(arm branch) bool { return arm.active })
	if chosen < 0 && len(bodies) > 1 {
		chosen = 0
	}
	var kept tokens
	for i, body := range bodies {
		if i == chosen {
			kept = body
		} else if len(body) > 0 {
			p.loose = append(p.loose, slices.Clone(body))
		}
	}
	p.code = append(p.code[:c.branches[0].first], kept...)
}

// readInTurn reports whether branches are each whole, and not alternatives for one part of a statement.
func readInTurn(bodies []tokens) bool {
	unfinished, elses := 0, 0
	for _, body := range bodies {
		depth := 0
		for _, t := range body {
			switch t.text {
			case "{", "(":
				depth++
			case "}", ")":
				depth--
			}
		}
		if depth != 0 {
			return false
		}
		if len(body) > 0 && !strings.Contains(";},:", body[len(body)-1].text) && !slices.ContainsFunc(body, endsStatement) {
			unfinished++
		}
		if body.at(0).text == "else" || body.at(0).text == "{" && len(bodies) == 2 {
			elses++
		}
	}
	return unfinished < 2 && elses < 2
}

func endsStatement(t token) bool { return t.text == ";" || t.text == "}" }

// regionAt returns the region that holds an offset.
func (p *preprocessed) regionAt(pos uint32) region {
	return p.regions[sort.Search(len(p.regions), func(i int) bool { return p.regions[i].pos > pos })-1]
}

// term spells a directive's test in one way, whatever form and spacing it was written in.
func term(line tokens) string {
	switch line[0].text {
	case "else":
		return ""
	case "ifdef", "elifdef":
		return "defined(" + line.at(1).text + ")"
	case "ifndef", "elifndef":
		return "!defined(" + line.at(1).text + ")"
	}
	var text strings.Builder
	for i := 1; i < len(line); i++ {
		if line[i-1].text == "defined" && line[i].isWord() {
			text.WriteString("(" + line[i].text + ")")
		} else {
			text.WriteString(line[i].text)
		}
	}
	if strings.ContainsAny(text.String(), "|&<>=") {
		return "(" + text.String() + ")"
	}
	return text.String()
}

func negate(term string) string {
	if positive, ok := strings.CutPrefix(term, "!"); ok || term == "" {
		return positive
	}
	return "!" + term
}

func conjoin(outer, term string) string {
	switch {
	case outer == "":
		return term
	case term == "" || len(outer) > maxCondition:
		return outer
	}
	return outer + conjunction + term
}
