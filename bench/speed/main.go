// Command speed times Strata, a peer and a bare parse in turn, on the same files.
// Only the ratios within one run mean anything.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	strata := flag.String("strata", "bin/strata", "the executable to time")
	peer := flag.String("peer", "", "the codegraph executable; without it, Strata runs alone")
	colds := flag.Int("cold-runs", 1, "how often to time each cold build")
	runs := flag.Int("runs", 3, "how often to time each kind of edit, and a run with nothing changed")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: speed [flags] [django|java-base|goroot|growth|linux]...")
		flag.PrintDefaults()
	}
	flag.Parse()
	if min(*colds, *runs) < 1 {
		fmt.Fprintln(os.Stderr, "speed: -cold-runs and -runs must be 1 or more")
		os.Exit(2)
	}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"django", "java-base", "goroot", "growth"}
	}
	for _, name := range names {
		if err := run(&bench{colds: *colds, runs: *runs}, name, *strata, *peer); err != nil {
			fmt.Fprintf(os.Stderr, "speed: %s: %v\n", name, err)
			os.Exit(1)
		}
	}
}

func run(b *bench, name, strata, peer string) (err error) {
	if b.strata, err = filepath.Abs(strata); err != nil {
		return err
	}
	if peer != "" {
		if b.peer, err = filepath.Abs(peer); err != nil {
			return err
		}
	}
	if b.scratch, err = os.MkdirTemp("", "strata-bench-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }()
	switch name {
	case "growth":
		b.growth()
	case "linux":
		b.scale(name)
	default:
		b.race(name)
	}
	return b.err
}
