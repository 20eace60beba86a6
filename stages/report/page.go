package main

import (
	"embed"
	"encoding/base64"
	"encoding/json"
	"html"
	"io"
	"io/fs"
	"path"
	"strings"
)

//go:embed page/index.html page/*.css page/*.js
var pageFiles embed.FS

// writePage fills in page/index.html. Text from the repository reaches the file
// only as base64, but for the title, which is escaped.
func writePage(w io.Writer, title string, sections [][]byte) error {
	modules, err := importMap()
	if err != nil {
		return err
	}
	var style strings.Builder
	for _, name := range glob("page/*.css") {
		style.WriteString(read(name))
	}
	head, tail, _ := strings.Cut(read("page/index.html"), "{{sections}}\n")
	head = strings.NewReplacer("{{title}}", html.EscapeString(title), "/*{{style}}*/", style.String(), "{{modules}}", modules).Replace(head)
	for _, part := range append(append([][]byte{[]byte(head)}, sections...), []byte(tail)) {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// importMap lets the page's modules import one another from within one file, so
// that no bundler is needed. A module in a data: URL has no folder, which is why
// "./dom.js" has to become "dom.js".
func importMap() (string, error) {
	imports := map[string]string{}
	for _, name := range glob("page/*.js") {
		code := strings.ReplaceAll(read(name), ` from "./`, ` from "`) + "//# sourceURL=" + path.Base(name) + "\n"
		imports[path.Base(name)] = "data:text/javascript;charset=utf-8;base64," + base64.StdEncoding.EncodeToString([]byte(code))
	}
	text, err := json.Marshal(map[string]any{"imports": imports})
	return string(text), err
}

// The files are embedded and the patterns constant, so neither of these can fail.

func glob(pattern string) []string {
	names, _ := fs.Glob(pageFiles, pattern)
	return names
}

func read(name string) string {
	text, _ := pageFiles.ReadFile(name)
	return string(text)
}
