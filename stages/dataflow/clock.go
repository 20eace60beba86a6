package main

import (
	"slices"

	"strata/internal/graph"
)

// clock orders the lines of a program as one run would meet them that starts
// at each entry point in turn and enters every function at its first call.
type clock struct {
	calls grouped[timedCall]
	// entered is the time at which each symbol's code starts; 0 until it has.
	entered []int32
	now     int32
	p       *project
}

type timedCall struct {
	caller, callee, line int32
	// returned is the time at which the caller goes on.
	returned int32
}

func newClock(p *project, calls *graph.CallGraph) *clock {
	count := len(p.symbols.Items)
	timed, called := make([]timedCall, len(calls.Edges)), make([]bool, count)
	for i, edge := range calls.Edges {
		timed[i] = timedCall{caller: edge.Caller, callee: edge.Callee, line: edge.Line}
		called[edge.Callee] = called[edge.Callee] || !p.symbols.IsTest(edge.Caller)
	}
	c := &clock{calls: groupBy(timed, count, func(call *timedCall) int32 { return call.caller }), entered: make([]int32, count), p: p}
	for _, entry := range calls.EntryPoints {
		if !p.symbols.IsTest(entry.Symbol) {
			c.enter(entry.Symbol)
		}
	}
	// What no entry point reaches: production code from its own roots, the rest of it, then tests.
	for round := range 3 {
		for row := range int32(count) {
			if round == 2 || !p.symbols.IsTest(row) && (round == 1 || !called[row]) {
				c.enter(row)
			}
		}
	}
	return c
}

func (c *clock) enter(symbol int32) {
	if c.entered[symbol] != 0 {
		return
	}
	c.now++
	c.entered[symbol] = c.now
	calls := c.calls.of(symbol)
	for i := range calls {
		c.enter(calls[i].callee)
		c.now++
		calls[i].returned = c.now
	}
	for _, link := range c.p.implementations.of(symbol) {
		c.enter(link.From)
	}
}

// at returns the time of a line of a symbol: after the calls above it, before its own.
func (c *clock) at(symbol, line int32) int32 {
	calls := c.calls.of(symbol)
	above, _ := slices.BinarySearchFunc(calls, line, func(call timedCall, line int32) int { return int(call.line - line) })
	if above == 0 {
		return c.entered[symbol]
	}
	return calls[above-1].returned
}
