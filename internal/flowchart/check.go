package flowchart

import (
	"regexp"
	"strconv"
	"strings"
)

// links reads and checks the edges and loops. nodePaths gives the JSON path of each id.
func (r *reader) links(top object, chart *Chart, nodePaths map[string]string) {
	linked := map[string]bool{}
	end := func(o object, key string) string {
		id := r.required(o, key)
		if linked[id] = true; id != "" && nodePaths[id] == "" {
			r.fail(o.at(key), "unknown id %q; use the id of one of the nodes", id)
		}
		return id
	}
	edges := r.objects(top, "edges")
	for _, o := range edges {
		chart.Edges = append(chart.Edges, Edge{end(o, "from"), end(o, "to"), r.text(o, "label"), choice(r, o, "side", Bottom, Bottom, Left, Right)})
		if o.lacks("side") {
			r.warn(o.at("side"), "is missing, so bottom is used; set it to bottom, left or right")
		}
	}
	for _, o := range r.objects(top, "loops") {
		chart.Loops = append(chart.Loops, Loop{end(o, "from"), end(o, "to"), r.text(o, "label"), LeftEdge})
		if path := r.text(o, "path"); path != "" && path != LeftEdge {
			r.warn(o.at("path"), "unknown path %q, so %s is used", path, LeftEdge)
		}
	}
	r.refuseCycles(chart, r.dropRepeatedLoops(chart, edges))
	for _, node := range chart.Nodes {
		if !linked[node.ID] && len(chart.Nodes) > 1 {
			r.warn(nodePaths[node.ID], "node %q is isolated; give it an edge or remove it", node.ID)
		}
	}
}

// dropRepeatedLoops removes the edges that are also loops, and returns the sources of those that stay.
func (r *reader) dropRepeatedLoops(chart *Chart, sources []object) []object {
	loops := map[[2]string]*Loop{}
	for i, loop := range chart.Loops {
		loops[[2]string{loop.From, loop.To}] = &chart.Loops[i]
	}
	kept := 0
	for i, edge := range chart.Edges {
		loop := loops[[2]string{edge.From, edge.To}]
		if loop == nil {
			chart.Edges[kept], sources[kept] = edge, sources[i]
			kept++
			continue
		}
		r.warn(sources[i].path, "repeats the loop from %q to %q and is dropped; remove it from edges", edge.From, edge.To)
		if loop.Label == "" {
			loop.Label = edge.Label
		}
	}
	chart.Edges = chart.Edges[:kept]
	return sources[:kept]
}

func (r *reader) refuseCycles(chart *Chart, sources []object) {
	const mostShown = 8
	chart.findBackEdges(func(edge int, cycle []int) {
		var ids []string
		for _, row := range cycle[:min(len(cycle), mostShown)] {
			ids = append(ids, strconv.Quote(chart.Nodes[row].ID))
		}
		if len(cycle) > mostShown {
			ids = append(ids, "...")
		}
		r.fail(sources[edge].path, `closes the cycle %s -> %s; move this edge to "loops"`, strings.Join(ids, " -> "), ids[0])
	})
}

// plainColor leaves out url(), with which a colour could make the page fetch something.
var plainColor = regexp.MustCompile(`(?i)^(#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|[a-z]+|(rgba?|hsla?|hwb|(ok)?(lab|lch))\([-0-9a-z.,%/ ]+\))$`)

func (r *reader) color(o object, key, fallback string) string {
	color := strings.TrimSpace(r.text(o, key))
	if plainColor.MatchString(color) {
		return color
	}
	r.warn(o.at(key), "%q is not a colour, so grey is used; write one such as #E6F1FB", color)
	return fallback
}
