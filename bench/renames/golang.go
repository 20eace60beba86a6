package main

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// goProject type-checks a module and its tests in process. A package is checked
// again only if its files or those below it differ from an earlier check.
type goProject struct {
	root      string
	positions *token.FileSet
	// latest holds the results of the running check by package, and all those of every check by digest.
	latest map[string]*checked
	all    map[[sha256.Size]byte]*checked
}

type checked struct {
	digest   [sha256.Size]byte
	types    *types.Package
	problems []string
}

func goChecker(root string) (checker, error) {
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps
	roots, err := packages.Load(&packages.Config{Mode: mode, Dir: root, Tests: true}, "./...")
	if err != nil {
		return nil, err
	}
	// A test's generated main names the test functions as they were.
	roots = slices.DeleteFunc(roots, func(p *packages.Package) bool { return strings.HasSuffix(p.ID, ".test") })
	g := &goProject{root: root + string(filepath.Separator), positions: token.NewFileSet(), all: map[[sha256.Size]byte]*checked{}}
	return func() (problems []string, err error) {
		g.latest = map[string]*checked{}
		for p := range packages.Postorder(roots) {
			if g.latest[p.ID], err = g.check(p); err != nil {
				return nil, err
			}
			problems = append(problems, g.latest[p.ID].problems...)
		}
		return problems, nil
	}, nil
}

func (g *goProject) check(p *packages.Package) (*checked, error) {
	if p.PkgPath == "unsafe" {
		return &checked{types: types.Unsafe}, nil
	}
	own := len(p.GoFiles) > 0 && strings.HasPrefix(p.GoFiles[0], g.root)
	digest, err := g.digest(p, own)
	if err != nil || g.all[digest] != nil {
		return g.all[digest], err
	}
	result := &checked{digest: digest}
	report := func(at token.Pos, problem string) {
		if place := g.positions.Position(at); own {
			result.problems = append(result.problems, fmt.Sprintf("%s:%d %s", strings.TrimPrefix(place.Filename, g.root), place.Line, problem))
		}
	}
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(g.positions, name, nil, parser.SkipObjectResolution)
		if files = append(files, file); err != nil {
			report(file.FileStart, err.Error())
		}
	}
	config := types.Config{
		IgnoreFuncBodies: !own, FakeImportC: true,
		Importer: importerFunc(func(path string) *types.Package { return g.latest[p.Imports[path].ID].types }),
		Error: func(err error) {
			if problem, ok := err.(types.Error); ok { //nolint:errorlint // go/types gives no other.
				report(problem.Pos, problem.Msg)
			}
		},
	}
	// Every error has gone to config.Error.
	result.types, _ = config.Check(p.PkgPath, g.positions, files, nil)
	g.all[digest] = result
	return result, nil
}

func (g *goProject) digest(p *packages.Package, own bool) (digest [sha256.Size]byte, err error) {
	parts := []string{p.ID}
	for _, imported := range p.Imports {
		parts = append(parts, string(g.latest[imported.ID].digest[:]))
	}
	for i := 0; own && i < len(p.GoFiles) && err == nil; i++ {
		var source []byte
		source, err = os.ReadFile(p.GoFiles[i])
		parts = append(parts, string(source))
	}
	slices.Sort(parts)
	return sha256.Sum256([]byte(strings.Join(parts, "\x00"))), err
}

type importerFunc func(path string) *types.Package

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path), nil }
