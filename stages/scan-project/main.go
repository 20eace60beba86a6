// Command scan-project takes the inventory of a project.
package main

import (
	"cmp"
	"context"
	"os"

	"strata/internal/scan"
	"strata/internal/stage"
	"strata/pipeline/artifact"
	"strata/pipeline/filelist"
)

const about = `Lists the files of a project that the ignore rules keep, with the language,
category, line count and digest of each.

It also takes the command line of Understand-Anything's scanner, and then writes its JSON:

  scan-project ROOT OUT.json [--exclude PATTERNS] [--exclude-analysis-data]`

func main() {
	if isCompatible(os.Args[1:]) {
		os.Exit(runCompatible(os.Args[1:], os.Stderr))
	}
	command := stage.New("scan-project", about)
	root := command.String("root", "", "the project's folder `DIR`")
	list := command.String("files", "", "scan only the files in this JSON `LIST`, following links")
	var options scan.Options
	command.StringArrayVar(&options.Exclude, "exclude", nil, "comma-separated gitignore `PATTERNS` to leave out; may be repeated")
	command.StringArrayVar(&options.Skip, "skip", nil, "a `PATH` below the root to treat as absent; may be repeated")
	out := command.Out()
	command.Main(func() error {
		selection, err := choose(*root, *list, options)
		if err != nil {
			return err
		}
		inventory, digest := selection.Read()
		return artifact.Write(*out, inventory, digest)
	})
}

func choose(root, list string, options scan.Options) (*scan.Selection, error) {
	if list == "" {
		if root == "" {
			return nil, stage.UsageError("--root or --files is required")
		}
		return scan.Tree(context.Background(), root, options)
	}
	entries, err := filelist.Read(list)
	if err != nil {
		return nil, err
	}
	return scan.List(cmp.Or(root, "."), entries, options)
}
