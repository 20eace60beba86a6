package main

import (
	"errors"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// goProject type-checks one module from source. Its dependencies are absent,
// so calls through them stay unknown.
type goProject struct {
	root, module string
	positions    *token.FileSet
	standard     types.Importer
	checked      map[string]*types.Package
	info         types.Info
	files        []*ast.File
}

func askGoTypes(_, root string) (*answerKey, error) {
	manifest, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return nil, err
	}
	build.Default.CgoEnabled = false
	p := &goProject{root: root, module: modfile.ModulePath(manifest), positions: token.NewFileSet(), checked: map[string]*types.Package{}}
	p.standard, p.info.Uses = importer.ForCompiler(p.positions, "gc", nil), map[*ast.Ident]types.Object{}
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			// A folder without Go files is no package.
			_, _ = p.Import(p.module + filepath.ToSlash(path[len(root):]))
		}
		return err
	})
	key := &answerKey{}
	for _, file := range p.files {
		for node := range ast.Preorder(file) {
			p.note(node, key)
		}
	}
	return key, err
}

// Import implements types.Importer.
func (p *goProject) Import(path string) (*types.Package, error) {
	folder, inModule := strings.CutPrefix(path+"/", p.module+"/")
	switch host, _, _ := strings.Cut(path, "/"); {
	case p.checked[path] != nil:
		return p.checked[path], nil
	case !inModule && strings.Contains(host, "."):
		return nil, errors.New("dependencies are not fetched")
	case !inModule:
		return p.standard.Import(path)
	}
	listing, err := build.ImportDir(filepath.Join(p.root, folder), 0)
	if err != nil {
		return nil, err
	}
	first := len(p.files)
	for _, name := range listing.GoFiles {
		file, err := parser.ParseFile(p.positions, filepath.Join(listing.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		p.files = append(p.files, file)
	}
	p.checked[path], _ = (&types.Config{Importer: p, Error: func(error) {}}).Check(path, p.positions, p.files[first:], &p.info)
	return p.checked[path], nil
}

func (p *goProject) note(node ast.Node, key *answerKey) {
	switch n := node.(type) {
	case *ast.FuncDecl:
		key.Definitions = append(key.Definitions, p.fact(n.Name, int(n.Name.Pos())))
	case *ast.InterfaceType:
		for _, method := range n.Methods.List {
			for _, name := range method.Names {
				key.Definitions = append(key.Definitions, p.fact(name, int(name.Pos())))
			}
		}
	case *ast.CallExpr:
		if name := calledName(n.Fun); name != nil {
			key.Calls = append(key.Calls, p.fact(name, p.target(name)))
		}
	}
}

func (p *goProject) target(name *ast.Ident) int {
	switch object := p.info.Uses[name].(type) {
	case *types.Func:
		if declared := object.Origin(); declared.Pkg() != nil && p.checked[declared.Pkg().Path()] != nil {
			return int(declared.Pos())
		}
		return inLibrary
	case *types.Builtin:
		return inLibrary
	}
	return unknown
}

func (p *goProject) fact(name *ast.Ident, function int) fact {
	at := p.positions.PositionFor(name.Pos(), false)
	return fact{filepath.ToSlash(at.Filename[len(p.root)+1:]), at.Line, name.Name, function}
}

func calledName(callee ast.Expr) *ast.Ident {
	for {
		switch e := callee.(type) {
		case *ast.ParenExpr:
			callee = e.X
		case *ast.IndexExpr:
			callee = e.X
		case *ast.IndexListExpr:
			callee = e.X
		case *ast.SelectorExpr:
			return e.Sel
		default:
			name, _ := callee.(*ast.Ident)
			return name
		}
	}
}
