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
	// colds and runs say how often a cold build is timed, and how often anything else.
	colds, runs int
	err         error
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
		costs = append(costs, b.cold(b.ours(root)))
	}
	if b.err == nil {
		fmt.Printf("growth: django once %v, ten times %v: %.1f times the time, %.1f times the memory\n",
			costs[0], costs[1], ratio(costs[1].time, costs[0].time), ratio(costs[1].peak, costs[0].peak))
	}
}

func (b *bench) scale(name string) {
	out := filepath.Join(b.scratch, "out")
	if c := b.cold(side{build: []string{b.strata, "graph", b.fetch(name), "--depth", "deep", "--out", out}, outputs: []string{out}}); b.err == nil {
		fmt.Printf("%s: cold %v\n", name, c)
	}
}

func ratio[N time.Duration | int64](a, b N) float64 { return float64(a) / float64(b) }
