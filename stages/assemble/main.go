// Assemble writes the JSON that people and other tools read: scan-result.json,
// knowledge-graph.json and summary.json. It adds no finding of its own, and
// refuses inputs that are not exactly what one run's stages wrote.
package main

import (
	"io"
	"slices"
	"time"

	"strata/internal/atomicfile"
	"strata/internal/layers"
	"strata/internal/narrative"
	"strata/internal/parallel"
	"strata/internal/stage"
	"strata/pipeline/artifact"
	pb "strata/proto"
)

type options struct {
	inventory            string
	layers               layers.Paths
	graph, scan, summary string
	name, runAt, depth   string
	narrative            string
}

func main() {
	command := stage.New("assemble", "Writes scan-result.json, summary.json and, given the four layers, knowledge-graph.json.")
	var o options
	inventory := command.Required("inventory", "the `FILE` that scan-project wrote")
	imports := command.Required("imports", "the `FILE` that extract-imports wrote")
	command.StringVar(&o.layers.Symbols, "symbols", "", "the `FILE` that symbols wrote")
	command.StringVar(&o.layers.CallGraph, "callgraph", "", "the `FILE` that callgraph wrote")
	command.StringVar(&o.layers.DataFlows, "dataflow", "", "the `FILE` that dataflow wrote")
	command.StringVar(&o.layers.Modules, "modules", "", "the `FILE` that modules wrote")
	command.StringVar(&o.graph, "graph", "", "the knowledge graph `FILE` to write; needs the four flags above")
	scan := command.Required("scan", "the scan result `FILE` to write")
	summary := command.Required("summary", "the summary `FILE` to write")
	name := command.Required("name", "the name of the repository's `FOLDER`, for a project whose manifests give none")
	command.StringVar(&o.runAt, "run-at", "1970-01-01T00:00:00Z", "the `TIME` of the run, in RFC 3339")
	command.StringVar(&o.depth, "depth", auto, "the `DEPTH` of the document: auto, quick, standard or deep")
	command.StringVar(&o.narrative, "narrative", "", "a JSON `FILE` that gives name, description, languages or frameworks")
	command.Main(func() error {
		o.inventory, o.layers.Imports, o.scan, o.summary, o.name = *inventory, *imports, *scan, *summary, *name
		if err := o.validate(); err != nil {
			return err
		}
		return assemble(o)
	})
}

func (o options) validate() error {
	if !slices.Contains([]string{auto, quick, standard, deep}, o.depth) {
		return stage.UsageError("--depth must be auto, quick, standard or deep")
	}
	if _, err := time.Parse(time.RFC3339, o.runAt); err != nil {
		return stage.UsageError("--run-at must be a time such as 2024-05-06T07:08:09Z")
	}
	together := []string{o.layers.Symbols, o.layers.CallGraph, o.layers.DataFlows, o.layers.Modules, o.graph}
	if slices.Contains(together, "") && slices.Max(together) != "" {
		return stage.UsageError("give all of --symbols, --callgraph, --dataflow, --modules and --graph, or none")
	}
	return nil
}

// assemble writes nothing until all its inputs have been checked.
func assemble(o options) error {
	inventory := &pb.Inventory{}
	if err := artifact.Read(o.inventory, inventory); err != nil {
		return err
	}
	g, err := layers.Load(o.layers, 0)
	if err != nil {
		return err
	}
	if err := verifyPassThrough(o, inventory, g.Imports); err != nil {
		return err
	}
	story, warnings := narrative.Derive(o.name, inventory.Files, g.Imports.Documents)
	if o.narrative != "" {
		if story, err = story.Override(o.narrative); err != nil {
			return err
		}
	}
	account := summarize(o, story, inventory, g, warnings)
	return parallel.All(
		func() error {
			if o.graph == "" {
				return nil
			}
			return atomicfile.Stream(o.graph, func(w io.Writer) error { return writeDocument(w, g, account) })
		},
		func() error {
			return atomicfile.Stream(o.scan, func(w io.Writer) error { return writeScanResult(w, story, inventory, g.Imports) })
		},
		func() error { return account.Write(o.summary) },
	)
}
