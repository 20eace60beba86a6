// Command accuracy scores Strata's call graph against what each language's own
// toolchain says of real projects. Run it from the root of the checkout.
package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"strata/bench/corpus"
)

//go:embed scores.json
var recordedScores []byte

// record is a corpus's target and its last accepted score, each as precision and recall.
type record struct {
	Name     string     `json:"name"`
	Target   [2]float64 `json:"target"`
	Recorded [2]float64 `json:"recorded"`
}

func main() {
	strata := flag.String("strata", "bin/strata", "the executable to score")
	show := flag.Bool("show", false, "list the wrong, missed and unjudged edges")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: accuracy [flags] [CORPUS...]\nFails if a corpus is below its target or its recorded score.")
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := run(*strata, flag.Args(), *show); err != nil {
		fmt.Fprintln(os.Stderr, "accuracy:", err)
		os.Exit(1)
	}
}

func run(strata string, names []string, show bool) error {
	var records []record
	if err := json.Unmarshal(recordedScores, &records); err != nil {
		return err
	}
	for _, name := range names {
		if !slices.ContainsFunc(records, func(r record) bool { return r.Name == name }) {
			return fmt.Errorf("%q is not in scores.json", name)
		}
	}
	var failures []error
	for _, r := range records {
		if len(names) > 0 && !slices.Contains(names, r.Name) {
			continue
		}
		s, err := measure(strata, r.Name)
		if err == nil {
			s.print(os.Stdout, r.Name, show)
			err = r.judge(s)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func (r record) judge(s *score) error {
	for i, figure := range [2]float64{s.precision(), s.recall()} {
		if floor := max(r.Target[i], r.Recorded[i]); figure < floor {
			return fmt.Errorf("%s: %s %.4f is below %.3f", r.Name, [2]string{"precision", "recall"}[i], figure, floor)
		}
	}
	return nil
}

func measure(strata, name string) (*score, error) {
	c, err := corpus.Named(name)
	if err != nil {
		return nil, err
	}
	root, err := c.Fetch()
	if err != nil {
		return nil, err
	}
	key, err := keyOf(c, root)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot build the answer key: %w", name, err)
	}
	out, err := os.MkdirTemp("", "strata-accuracy-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(out) }()
	if _, err := corpus.Run(".", strata, "graph", root, "--depth", "deep", "--out", out); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(filepath.Join(out, "knowledge-graph.json"))
	if err != nil {
		return nil, err
	}
	var document struct {
		Layer struct{ Edges []edge } `json:"layer2_callGraph"`
	}
	if err := json.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	return compare(key, document.Layer.Edges), nil
}
