package main

import (
	"strata/internal/graph"
	"strata/internal/layers"
	pb "strata/proto"
)

type flow struct {
	Type      int32 `json:"type"`
	Fields    int32 `json:"fields"`
	Functions int32 `json:"functions"`
	// Stages counts the steps of each stage, also those that Steps leaves out.
	Stages map[string]int32 `json:"stages"`
	Steps  []flowStep       `json:"steps"`
}

type flowStep struct {
	Stage    string `json:"stage"`
	Function int32  `json:"function"`
	Line     int32  `json:"line"`
	Evidence string `json:"evidence"`
	// With names the field or the function involved.
	With string `json:"with,omitempty"`
}

// flows lists every lifecycle, with the steps of the most widely used types.
func (r *report) flows() (any, []omission) {
	flows, room, detailed := []flow{}, r.limits.flowSteps, 0
	for _, found := range r.DataFlows.Flows {
		if r.place[found.Type] == graph.None {
			continue
		}
		f := flow{r.place[found.Type], found.Fields, found.Functions, map[string]int32{}, []flowStep{}}
		for _, stage := range found.Stages {
			f.Stages[stage.Stage] = stage.Steps
		}
		if room > 0 {
			f.Steps = r.steps(found)
			room, detailed = room-len(f.Steps), detailed+1
		}
		flows = append(flows, f)
	}
	return columns{"flows": flows, "untraced": r.places(r.DataFlows.Untraced)}, omitted("flows", detailed, len(r.DataFlows.Flows))
}

func (r *report) steps(found *pb.DataFlow) []flowStep {
	steps := make([]flowStep, 0, len(found.Steps.GetFunction()))
	for step := range layers.Steps(found) {
		with := step.External
		if step.Symbol != graph.None {
			with = r.Symbols.Items[step.Symbol].Name
		}
		if function := r.place[step.Function]; function != graph.None {
			steps = append(steps, flowStep{step.Stage, function, step.Line, step.Evidence, with})
		}
	}
	return steps
}
