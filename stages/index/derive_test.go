package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"strata/internal/e2e"
	"strata/internal/facts"
	"strata/internal/graph"
	"strata/internal/index"
	pb "strata/proto"
)

// planted returns folders of functions that mostly call within their folder, and search terms for each.
func planted(folders, size int) (*index.Content, []string) {
	random := rand.New(rand.NewPCG(1, 2))
	content := &index.Content{Symbols: &graph.Symbols{}, Calls: &graph.CallGraph{}}
	var stored []string
	for folder := range folders {
		content.Symbols.Files = append(content.Symbols.Files, graph.SourceFile{Path: fmt.Sprintf("part%06d/src.go", folder)})
		for i := range size {
			row := len(content.Symbols.Items)
			content.Symbols.Items = append(content.Symbols.Items, graph.Symbol{Name: fmt.Sprint("work", i), Kind: facts.Function, File: int32(folder), Parent: graph.None})
			stored = append(stored, fmt.Sprintf("doc%d | code%d*2", random.IntN(50), random.IntN(5000)))
			for range 5 {
				content.Calls.Edges = append(content.Calls.Edges, graph.Edge{Caller: int32(row), Callee: int32(folder*size + random.IntN(size))})
			}
		}
		content.Calls.Edges = append(content.Calls.Edges, graph.Edge{Caller: int32(folder * size), Callee: int32(random.IntN(folders * size))})
	}
	return content, stored
}

func TestCommunitiesAreThePlantedOnes(t *testing.T) {
	content, _ := planted(12, 20)
	communities := findCommunities(content)
	if len(communities) != 12 {
		t.Fatalf("%d communities", len(communities))
	}
	for _, c := range communities {
		folder := c.Members[0] / 20
		if c.Size != 20 || c.Members[19]/20 != folder || c.Label != fmt.Sprintf("Part%06d", folder) || c.Cohesion < 900 {
			t.Errorf("%+v", c)
		}
	}
}

func TestProcesses(t *testing.T) {
	content := &index.Content{Symbols: &graph.Symbols{Files: []graph.SourceFile{{Path: "a.go"}}}, Calls: &graph.CallGraph{
		Edges: []graph.Edge{{Caller: 0, Callee: 1}, {Caller: 0, Callee: 5}, {Caller: 1, Callee: 2}, {Caller: 3, Callee: 4}, {Caller: 6, Callee: 0}},
		Links: []graph.Link{{From: 3, To: 2, Kind: graph.Overrides}},
	}}
	flags := map[string]facts.DefFlags{"save": facts.Abstract, "TestRun": facts.Test}
	for _, name := range []string{"run-It", "handle", "save", "saveToDisk", "flush", "log", "TestRun"} {
		content.Symbols.Items = append(content.Symbols.Items, graph.Symbol{Name: name, Kind: facts.Function, Flags: flags[name]})
	}
	processes := findProcesses(content, newProductionCalls(content))
	if len(processes) != 1 || processes[0].ID != "proc_0_run_it" || processes[0].Label != "Run-It → Flush" ||
		!slices.Equal(processes[0].Steps, []int32{0, 1, 2, 3, 4}) {
		t.Errorf("%+v", processes)
	}
}

func encode(t testing.TB, content *index.Content, stored []string) []byte {
	derive(content, stored, &pb.Inventory{})
	var file bytes.Buffer
	if err := content.Encode(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	content, stored := planted(30, 17)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := encode(t, content, stored)
	runtime.GOMAXPROCS(7)
	if !bytes.Equal(alone, encode(t, content, stored)) {
		t.Error("the index depends on the number of cores")
	}
}

func TestAccountFitsItsSchema(t *testing.T) {
	content, stored := planted(3, 9)
	derive(content, stored, &pb.Inventory{})
	path := filepath.Join(t.TempDir(), "index.json")
	if err := writeAccount(path, content); err != nil {
		t.Fatal(err)
	}
	e2e.ValidateJSON(t, "index-account.schema.json", []byte(e2e.Read(t, path)))
}

func BenchmarkIndex(b *testing.B) {
	content, stored := planted(4000, 50)
	for b.Loop() {
		encode(b, content, stored)
	}
}
