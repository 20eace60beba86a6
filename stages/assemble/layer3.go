package main

import (
	"slices"

	"strata/internal/graph"
	"strata/internal/layers"
	pb "strata/proto"
)

func (d *document) dataFlows() {
	flows := d.DataFlows
	d.key("totalFlows").count(len(flows.Flows))
	d.key("coreTypes").count(len(flows.Flows) + len(flows.Untraced))
	d.key("flows").array(stacked, func() {
		for _, flow := range flows.Flows {
			d.item().object(stacked, func() { d.flow(flow) })
		}
	})
	d.ids("untraced", flows.Untraced)
}

func (d *document) flow(flow *pb.DataFlow) {
	s := d.at(flow.Type)
	d.key("type").text(s.Name)
	d.key("id").text(s.ID)
	d.site("definition", s.File, s.Line)
	d.key("fields").number(flow.Fields)
	d.key("functions").number(flow.Functions)
	d.key("inEntrySignature").boolean(flow.InEntrySignature)
	d.key("totalSteps").number(flow.TotalSteps)
	d.key("stages").object(inline, func() {
		for _, total := range flow.Stages {
			d.key(total.Stage).number(total.Steps)
		}
	})
	rows(d.key("lifecycle"), slices.Collect(layers.Steps(flow)), d.step)
}

func (d *document) step(step layers.Step) {
	function, brackets := d.at(step.Function), ""
	if function.Kind.IsCallable() {
		brackets = "()"
	}
	d.key("stage").text(step.Stage)
	d.key("location").text(function.Qualified(), brackets)
	d.site("site", function.File, step.Line)
	d.key("function").text(function.ID)
	d.key("evidence").text(step.Evidence)
	if step.Symbol != graph.None {
		d.key("via").text(d.at(step.Symbol).Qualified())
	} else {
		d.optional("via", step.External)
	}
	d.mark("weak", step.Evidence == "name")
	d.mark("test", d.Symbols.IsTest(step.Function))
}
