package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"strata/bench/corpus"
)

// Values of the protocol's SymbolKind.
var (
	functionKinds = []int{6, 9, 12}
	classKinds    = []int{5, 23}
)

var (
	commentOrString = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|r#".*?"#|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'`)
	nameThenParen   = regexp.MustCompile(`\b([A-Za-z_]\w*)(?:::<[^()\n]*>)?\(`)
)

// pythonCalls prints the line, the end column and the name of each call, as Python itself parses them.
const pythonCalls = `import ast, json, sys
callees = [n.func for n in ast.walk(ast.parse(open(sys.argv[1], "rb").read())) if isinstance(n, ast.Call)]
named = [(c, getattr(c, "attr", getattr(c, "id", ""))) for c in callees]
print(json.dumps([{"line": c.end_lineno - 1, "character": c.end_col_offset - len(n), "name": n} for c, n in named if n]))`

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type place struct {
	file string
	position
}

type namedPosition struct {
	position
	Name string
}

type symbol struct {
	Name           string
	Kind           int
	SelectionRange struct{ Start position }
	Children       []symbol
}

// lspOracle asks a language server for the definition of every name that is called.
type lspOracle struct {
	*languageServer
	root, language string
	key            answerKey
	functionAt     map[place]int
	// byIdentity joins a prototype to its definition, by clang's own id for both.
	byIdentity map[string]int
}

func askLanguageServer(language, root string) (*answerKey, error) {
	var files []string
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && slices.Contains(suffixes[language], filepath.Ext(path)) {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	server, err := startServerFor(language, root)
	if err != nil {
		return nil, err
	}
	o := &lspOracle{languageServer: server, root: root, language: language, functionAt: map[place]int{}, byIdentity: map[string]int{}}
	texts := map[string]string{}
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(root, file))
		o.fail(err)
		texts[file] = string(text)
		o.tell("textDocument/didOpen", object{"textDocument": object{"uri": o.uri(file), "languageId": language, "version": 1, "text": texts[file]}})
		var symbols []symbol
		o.ask("textDocument/documentSymbol", object{"textDocument": object{"uri": o.uri(file)}}, &symbols)
		o.define(file, symbols, unknown)
	}
	for _, file := range files {
		for _, site := range o.callSites(file, texts[file]) {
			if _, isDefinition := o.functionAt[place{file, site.position}]; !isDefinition {
				o.key.Calls = append(o.key.Calls, fact{file, site.Line + 1, site.Name, o.target(place{file, site.position}, site.Name)})
			}
		}
	}
	return &o.key, o.stop()
}

func (o *lspOracle) uri(file string) string { return "file://" + o.root + "/" + file }

func (o *lspOracle) at(p place) object {
	return object{"textDocument": object{"uri": o.uri(p.file)}, "position": p.position}
}

func (o *lspOracle) isClang() bool { return o.language == "c" || o.language == "cpp" }

func (o *lspOracle) identity(p place) string {
	var found []struct{ USR string }
	if o.ask("textDocument/symbolInfo", o.at(p), &found); len(found) != 1 {
		return ""
	}
	return found[0].USR
}

func (o *lspOracle) define(file string, symbols []symbol, enclosing int) {
	for _, s := range symbols {
		function, where := unknown, place{file, s.SelectionRange.Start}
		name := s.Name[strings.LastIndexByte(s.Name, ':')+1:]
		if slices.Contains(functionKinds, s.Kind) || o.language == "python" && slices.Contains(classKinds, s.Kind) {
			if function = len(o.key.Definitions); name == "__init__" && enclosing != unknown {
				function = enclosing
			} else if o.isClang() {
				function = o.shared(o.identity(where), function)
			}
			o.functionAt[where] = function
			o.key.Definitions = append(o.key.Definitions, fact{file, where.Line + 1, name, function})
		}
		o.define(file, s.Children, function)
	}
}

func (o *lspOracle) shared(identity string, function int) int {
	if earlier, known := o.byIdentity[identity]; known {
		return earlier
	} else if identity != "" {
		o.byIdentity[identity] = function
	}
	return function
}

func (o *lspOracle) callSites(file, text string) (sites []namedPosition) {
	if o.language == "python" {
		listed, err := corpus.Run(o.root, "python3", "-I", "-c", pythonCalls, file)
		o.fail(err)
		o.fail(json.Unmarshal(listed, &sites))
		return sites
	}
	code := commentOrString.ReplaceAllStringFunc(text, func(match string) string {
		lines := strings.Split(match, "\n")
		// Columns count UTF-16 code units.
		return strings.Repeat("\n", len(lines)-1) + strings.Repeat(" ", len(utf16.Encode([]rune(lines[len(lines)-1]))))
	})
	for number, line := range strings.Split(code, "\n") {
		for _, match := range nameThenParen.FindAllStringSubmatchIndex(line, -1) {
			sites = append(sites, namedPosition{position{number, match[2]}, line[match[2]:match[3]]})
		}
	}
	return sites
}

func (o *lspOracle) target(site place, name string) int {
	var definitions []struct {
		URI   string
		Range struct{ Start position }
	}
	o.ask("textDocument/definition", o.at(site), &definitions)
	var targets []int
	for _, d := range definitions {
		file, inProject := strings.CutPrefix(d.URI, o.uri(""))
		function, known := o.functionAt[place{file, d.Range.Start}]
		if !inProject {
			function = inLibrary
		} else if !known {
			function = unknown
		}
		targets = append(targets, function)
	}
	targets = slices.Compact(targets)
	if o.isClang() && !slices.Equal(targets, []int{inLibrary}) {
		// clangd guesses at names in code that is compiled out, but gives those no id.
		if function, known := o.byIdentity[o.identity(site)]; known && o.key.Definitions[function].Name == name {
			return function
		}
		return unknown
	}
	if len(targets) != 1 {
		return unknown
	}
	return targets[0]
}
