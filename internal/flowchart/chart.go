// Package flowchart is the model of a nodes.json file: a chart whose edges run
// forward and whose loops lead back. It reads and checks such a file, builds a
// chart from any directed graph, and writes one as JSON or Mermaid.
//
// A chart holds meaning and no geometry; package layout supplies that.
package flowchart

import (
	"encoding/json"
	"io"
)

// Chart is the content of a nodes.json file.
type Chart struct {
	Title    string `json:"title"`
	Subtitle string `json:"subtitle,omitempty"`
	Nodes    []Node `json:"nodes"`
	// Edges never form a cycle: a way back is one of the Loops.
	Edges []Edge `json:"edges"`
	Loops []Loop `json:"loops"`
	// Legend replaces the built-in legend unless it is empty.
	Legend []LegendItem `json:"legend"`
}

// Node is one step.
type Node struct {
	ID       string `json:"id"`
	Type     Type   `json:"type"`
	Role     Role   `json:"role"`
	Label    string `json:"label"`
	Subtitle string `json:"subtitle,omitempty"`
}

// Edge leads forward from one step to another.
type Edge struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Label string `json:"label"`
	Side  Side   `json:"side"`
}

// Loop leads back to an earlier step, and has no say in the levels.
type Loop struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Label string `json:"label"`
	Path  string `json:"path"`
}

// LeftEdge is the only Path of a loop.
const LeftEdge = "left_edge"

// LegendItem explains one pair of colours.
type LegendItem struct {
	Label  string `json:"label"`
	Fill   string `json:"fill"`
	Stroke string `json:"stroke"`
}

// Type decides a node's shape.
type Type string

// The types of node. A Decision is a diamond and the others are rounded boxes.
const (
	Entry    Type = "entry"
	Decision Type = "decision"
	Process  Type = "process"
	Output   Type = "output"
	Terminal Type = "terminal"
)

// Role decides a node's colours.
type Role string

// The roles: blue, violet, amber, green and red.
const (
	RoleAI       Role = "ai"
	RoleOutput   Role = "output"
	RoleDecision Role = "decision"
	RoleScript   Role = "script"
	RoleTerminal Role = "terminal"
)

// Roles lists every role in the order of the built-in legend.
var Roles = []Role{RoleAI, RoleOutput, RoleDecision, RoleScript, RoleTerminal}

var roleColors = map[Role][2]string{
	RoleAI:       {"#E6F1FB", "#185FA5"},
	RoleOutput:   {"#EEEDFE", "#534AB7"},
	RoleDecision: {"#FAEEDA", "#854F0B"},
	RoleScript:   {"#E1F5EE", "#0F6E56"},
	RoleTerminal: {"#FCEBEB", "#A32D2D"},
}

// Means returns a legend item that gives the role's colours a meaning.
func (r Role) Means(label string) LegendItem {
	return LegendItem{Label: label, Fill: roleColors[r][0], Stroke: roleColors[r][1]}
}

// Side says where an edge's target lies, as seen from its source.
type Side string

// The sides.
const (
	Bottom Side = "bottom"
	Left   Side = "left"
	Right  Side = "right"
)

// WriteJSON writes the chart as a nodes.json file.
func (c *Chart) WriteJSON(w io.Writer) error {
	whole := *c
	whole.Nodes = append([]Node{}, c.Nodes...)
	whole.Edges = append([]Edge{}, c.Edges...)
	whole.Loops = append([]Loop{}, c.Loops...)
	whole.Legend = append([]LegendItem{}, c.Legend...)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(&whole)
}

// Rows maps each id to its node's place in Nodes; the first of a repeated id wins.
func (c *Chart) Rows() map[string]int {
	rows := make(map[string]int, len(c.Nodes))
	for row, node := range c.Nodes {
		if _, seen := rows[node.ID]; !seen {
			rows[node.ID] = row
		}
	}
	return rows
}
