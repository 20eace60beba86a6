package draw

import (
	"strings"

	"strata/internal/flowchart"
)

type theme struct {
	// background is empty where the page's own shows through.
	background, text, secondary, edge, loop, rule string
	// roles replaces the colours of the roles, as fill and stroke.
	roles map[flowchart.Role][2]string
}

var themes = map[string]theme{
	"light":       {"#ffffff", "#2C2C2A", "#5F5E5A", "#888780", "#888780", "#B4B2A9", nil},
	"transparent": {"", "#2C2C2A", "#5F5E5A", "#888780", "#888780", "#B4B2A9", nil},
	"dark": {"#0a0a0f", "#e0e0f0", "#8888aa", "#6e6e92", "#6e6e92", "#2a2a3e", map[flowchart.Role][2]string{
		flowchart.RoleAI:       {"#1a1a2e", "#6c63ff"},
		flowchart.RoleOutput:   {"#12121a", "#00d4aa"},
		flowchart.RoleDecision: {"#1a1a2e", "#ffa94d"},
		flowchart.RoleScript:   {"#12121a", "#51cf66"},
		flowchart.RoleTerminal: {"#1a1a2e", "#ff6b6b"},
	}},
}

// recolor gives an item that has a role's colours those of the theme, so that a
// legend of the chart's own still matches the nodes. Any other item keeps its
// fill, which was chosen for dark text.
func (t theme) recolor(item flowchart.LegendItem) (_ flowchart.LegendItem, text string) {
	for _, role := range flowchart.Roles {
		if colors, ok := t.roles[role]; ok && strings.EqualFold(item.Fill, role.Means("").Fill) {
			return flowchart.LegendItem{Label: item.Label, Fill: colors[0], Stroke: colors[1]}, t.text
		}
	}
	return item, themes["light"].text
}
