package draw

import (
	"bytes"
	"encoding/json"

	"strata/internal/flowchart"
	"strata/internal/flowchart/layout"
)

// The types below are the file that --json-out writes: schemas/flowchart-layout.schema.json.

type positions struct {
	Title string       `json:"title"`
	Nodes []placedNode `json:"nodes"`
	Edges []placedEdge `json:"edges"`
	Loops []placedLoop `json:"loops"`
}

type placedNode struct {
	ID       string         `json:"id"`
	Type     flowchart.Type `json:"type"`
	Role     flowchart.Role `json:"role"`
	Label    string         `json:"label"`
	Subtitle string         `json:"subtitle"`
	Level    int            `json:"level"`
	CX       int            `json:"cx"`
	CY       int            `json:"cy"`
	Width    int            `json:"width"`
	Height   int            `json:"height"`
}

type placedEdge struct {
	flowchart.Edge
	Points [][2]int `json:"points"`
}

type placedLoop struct {
	flowchart.Loop
	Points [][2]int `json:"points"`
}

func (p *picture) positions() ([]byte, error) {
	all := positions{Title: p.chart.Title, Edges: []placedEdge{}, Loops: []placedLoop{}}
	for i, n := range p.chart.Nodes {
		box := p.drawing.Boxes[i]
		all.Nodes = append(all.Nodes, placedNode{n.ID, n.Type, n.Role, n.Label, n.Subtitle, box.Level, box.Center.X, box.Center.Y, box.Width, box.Height})
	}
	for i, edge := range p.chart.Edges {
		all.Edges = append(all.Edges, placedEdge{edge, pairs(p.drawing.Edges[i].Points)})
	}
	for i, loop := range p.chart.Loops {
		all.Loops = append(all.Loops, placedLoop{loop, pairs(p.drawing.Loops[i].Points)})
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(all)
	return out.Bytes(), err
}

func pairs(points []layout.Point) [][2]int {
	list := make([][2]int, len(points))
	for i, point := range points {
		list[i] = [2]int{point.X, point.Y}
	}
	return list
}
