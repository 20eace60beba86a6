// Command index arranges a finished graph for queries, and adds what only
// queries need: search terms, communities and processes.
package main

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"strata/internal/atomicfile"
	"strata/internal/facts"
	"strata/internal/graph"
	"strata/internal/index"
	"strata/internal/parallel"
	"strata/internal/stage"
	"strata/pipeline/artifact"
	pb "strata/proto"
)

type inputs struct {
	inventory, imports, symbols, callgraph, dataflow, modules *string
	facts                                                     *[]string
}

func main() {
	command := stage.New("index", "Writes the index that queries read: adjacency, search terms, communities and processes.")
	in := inputs{
		inventory: command.Required("inventory", "the `FILE` from scan-project"),
		imports:   command.Required("imports", "the `FILE` from extract-imports"),
		symbols:   command.Required("symbols", "the `FILE` from symbols"),
		callgraph: command.Required("callgraph", "the `FILE` from callgraph"),
		dataflow:  command.Required("dataflow", "the `FILE` from dataflow"),
		modules:   command.Required("modules", "the `FILE` from modules"),
		facts:     command.Facts(),
	}
	out := command.Required("out", "the index `FILE` to write; if it ends in .json, an account of it for people")
	command.Main(func() error {
		content, err := build(in)
		if err != nil {
			return err
		}
		if strings.HasSuffix(*out, ".json") {
			return writeAccount(*out, content)
		}
		return atomicfile.Stream(*out, content.Encode)
	})
}

func build(in inputs) (*index.Content, error) {
	content := &index.Content{Modules: &pb.Modules{}, Flows: &pb.DataFlows{}}
	var inventory pb.Inventory
	var imports *graph.Imports
	var set *facts.Set
	err := parallel.All(
		func() (err error) {
			content.Calls, err = graph.ReadCallGraph(*in.callgraph, graph.WithReferences)
			return err
		},
		func() (err error) { set, err = facts.Read(*in.facts, facts.Texts); return err },
		func() (err error) { content.Symbols, err = graph.ReadSymbols(*in.symbols); return err },
		func() (err error) { imports, err = graph.ReadImports(*in.imports); return err },
		func() error { return artifact.Read(*in.inventory, &inventory) },
		func() error { return artifact.Read(*in.dataflow, content.Flows) },
		func() error { return artifact.Read(*in.modules, content.Modules) },
	)
	if err == nil {
		err = artifact.SameScan(inventory.Header.Scan, imports.Scan, content.Symbols.Scan, content.Calls.Scan,
			content.Flows.Header.Scan, content.Modules.Header.Scan)
	}
	if err != nil {
		return nil, err
	}
	content.Imports = imports.Edges
	content.Digests = digestsOf(content.Symbols.Files, &inventory)
	stored, err := takeTexts(content, set.Sources)
	if err != nil {
		return nil, err
	}
	derive(content, stored, &inventory)
	return content, nil
}

// derive adds what no earlier stage computes. stored has each symbol's search terms.
func derive(content *index.Content, stored []string, inventory *pb.Inventory) {
	tasks := []func(){
		func() {
			calls := newProductionCalls(content)
			content.Communities = findCommunities(content)
			content.Processes = findProcesses(content, calls)
			content.Highlights = findHighlights(content, calls, inventory)
		},
		func() { content.SymbolTerms = symbolPostings(content.Symbols, stored) },
		func() { content.PathTerms = pathPostings(content.Symbols.Files) },
	}
	parallel.For(len(tasks), func(i int) { tasks[i]() })
}

func digestsOf(sources []graph.SourceFile, inventory *pb.Inventory) [][]byte {
	byPath := make(map[string][]byte, len(inventory.Files))
	for _, file := range inventory.Files {
		byPath[file.Path] = file.Digest
	}
	digests := make([][]byte, len(sources))
	for row, source := range sources {
		digests[row] = byPath[source.Path]
	}
	return digests
}

// takeTexts sets the headers of the symbols and returns their search terms.
func takeTexts(content *index.Content, files []*facts.File) ([]string, error) {
	same := func(file *facts.File, source graph.SourceFile) bool { return file.Path == source.Path }
	if !slices.EqualFunc(files, content.Symbols.Files, same) {
		return nil, errors.New("the fact shards are not those from which the symbols were made; pass every shard of the same run")
	}
	items := content.Symbols.Items
	stored := make([]string, len(items))
	content.Headers = make([]string, len(items))
	for i := range items {
		texts := files[items[i].File].Texts
		row, found := slices.BinarySearchFunc(texts, items[i].Def, func(text facts.DefText, def facts.DefID) int { return int(text.Def - def) })
		if found {
			content.Headers[i], stored[i] = texts[row].Header, texts[row].Terms
		}
	}
	return stored, nil
}

// writeAccount writes the sizes of the index's sections, and its communities and processes.
func writeAccount(path string, content *index.Content) error {
	built, err := index.InMemory(content)
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(map[string]any{
		"version": index.Version, "sections": built.Sizes(), "highlights": content.Highlights,
		"communities": content.Communities, "processes": content.Processes,
	}, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(data, '\n'))
}
