package main

import (
	"cmp"
	"slices"

	"strata/internal/facts"
	"strata/internal/graph"
	"strata/internal/parallel"
	pb "strata/proto"
)

// A type with this many fields, and this many functions that refer to it, is a core type.
const (
	coreFields    = 3
	coreFunctions = 3
)

// project is what the tracing of every type needs to look up.
type project struct {
	symbols *graph.Symbols
	owners  []int32
	// members holds each type's own fields and methods, but for the static ones.
	members grouped[int32]
	isEntry []bool
	uses    grouped[graph.TypeUse]
	// referrers holds the references to each type.
	referrers grouped[graph.Reference]
	// bases holds each type's links to those whose members it has, and
	// implementations each method's links from those that override it.
	bases, implementations grouped[graph.Link]
	changed                map[fieldSite]bool
	clock                  *clock
}

func newProject(symbols *graph.Symbols, calls *graph.CallGraph) *project {
	count := len(symbols.Items)
	p := &project{symbols: symbols, owners: calls.Owners(symbols), isEntry: make([]bool, count)}
	rows := make([]int32, count)
	for row := range rows {
		rows[row] = int32(row)
	}
	p.members = groupBy(rows, count, func(row *int32) int32 {
		return onlyIf(!symbols.Items[*row].Flags.Has(facts.Static), p.owners[*row])
	})
	for _, entry := range calls.EntryPoints {
		p.isEntry[entry.Symbol] = true
	}
	p.uses = groupBy(calls.TypeUses, count, func(use *graph.TypeUse) int32 { return use.Type })
	p.referrers = groupBy(calls.References, count, func(r *graph.Reference) int32 {
		return onlyIf(symbols.Items[r.Symbol].Kind.IsType(), r.Symbol)
	})
	p.bases = groupBy(calls.Links, count, func(link *graph.Link) int32 {
		return onlyIf(link.Kind == graph.Extends || link.Kind == graph.Embeds || link.Kind == graph.MixesIn, link.From)
	})
	p.implementations = groupBy(calls.Links, count, func(link *graph.Link) int32 {
		return onlyIf(link.Kind == graph.Overrides, link.To)
	})
	p.changed, p.clock = changedFields(symbols, calls), newClock(p, calls)
	return p
}

func build(symbols *graph.Symbols, calls *graph.CallGraph) *pb.DataFlows {
	p := newProject(symbols, calls)
	flows := make([]*pb.DataFlow, len(symbols.Items))
	parallel.For(len(flows), func(row int) {
		if flows[row] = p.coreType(int32(row)); flows[row] != nil {
			p.trace(flows[row])
		}
	})
	result := &pb.DataFlows{}
	for _, flow := range flows {
		if flow.GetTotalSteps() > 0 {
			result.Flows = append(result.Flows, flow)
		} else if flow != nil {
			result.Untraced = append(result.Untraced, flow.Type)
		}
	}
	slices.SortStableFunc(result.Flows, func(a, b *pb.DataFlow) int {
		return cmp.Or(falseFirst(symbols.IsTest(a.Type), symbols.IsTest(b.Type)), int(b.Functions-a.Functions))
	})
	return result
}

// coreType returns a flow without steps if the symbol is a core type, else nil.
func (p *project) coreType(row int32) *pb.DataFlow {
	if !p.symbols.Items[row].Kind.IsType() {
		return nil
	}
	flow := &pb.DataFlow{Type: row}
	// A method refers to its type by its receiver.
	functions := slices.Clone(p.members.of(row))
	for _, use := range p.uses.of(row) {
		functions = append(functions, use.In)
		flow.InEntrySignature = flow.InEntrySignature || use.Role == graph.InSignature && p.isEntry[use.In]
	}
	for _, reference := range p.referrers.of(row) {
		functions = append(functions, reference.From)
	}
	slices.Sort(functions)
	for _, function := range slices.Compact(functions) {
		if p.symbols.Items[function].Kind.IsCallable() {
			flow.Functions++
		}
	}
	for _, ancestor := range p.lineage(row) {
		for _, member := range p.members.of(ancestor) {
			if p.symbols.Items[member].Kind == facts.Field {
				flow.Fields++
			}
		}
	}
	if flow.InEntrySignature || flow.Fields >= coreFields && flow.Functions >= coreFunctions {
		return flow
	}
	return nil
}

// maxLineage bounds the walk up a hierarchy that is absurdly deep.
const maxLineage = 64

// lineage returns a type and those whose members it has, each once.
func (p *project) lineage(row int32) []int32 {
	types := []int32{row}
	for i := 0; i < len(types) && len(types) < maxLineage; i++ {
		for _, base := range p.bases.of(types[i]) {
			if !slices.Contains(types, base.To) {
				types = append(types, base.To)
			}
		}
	}
	return types
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
