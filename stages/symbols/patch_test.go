package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"strata/internal/facts"
	"strata/internal/graph"
)

// source declares some functions, at positions and with docs that depend on the edition.
func source(path string, functions, edition int) *facts.File {
	b := facts.NewBuilder(path, "java", bytes.Repeat([]byte("x\n"), 2*functions+edition))
	for i := range functions {
		pos := uint32(2*i + edition)
		id := b.Declare(facts.Function, b.Intern(fmt.Sprint("f", i)), pos, facts.Span{Start: pos, End: pos + 1})
		b.Def(id).Doc = b.Doc(fmt.Sprint("Edition ", edition))
	}
	return b.Finish().Encode().File()
}

func TestAPatchGivesTheBytesOfAFullRun(t *testing.T) {
	random, folder := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	full, patchedPath := filepath.Join(folder, "full"), filepath.Join(folder, "patched")
	sizes := []int{5000, 1, 9000, 3000}
	var files []graph.SourceFile
	var sources []*facts.File
	for i, size := range sizes {
		files = append(files, graph.SourceFile{Path: fmt.Sprint(i, ".java"), Language: "java"})
		sources = append(sources, source(files[i].Path, size, 0))
	}
	writeFull := func() []byte {
		if err := facts.LoadAll(sources, parts); err != nil {
			t.Fatal(err)
		}
		if err := (&graph.Symbols{Files: files, Items: collect(sources, files)}).Write(full, codeHashesOf(sources)...); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(full)
		return data
	}
	writeFull()
	for edition := 1; edition < 6; edition++ {
		i := random.IntN(len(sources))
		sources[i] = source(files[i].Path, sizes[i], edition)
		patch := patched(full, sources, files)
		if patch == nil || patch.Write(patchedPath, "") != nil {
			t.Fatalf("edition %d was not patched", edition)
		}
		if got, _ := os.ReadFile(patchedPath); !bytes.Equal(got, writeFull()) {
			t.Fatalf("edition %d of %s gave other bytes", edition, files[i].Path)
		}
	}
	if sources[1] = source(files[1].Path, 2, 0); patched(full, sources, files) != nil {
		t.Error("a file that gained a symbol was patched")
	}
}
