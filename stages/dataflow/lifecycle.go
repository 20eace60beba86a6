package main

import (
	"cmp"
	"slices"

	"strata/internal/graph"
	pb "strata/proto"
)

// maxSteps is the length at which a lifecycle is capped.
const maxSteps = 60

type step struct {
	verdict
	use  *graph.TypeUse
	time int32
	test bool
}

// trace fills in the lifecycle of a core type.
func (p *project) trace(flow *pb.DataFlow) {
	steps := p.steps(flow.Type)
	flow.TotalSteps = int32(len(steps))
	var totals [phases]int32
	for _, s := range steps {
		totals[s.phase]++
	}
	for i, total := range totals {
		if total > 0 {
			flow.Stages = append(flow.Stages, &pb.StageTotal{Stage: phase(i).String(), Steps: total})
		}
	}
	for _, s := range capped(steps) {
		flow.Steps = append(flow.Steps, &pb.FlowStep{
			Stage: s.phase.String(), Evidence: s.evidence.String(), Test: s.test,
			Function: s.use.In, Line: s.use.Line, Symbol: s.use.Symbol, External: s.use.External,
		})
	}
}

// steps returns all the steps of a type in their final order.
func (p *project) steps(row int32) []step {
	judge, uses := newJudge(p, row), p.uses.of(row)
	type place struct {
		function, line int32
		phase          phase
	}
	var steps []step
	taken := map[place]int{}
	for i := range uses {
		use := &uses[i]
		v, isStep := judge.verdict(use)
		if !isStep {
			continue
		}
		at := place{use.In, use.Line, v.phase}
		if use.Role == graph.FieldRead || use.Role == graph.FieldWritten || v.phase.isRoutine() && v.evidence != byLibraryCall {
			at.line = 0
		}
		found := step{verdict: v, use: use, time: p.clock.at(use.In, use.Line), test: p.symbols.IsTest(use.In)}
		if earlier, isTaken := taken[at]; !isTaken {
			taken[at] = len(steps)
			steps = append(steps, found)
		} else if v.evidence < steps[earlier].evidence {
			steps[earlier] = found
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int {
		return cmp.Or(falseFirst(a.test, b.test), int(a.time-b.time), int(a.use.Line-b.use.Line), falseFirst(a.phase != create, b.phase != create))
	})
	return steps
}

// capped keeps at most maxSteps. The phases take turns, so that a thousand
// reads cannot crowd out the one serialisation, and tests get what is left.
func capped(steps []step) []step {
	if len(steps) <= maxSteps {
		return steps
	}
	order := make([]int, len(steps))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(falseFirst(steps[a].test, steps[b].test), falseFirst(steps[a].evidence == byName, steps[b].evidence == byName))
	})
	turn := make([]int, len(steps))
	var turns [phases]int
	for _, i := range order {
		turn[i] = turns[steps[i].phase]
		turns[steps[i].phase]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(falseFirst(steps[a].test, steps[b].test), turn[a]-turn[b]) })
	order = order[:maxSteps]
	slices.Sort(order)
	kept := make([]step, len(order))
	for i, row := range order {
		kept[i] = steps[row]
	}
	return kept
}
