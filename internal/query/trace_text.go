package query

import (
	"fmt"
	"strings"
)

// style is how a trace is written: as a tree for a terminal or as Markdown.
type style struct {
	title, heading          string
	branch, last, bar, none string
	code                    func(string) string
	// gap parts one block from the next.
	gap string
}

var (
	treeStyle     = style{title: "%s", heading: "%s:", branch: "├── ", last: "└── ", bar: "│   ", none: "    ", code: itself[string]}
	markdownStyle = style{title: "# Call chain of %s", heading: "## %s", branch: "- ", last: "- ", bar: "  ", none: "  ", code: codeSpan, gap: "\n"}
)

// codeSpan quotes text for Markdown, whatever backticks it holds.
func codeSpan(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	padding := when(len(fence) > 1, " ")
	return fence + padding + text + padding + fence
}

// Text draws the calls as a tree.
func (r *TraceResult) Text() string { return r.write(treeStyle) }

// Markdown gives the calls as nested lists.
func (r *TraceResult) Markdown() string { return r.write(markdownStyle) }

func (r *TraceResult) write(style style) string {
	var t text
	heading := func(format string, args ...any) {
		t.WriteString(style.gap)
		t.line(style.heading, fmt.Sprintf(format, args...))
		t.WriteString(style.gap)
	}
	t.line(style.title, style.code(r.Target.SymbolName)+"  "+style.code(place(r.Target.FilePath, r.Target.Line)))
	var callers int
	for callers < len(r.Paths) && r.Paths[callers].Direction == Callers {
		callers++
	}
	if r.Direction != Callees {
		heading("Callers (%d known, to depth %d)", r.TotalCallers, r.Depth)
		r.writeNodes(&t, style, "", r.Paths[:callers])
	}
	if r.Direction != Callers {
		heading("Callees (%d known, to depth %d)", r.TotalCallees, r.Depth)
		r.writeNodes(&t, style, "", r.Paths[callers:])
	}
	if r.Usage != nil {
		heading("Usage paths (%d, from %s)", r.TotalUsagePaths, count(r.TotalEntryPoints, "entry point"))
		for i, hops := range r.UsagePaths {
			t.line("%d. %s", r.Pagination.Offset+i+1, strings.Join(mapped(hops, func(h Hop) string { return h.asCaller(style) }), " → "))
		}
	}
	var closing text
	closing.unresolved(r.UnresolvedCallers, mayCallIt)
	closing.unresolved(r.UnresolvedCallees, "in it "+mayCallMore)
	if closing.more(r.Pagination); r.Truncated && !r.Pagination.HasMore {
		closing.line("Deeper calls are left out; raise the limit to see them.")
	}
	for line := range strings.Lines(closing.finish(&r.Answer)) {
		if style.gap != "" {
			line = markdownEscapes.Replace(line)
		}
		t.WriteString(style.gap + line)
	}
	return t.String()
}

var markdownEscapes = strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "*", `\*`, "_", `\_`)

func (r *TraceResult) writeNodes(t *text, style style, indent string, nodes []*TraceNode) {
	for i, node := range nodes {
		branch, below := style.branch, style.bar
		if i == len(nodes)-1 {
			branch, below = style.last, style.none
		}
		line := node.asCaller(style)
		if node.Direction == Callees {
			line = node.asCallee(style)
		}
		children := *node.children()
		hidden := node.Total - len(children)
		t.line("%s%s%s%s", indent, branch, line, tags(
			when(node.CycleDetected && node.CycleAt == node.SymbolID, "cycle"),
			when(node.CycleDetected && node.CycleAt != node.SymbolID, "cycle back to "+style.code(node.CycleAt)),
			when(hidden > 0 && node.Depth < r.Depth, fmt.Sprintf("+%d", hidden))))
		r.writeNodes(t, style, indent+below, children)
	}
}

// asCaller shows a symbol at the lines where it calls.
func (h Hop) asCaller(style style) string {
	lines := h.call.Lines
	if len(lines) == 0 {
		lines = []int32{h.Line}
	}
	return h.at(style, place(h.FilePath, lines...), "")
}

// asCallee shows a symbol at its definition, with the lines where it is called.
func (h Hop) asCallee(style style) string {
	return h.at(style, place(h.FilePath, h.Line), ", at line "+lineList(h.call.Lines))
}

func (h Hop) at(style style, where, suffix string) string {
	name, remark := when(h.SymbolName != h.FilePath, style.code(h.SymbolName)+"  "), h.call.remark()
	return name + style.code(where) + suffix + tags(when(remark != "", style.code(remark)), when(h.Test, "test"))
}
