package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"time"

	"strata/bench/corpus"
)

// bench runs the steps of one measurement. After a failure they do nothing, and err is kept.
type bench struct {
	strata, peer, scratch string
	err                   error
}

func (b *bench) check(err error) bool {
	if b.err == nil {
		b.err = err
	}
	return b.err == nil
}

func (b *bench) fetch(name string) (root string) {
	c, err := corpus.Named(name)
	if b.check(err) {
		root, err = c.Fetch()
		b.check(err)
	}
	return root
}

// race compares Strata with the peer: cold, with nothing changed, and after one edit.
func (b *bench) race(name string) {
	project := b.survey(b.fetch(name))
	ours, theirs := filepath.Join(b.scratch, "ours"), filepath.Join(b.scratch, "theirs")
	b.copyTo(project, ours)
	b.check(corpus.Commit(ours))
	bare := b.bareParse(project)
	cold := b.measure(b.strata, "graph", ours)
	// A file counts as unchanged only once its time lies clearly in the past, which one more run records.
	b.measure(b.strata, "graph", ours)
	idle := b.measure(b.strata, "graph", ours)
	b.edit(project, ours)
	edited := b.measure(b.strata, "graph", ours)
	if b.err != nil {
		return
	}
	fmt.Printf("%s: %d source files, %.0f MB; a bare parse on one core takes %.1f s\n", name, len(project.sources), project.megabytes, bare.Seconds())
	fmt.Printf("  strata  cold %v, after an edit %.2f s, nothing changed %.2f s\n", cold, edited.time.Seconds(), idle.time.Seconds())
	if b.peer == "" {
		return
	}
	b.copyTo(project, theirs)
	b.check(corpus.Commit(theirs))
	peerCold := b.measure(b.peer, "init", theirs)
	b.edit(project, theirs)
	peerEdited := b.measure(b.peer, "sync", theirs)
	if b.err == nil {
		fmt.Printf("  peer    cold %v, after an edit %.2f s\n", peerCold, peerEdited.time.Seconds())
		fmt.Printf("  Strata is %.1f times as fast cold and %.1f after an edit, in %.2f of the memory\n",
			ratio(peerCold.time, cold.time), ratio(peerEdited.time, edited.time), ratio(cold.peak, peerCold.peak))
	}
}

// growth compares one copy of a project with ten.
func (b *bench) growth() {
	project := b.survey(b.fetch("django"))
	var costs []cost
	for _, copies := range []int{1, 10} {
		root := filepath.Join(b.scratch, "times"+strconv.Itoa(copies))
		for i := range copies {
			b.copyTo(project, filepath.Join(root, "copy"+strconv.Itoa(i)))
		}
		b.check(corpus.Commit(root))
		costs = append(costs, b.measure(b.strata, "graph", root))
	}
	if b.err == nil {
		fmt.Printf("growth: django once %v, ten times %v: %.1f times the time, %.1f times the memory\n",
			costs[0], costs[1], ratio(costs[1].time, costs[0].time), ratio(costs[1].peak, costs[0].peak))
	}
}

func (b *bench) scale(name string) {
	if c := b.measure(b.strata, "graph", b.fetch(name), "--depth", "deep", "--out", filepath.Join(b.scratch, "out")); b.err == nil {
		fmt.Printf("%s: cold %v\n", name, c)
	}
}

func ratio[N time.Duration | int64](a, b N) float64 { return float64(a) / float64(b) }
