package flowchart

import (
	"reflect"
	"strings"
	"testing"
)

func TestFromGraphTurnsBackEdgesIntoLoops(t *testing.T) {
	chart := FromGraph("t", []Node{{ID: "b"}, {ID: "a", Type: Entry}, {ID: "b", Label: "again"}}, []Edge{
		{From: "a", To: "b"}, {From: "a", To: "b", Label: "again"}, {From: "b", To: "c"},
		{From: "c", To: "a", Label: "retry"}, {From: "c", To: "c"}, {From: "a", To: "c"},
	})
	want := &Chart{
		Title: "t",
		Nodes: []Node{{"b", Process, RoleScript, "b", ""}, {"a", Entry, RoleScript, "a", ""}, {"c", Process, RoleScript, "c", ""}},
		Edges: []Edge{{"a", "b", "", Bottom}, {"b", "c", "", Bottom}, {"a", "c", "", Bottom}},
		Loops: []Loop{{"c", "a", "retry", LeftEdge}, {"c", "c", "", LeftEdge}},
	}
	if !reflect.DeepEqual(chart, want) {
		t.Errorf("got %+v\nwant %+v", chart, want)
	}
}

func TestMermaidKeepsTextAsText(t *testing.T) {
	chart := FromGraph("t", []Node{
		{ID: `"]; click`, Type: Entry, Label: "__init__<T>", Subtitle: "my_file.py:3"},
		{ID: "end", Type: Decision, Label: "`x` %% #1;"},
	}, []Edge{{From: `"]; click`, To: "end", Label: `a|"b"`}, {From: "end", To: "end", Label: "style a:b"}})
	var out strings.Builder
	if err := chart.WriteMermaid(&out); err != nil {
		t.Fatal(err)
	}
	want := `flowchart TD
  n0(["#95;#95;init#95;#95;#60;T#62;<br>my_file.py:3"]):::script
  n1{"#96;x#96; #37;#37; #35;1#59;"}:::script
  n0 -->|"a#124;#34;b#34;"| n1
  n1 -.->|"style#32;a#58;b"| n1
  classDef script fill:#E1F5EE,stroke:#0F6E56,color:#2C2C2A
`
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}
