package main

import (
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"strata/internal/e2e"
)

func convertWith(t *testing.T, input string) (e2e.Result, string) {
	t.Helper()
	folder := e2e.Repo(t, map[string]string{"in.json": input})
	out := filepath.Join(folder, "out.json")
	return e2e.Run(t, exec.Command(e2e.Bin(t, "extract-imports"), filepath.Join(folder, "in.json"), out)), out
}

func TestTheCompatibleCommandLine(t *testing.T) {
	root := e2e.Repo(t, map[string]string{
		"src/a.ts": "import './b';\nimport './data.json';\nimport './unlisted';\n", "src/b.ts": "", "src/data.json": "{}",
		"src/unlisted.ts": "", "k8s/c.ts": "import '../src/b';\n",
	})
	input := `{"projectRoot": ` + strconv.Quote(root) + `, "files": [
		{"path": "src\\b.ts", "language": "typescript", "fileCategory": "code"},
		{"path": "src/a.ts", "language": "typescript", "fileCategory": "code"},
		{"path": "src/data.json", "language": "json", "fileCategory": "config"},
		{"path": "k8s/c.ts", "language": "typescript", "fileCategory": "infra"},
		{"path": "../outside.ts", "language": "typescript", "fileCategory": "code"}]}`
	e2e.ValidateJSON(t, "import-map-input.schema.json", []byte(input))
	result, out := convertWith(t, "\uFEFF"+input)
	got := e2e.Read(t, out)
	e2e.ValidateJSON(t, "import-map.schema.json", []byte(got))
	const want = `{"scriptCompleted":true,"stats":{"filesScanned":5,"filesWithImports":1,"totalEdges":2},` +
		`"importMap":{"src/b.ts":[],"src/a.ts":["src/b.ts","src/data.json"],"src/data.json":[],"k8s/c.ts":[],"../outside.ts":[]}}`
	if strings.Join(strings.Fields(got), "") != want {
		t.Errorf("got %s", got)
	}
	if !strings.HasPrefix(result.Stderr, "Warning: extract-import-map: import resolution failed for ../outside.ts (read error: ") ||
		!strings.HasSuffix(result.Stderr, "extract-import-map: filesScanned=5 filesWithImports=1 totalEdges=2\n") {
		t.Errorf("got stderr %q", result.Stderr)
	}
}

func TestBadCompatibleInputExitsWithOne(t *testing.T) {
	for input, want := range map[string]string{"{": "is not valid input", `{"files": []}`: "Invalid input: must contain projectRoot and files array"} {
		if result, _ := convertWith(t, input); result.Code != 1 || !strings.Contains(result.Stderr, want) {
			t.Errorf("%s: got %+v", input, result)
		}
	}
}
