package layers

import (
	"strata/internal/graph"
)

// Grouped holds rows by a key, such as a symbol or a file, each key's in their first order.
type Grouped[Row any] struct {
	// Rows has all of them, by key.
	Rows  []Row
	first []int32
}

// Of returns the rows of a key.
func (g *Grouped[Row]) Of(key int32) []Row { return g.Rows[g.first[key]:g.first[key+1]] }

// Grouper takes the rows of a Grouped.
type Grouper[Row any] struct {
	rows []Row
	next []int32
}

// Counting reports whether only the keys are wanted, so that a costly row need not be made.
func (g *Grouper[Row]) Counting() bool { return g.rows == nil }

// Add puts a row behind the others of its key.
func (g *Grouper[Row]) Add(key int32, row Row) {
	if !g.Counting() {
		g.rows[g.next[key]] = row
	}
	g.next[key]++
}

// Group sorts rows by keys below count, in linear time. It calls fill twice,
// first only to count, so both calls must add the same keys.
func Group[Row any](count int, fill func(into *Grouper[Row])) Grouped[Row] {
	first := make([]int32, count+2)
	fill(&Grouper[Row]{next: first[2:]})
	for key := 2; key < len(first); key++ {
		first[key] += first[key-1]
	}
	rows := make([]Row, first[count+1])
	if len(rows) > 0 {
		fill(&Grouper[Row]{rows, first[1:]})
	}
	return Grouped[Row]{rows, first}
}

// InTests returns IsTest of every symbol. A loop over a table of sites finds
// these in the processor's cache, where the symbols themselves do not fit.
func InTests(symbols *graph.Symbols) []bool {
	marks := make([]bool, len(symbols.Items))
	for row := range marks {
		marks[row] = symbols.IsTest(int32(row))
	}
	return marks
}
