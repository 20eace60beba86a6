package query

import (
	"cmp"
	"strconv"

	"strata/internal/flowchart"
)

// Drawable is a Result that can be drawn.
type Drawable interface {
	Result
	// Chart returns nil if there is nothing to draw.
	Chart() *flowchart.Chart
}

// drawing gathers the nodes and edges of a chart.
type drawing struct {
	nodes []flowchart.Node
	edges []flowchart.Edge
}

// The roles of a chart's nodes.
const (
	subjectRole = flowchart.RoleAI
	plainRole   = flowchart.RoleScript
	testRole    = flowchart.RoleOutput
)

func (d *drawing) node(id, label, subtitle string, role flowchart.Role) {
	d.nodes = append(d.nodes, flowchart.Node{ID: id, Label: label, Subtitle: subtitle, Role: role})
}

func (d *drawing) edge(from, to, label string) {
	d.edges = append(d.edges, flowchart.Edge{From: from, To: to, Label: label})
}

// chart gives the legend an item for each role that a node has.
func (d *drawing) chart(title, subject, other string) *flowchart.Chart {
	if len(d.nodes) == 0 {
		return nil
	}
	chart := flowchart.FromGraph(title, d.nodes, d.edges)
	used := map[flowchart.Role]bool{}
	for _, node := range chart.Nodes {
		used[node.Role] = true
	}
	meanings := map[flowchart.Role]string{subjectRole: subject, plainRole: other, testRole: "test code"}
	for _, role := range []flowchart.Role{subjectRole, plainRole, testRole} {
		if used[role] {
			chart.Legend = append(chart.Legend, role.Means(meanings[role]))
		}
	}
	return chart
}

func roleOf(test bool) flowchart.Role {
	if test {
		return testRole
	}
	return plainRole
}

func (c Call) label() string { return cmp.Or(when(c.Through != "", "dispatch"), c.Via, c.CallKind) }

// Chart draws the calls, with every arrow from a caller to its callee.
func (r *TraceResult) Chart() *flowchart.Chart {
	var d drawing
	add := func(h Hop, role flowchart.Role) { d.node(h.SymbolID, h.SymbolName, place(h.FilePath, h.Line), role) }
	add(r.Target, subjectRole)
	var walk func(parent string, nodes []*TraceNode)
	walk = func(parent string, nodes []*TraceNode) {
		for _, node := range nodes {
			add(node.Hop, roleOf(node.Test))
			if node.Direction == Callers {
				d.edge(node.SymbolID, parent, node.call.label())
			} else {
				d.edge(parent, node.SymbolID, node.call.label())
			}
			walk(node.SymbolID, *node.children())
		}
	}
	walk(r.Target.SymbolID, r.Paths)
	if r.Usage != nil {
		for _, hops := range r.UsagePaths {
			for i, h := range hops[:len(hops)-1] {
				add(h, roleOf(h.Test))
				d.edge(h.SymbolID, hops[i+1].SymbolID, h.call.label())
			}
		}
	}
	return d.chart("Calls around "+r.Target.SymbolName, "the traced symbol", "caller or callee")
}

// Chart draws the chains as one graph.
func (r *PathResult) Chart() *flowchart.Chart {
	var d drawing
	for _, hops := range r.Paths {
		for i, h := range hops {
			role := roleOf(h.Test)
			if i == 0 || i == len(hops)-1 {
				role = subjectRole
			}
			if d.node(h.ID, h.Qualified(), place(h.FilePath, h.Line), role); i > 0 {
				d.edge(hops[i-1].ID, h.ID, hops[i-1].label())
			}
		}
	}
	return d.chart("From "+r.From.Qualified()+" to "+r.To.Qualified(), "start or end", "on the way")
}

// Chart draws the stages in a line, each with its steps.
func (r *FlowResult) Chart() *flowchart.Chart {
	var d drawing
	for i, stage := range r.Stages {
		if d.node(stage.Stage, stage.Stage, count(stage.Total, "step"), subjectRole); i > 0 {
			d.edge(r.Stages[i-1].Stage, stage.Stage, "")
		}
		for j, step := range stage.Steps {
			id := stage.Stage + " " + strconv.Itoa(j+1)
			d.node(id, step.Function.Qualified(), place(step.Function.FilePath, step.Line), roleOf(step.Function.Test))
			d.edge(stage.Stage, id, "")
		}
	}
	return d.chart("Lifecycle of "+r.Type.Qualified(), "stage", "function")
}

// Chart draws the members of the cycles, with every arrow from an importer.
func (r *CyclesResult) Chart() *flowchart.Chart {
	var d drawing
	for _, cycle := range r.Cycles {
		for i, h := range cycle.Hops {
			d.node(cycle.Level+" "+h.From, h.From, cycle.Level, plainRole)
			d.edge(cycle.Level+" "+h.From, cycle.Level+" "+h.To, count(h.Total, "import")+when(i == int(cycle.WeakestHop), ", weakest"))
		}
	}
	return d.chart("Import cycles", "", "member of a cycle")
}
