package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// rustLibrary is where Debian's rust-web-src puts the standard library.
const rustLibrary = "/usr/lib/rustlib/src/rust/library"

var suffixes = map[string][]string{"python": {".py"}, "rust": {".rs"}, "c": {".c", ".h"}, "cpp": {".cc", ".cpp", ".c", ".h"}}

func startServerFor(language, root string) (*languageServer, error) {
	switch language {
	case "python":
		return startPyright(root)
	case "rust":
		return startRustAnalyzer(root)
	}
	flags := []string{"-x" + strings.Replace(language, "pp", "++", 1), "-I" + root, "-I" + root + "/include", "-I" + root + "/src", "-DLEVELDB_PLATFORM_POSIX"}
	return startServer(root, object{"fallbackFlags": flags}, "clangd", "--background-index=false")
}

func startPyright(root string) (*languageServer, error) {
	executable, err := filepath.Abs("bench/oracles/node_modules/.bin/pyright-langserver")
	if err != nil {
		return nil, err
	}
	s, err := startServer(root, object{}, executable, "--stdio")
	if err == nil {
		s.tell("workspace/didChangeConfiguration", object{"settings": object{"python": object{"analysis": object{"typeCheckingMode": "off"}}}})
	}
	return s, err
}

// startRustAnalyzer describes the crate itself, so that Cargo fetches nothing.
func startRustAnalyzer(root string) (*languageServer, error) {
	var manifest struct {
		Package  struct{ Edition string }
		Features map[string][]string
	}
	if _, err := toml.DecodeFile(filepath.Join(root, "Cargo.toml"), &manifest); err != nil {
		return nil, err
	}
	conditions := []string{"test", "unix"}
	for queue := []string{"default"}; len(queue) > 0; queue = queue[1:] {
		if condition := fmt.Sprintf("feature=%q", queue[0]); !slices.Contains(conditions, condition) {
			conditions, queue = append(conditions, condition), append(queue, manifest.Features[queue[0]]...)
		}
	}
	crates, below := []object{}, []object{}
	for i, name := range []string{"core", "alloc", "std"} {
		crates = append(crates, object{
			"display_name": name, "root_module": filepath.Join(rustLibrary, name, "src/lib.rs"),
			"edition": "2024", "deps": slices.Clone(below), "is_workspace_member": false,
		})
		below = append(below, object{"crate": i, "name": name})
	}
	crates = append(crates, object{"root_module": filepath.Join(root, "src/lib.rs"), "edition": manifest.Package.Edition, "deps": below, "cfg": conditions})
	// The one on PATH may be rustup's stand-in.
	s, err := startServer(root, object{"linkedProjects": []object{{"crates": crates}}, "checkOnSave": false}, "/usr/bin/rust-analyzer")
	var status struct{ Quiescent bool }
	for err == nil && s.err == nil && !status.Quiescent {
		if m := s.receive(); m.Method == "experimental/serverStatus" {
			s.fail(json.Unmarshal(m.Params, &status))
		}
	}
	return s, err
}
