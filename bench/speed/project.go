package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/golang"
	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/python"

	"strata/bench/corpus"
	"strata/internal/graph"
	"strata/pipeline/artifact"
	pb "strata/proto"
)

// project is the part of a corpus that Strata's scanner keeps, so that both sides get the same files.
type project struct {
	root      string
	files     []string
	sources   []graph.SourceFile
	megabytes float64
}

// callStatement matches a line that is one whole call, after a line that is another.
var callStatement = regexp.MustCompile(`(?m)^[\t ]+[a-z][\w.]*\([^()\n]*\);?\n([\t ]+[a-z][\w.]*\([^()\n]*\);?\n)`)

func (b *bench) survey(root string) *project {
	p, out := &project{root: root}, filepath.Join(b.scratch, "survey")
	if b.err != nil {
		return p
	}
	_, err := corpus.Run(".", b.strata, "graph", root, "--out", out)
	var inventory pb.Inventory
	if !b.check(err) || !b.check(artifact.Read(filepath.Join(out, "inventory.pb.zst"), &inventory)) {
		return p
	}
	imports, err := graph.ReadImports(filepath.Join(out, "imports.pb.zst"))
	if !b.check(err) {
		return p
	}
	p.sources = imports.Files
	for _, file := range inventory.Files {
		p.files = append(p.files, file.Path)
		if _, isSource := slices.BinarySearchFunc(p.sources, file.Path, func(s graph.SourceFile, path string) int { return strings.Compare(s.Path, path) }); isSource {
			p.megabytes += float64(file.SizeBytes) / 1e6
		}
	}
	return p
}

func (b *bench) read(root, path string) []byte {
	data, err := os.ReadFile(filepath.Join(root, path))
	b.check(err)
	return data
}

func (b *bench) copyTo(p *project, root string) {
	b.check(os.MkdirAll(root, 0o755))
	for _, path := range p.files {
		to := filepath.Join(root, path)
		if !b.check(os.MkdirAll(filepath.Dir(to), 0o755)) || !b.check(os.WriteFile(to, b.read(p.root, path), 0o644)) {
			return
		}
	}
}

// edit repeats one call inside a function, in the first suitable file past the middle of the project.
func (b *bench) edit(p *project, root string) {
	for _, source := range p.sources[len(p.sources)/2:] {
		text := b.read(root, source.Path)
		if match := callStatement.FindSubmatchIndex(text); match != nil {
			b.check(os.WriteFile(filepath.Join(root, source.Path), slices.Concat(text[:match[3]], text[match[2]:]), 0o644))
			return
		}
	}
	b.check(errors.New("found no call to repeat"))
}

// bareParse times tree-sitter alone, on one core, over the files in the three languages of the corpora.
func (b *bench) bareParse(p *project) (total time.Duration) {
	grammars := map[string]*sitter.Language{"go": golang.GetLanguage(), "java": java.GetLanguage(), "python": python.GetLanguage()}
	parser := sitter.NewParser()
	defer parser.Close()
	for _, source := range p.sources {
		if grammars[source.Language] == nil || b.err != nil {
			continue
		}
		text, start := b.read(p.root, source.Path), time.Now()
		parser.SetLanguage(grammars[source.Language])
		if tree, err := parser.ParseCtx(context.Background(), nil, text); b.check(err) {
			tree.Close()
		}
		total += time.Since(start)
	}
	return total
}
