package flowchart

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
)

// WriteMermaid writes the chart as a Mermaid flowchart. Nodes get ids of their
// own, so the chart's text appears only inside quotes, escaped.
func (c *Chart) WriteMermaid(w io.Writer) error {
	var out strings.Builder
	out.WriteString("flowchart TD\n")
	used := map[Role]bool{}
	for row, node := range c.Nodes {
		text := node.Label
		if node.Subtitle != "" {
			text += "\n" + node.Subtitle
		}
		open, closing := mermaidShape(node.Type)
		fmt.Fprintf(&out, "  n%d%s%s%s:::%s\n", row, open, mermaidText(text), closing, node.Role)
		used[node.Role] = true
	}
	rows := c.Rows()
	link := func(from, arrow, label, to string) {
		if label != "" {
			arrow += "|" + mermaidText(label) + "|"
		}
		fmt.Fprintf(&out, "  n%d %s n%d\n", rows[from], arrow, rows[to])
	}
	for _, edge := range c.Edges {
		link(edge.From, "-->", edge.Label, edge.To)
	}
	for _, loop := range c.Loops {
		link(loop.From, "-.->", loop.Label, loop.To)
	}
	for _, role := range Roles {
		if colors := role.Means(""); used[role] {
			fmt.Fprintf(&out, "  classDef %s fill:%s,stroke:%s,color:#2C2C2A\n", role, colors.Fill, colors.Stroke)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func mermaidShape(t Type) (open, closing string) {
	switch t {
	case Decision:
		return "{", "}"
	case Entry, Terminal:
		return "([", "])"
	}
	return "(", ")"
}

// mermaidKeyword matches words that Mermaid acts on even inside quotes, when a
// colon or a space follows: styles, icons, directions and links.
var mermaidKeyword = regexp.MustCompile(`style|classDef|:fa-|direction\s|://|^\s*(\d+[.)]|-)\s`)

// mermaidText quotes text, with an entity code for each character that Mermaid,
// its Markdown or the HTML beneath could take for syntax.
func mermaidText(text string) string {
	plain := " .,-/()?=':"
	if mermaidKeyword.MatchString(text) {
		plain = ".,-/()?='"
	}
	var out strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		switch {
		case r == '\n':
			out.WriteString("<br>")
		case unicode.IsControl(r):
			out.WriteByte(' ')
		case isWordRune(r) || strings.ContainsRune(plain, r):
			out.WriteRune(r)
		case r == '_' && i > 0 && i+1 < len(runes) && isWordRune(runes[i-1]) && isWordRune(runes[i+1]):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	if out.Len() == 0 {
		return `" "`
	}
	return `"` + out.String() + `"`
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }
