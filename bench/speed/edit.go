package main

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
)

const (
	repeatedCall = iota
	newCall
	newFunction
)

var editKinds = [...]string{repeatedCall: "a repeated call", newCall: "a new local and call", newFunction: "a new function"}

// edit is the new text of a file in which one function has changed or is new.
type edit struct {
	path string
	text []byte
}

var (
	// callStatement matches a line that is one whole call, after a line that is another.
	callStatement = regexp.MustCompile(`(?m)^[\t ]+[a-z][\w.]*\([^()\n]*\);?\n(([\t ]+)[a-z][\w.]*\([^()\n]*\);?\n)`)
	// ownCall matches a statement that calls, without arguments, what is likely to be the file's own function.
	ownCall = regexp.MustCompile(`(?m)^[\t ]+((?:self\.)?([a-z_]\w{5,})\(\);?\n)`)

	localVariables = map[string]string{"go": "edited := 1\n", "java": "int edited = 1;\n", "python": "edited = 1\n"}
	functions      = map[string]string{
		"go": "\nfunc added(x int) int { return x }\n", "java": "    static int added(int x) { return x; }\n", "python": "\n\ndef added(x):\n    return x\n",
	}
)

// nearby is the number of bytes around an edit that stand in for its function.
const nearby = 1000

// planEdits spreads the edits over the project, each in a file of its own.
func (b *bench) planEdits(p *project) (edits [len(editKinds)][]edit) {
	next, total := 0, len(editKinds)*b.runs
	for i := 0; i < total && b.err == nil; i++ {
		kind := i % len(editKinds)
		var text []byte
		for next = max(next, len(p.sources)*i/(total+1)); text == nil; next++ {
			if next == len(p.sources) {
				b.check(fmt.Errorf("found no place for %s", editKinds[kind]))
				return edits
			}
			switch source := p.sources[next]; {
			case localVariables[source.Language] == "":
			case kind == repeatedCall:
				text = repeatCall(b.read(p.root, source.Path))
			case kind == newCall:
				text = addCall(b.read(p.root, source.Path), localVariables[source.Language])
			default:
				text = addFunction(b.read(p.root, source.Path), source.Language)
			}
		}
		edits[kind] = append(edits[kind], edit{p.sources[next-1].Path, text})
	}
	return edits
}

// repeatCall returns nil if the text has no call to repeat.
func repeatCall(text []byte) []byte {
	if match := callStatement.FindSubmatchIndex(text); match != nil {
		return slices.Concat(text[:match[3]], text[match[2]:])
	}
	return nil
}

// addFunction puts one at the end of a file, or in Java of its last class. Like the other edits, it returns nil for a file without calls.
func addFunction(text []byte, language string) []byte {
	if !callStatement.Match(text) {
		return nil
	}
	at := len(text)
	if language == "java" {
		at = max(bytes.LastIndexByte(text, '}'), 0)
	}
	return slices.Concat(text[:at], []byte(functions[language]), text[at:])
}

// addCall declares a local variable in a function, and calls there one that it did not call before. It returns nil if it cannot.
func addCall(text []byte, local string) []byte {
	calls := ownCall.FindAllSubmatch(text, -1)
	for _, place := range callStatement.FindAllSubmatchIndex(text, -1) {
		at, indent := place[3], text[place[4]:place[5]]
		around := text[max(at-nearby, 0):min(at+nearby, len(text))]
		for _, call := range calls {
			if !bytes.Contains(around, call[2]) {
				return slices.Concat(text[:at], indent, []byte(local), indent, call[1], text[at:])
			}
		}
	}
	return nil
}
