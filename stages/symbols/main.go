// Command symbols writes layer 1: every named definition but parameters and local variables.
package main

import (
	"strata/internal/facts"
	"strata/internal/graph"
	"strata/internal/parallel"
	"strata/internal/stage"
	"strata/internal/symbols"
)

func main() {
	command := stage.New("symbols", "Lists the named definitions of the source files and gives each its id.")
	importsPath := command.Required("imports", "the `FILE` from extract-imports")
	shards := command.Facts()
	out := command.Out()
	command.Main(func() error {
		imports, err := graph.ReadImports(*importsPath)
		if err != nil {
			return err
		}
		set, err := facts.Read(*shards, facts.Declarations|facts.Docs)
		if err != nil {
			return err
		}
		sources, err := graph.Sources(imports.Files, set)
		if err != nil {
			return err
		}
		layer := &graph.Symbols{Scan: imports.Scan, Files: imports.Files, Items: collect(sources, imports.Files)}
		return layer.Write(*out)
	})
}

func collect(sources []*facts.File, files []graph.SourceFile) []graph.Symbol {
	perFile := make([][]graph.Symbol, len(sources))
	parallel.For(len(sources), func(i int) { perFile[i] = symbols.Among(sources, i, files[i].Module) })
	total := 0
	for _, own := range perFile {
		total += len(own)
	}
	items := make([]graph.Symbol, 0, total)
	for i, own := range perFile {
		first := int32(len(items))
		for _, symbol := range own {
			if symbol.Parent != graph.None {
				symbol.Parent += first
			}
			items = append(items, symbol)
		}
		perFile[i] = nil
	}
	inheritFromPrototypes(items, sources)
	return items
}
