package layout

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"strata/internal/flowchart"
)

var words = []string{"go", "check the cache", "是否通过审查？", "pkg/very_long_module_name.SomeType.someMethodWithALongName", "WWWWWWWW", "🚀", "two\nlines"}

func randomText(random *rand.Rand, chanceOfNone float64) string {
	var parts []string
	for more := random.Float64() >= chanceOfNone; more; more = random.IntN(3) == 0 {
		parts = append(parts, words[random.IntN(len(words))])
	}
	return strings.Join(parts, " ")
}

// randomChart gives most nodes a source among the reach nodes before them, and some nodes several.
func randomChart(seed uint64, size, reach int) *flowchart.Chart {
	random := rand.New(rand.NewPCG(seed, 1))
	types := []flowchart.Type{flowchart.Entry, flowchart.Decision, flowchart.Decision, flowchart.Process, flowchart.Output, flowchart.Terminal}
	sides := []flowchart.Side{flowchart.Bottom, flowchart.Bottom, flowchart.Left, flowchart.Right}
	chart := &flowchart.Chart{}
	for i := range size {
		chart.Nodes = append(chart.Nodes, flowchart.Node{
			ID: fmt.Sprint(i), Type: types[random.IntN(len(types))], Role: flowchart.Roles[random.IntN(len(flowchart.Roles))],
			Label: randomText(random, 0.02), Subtitle: randomText(random, 0.7),
		})
		for more := i > 0 && random.IntN(15) > 0; more; more = random.IntN(3) == 0 {
			from := fmt.Sprint(i - 1 - random.IntN(min(i, reach)))
			chart.Edges = append(chart.Edges, flowchart.Edge{From: from, To: fmt.Sprint(i), Label: randomText(random, 0.6), Side: sides[random.IntN(len(sides))]})
		}
	}
	for range random.IntN(2 + min(size, 60)/3) {
		chart.Loops = append(chart.Loops, flowchart.Loop{From: fmt.Sprint(random.IntN(size)), To: fmt.Sprint(random.IntN(size)), Label: randomText(random, 0.4)})
	}
	return chart
}

func place(t testing.TB, chart *flowchart.Chart) *Drawing {
	t.Helper()
	drawing, err := Place(chart)
	if err != nil {
		t.Fatal(err)
	}
	return drawing
}

func TestRandomChartsAreDrawnCleanly(t *testing.T) {
	for seed := range uint64(600) {
		chart := randomChart(seed, 1+int(seed%40), 1+int(seed%13))
		drawing := place(t, chart)
		if fault := findFault(chart, drawing); fault != "" {
			t.Fatalf("seed %d: %s", seed, fault)
		}
		if !reflect.DeepEqual(drawing, place(t, chart)) {
			t.Fatalf("seed %d: a second drawing differs", seed)
		}
	}
}

func TestLargeChartsAreDrawnCleanly(t *testing.T) {
	for _, reach := range []int{4, 300} {
		chart := randomChart(7, 300, reach)
		if fault := findFault(chart, place(t, chart)); fault != "" {
			t.Errorf("reach %d: %s", reach, fault)
		}
	}
}

// sketch reads edges such as "a <b", in which < and > are sides and a "?" in an id makes a decision.
func sketch(edges ...string) *flowchart.Chart {
	var list []flowchart.Edge
	for _, text := range edges {
		from, to, _ := strings.Cut(text, " ")
		side := map[byte]flowchart.Side{'<': flowchart.Left, '>': flowchart.Right}[to[0]]
		list = append(list, flowchart.Edge{From: from, To: strings.TrimLeft(to, "<>"), Side: side})
	}
	chart := flowchart.FromGraph("", nil, list)
	for i, node := range chart.Nodes {
		if strings.Contains(node.ID, "?") {
			chart.Nodes[i].Type = flowchart.Decision
		}
	}
	return chart
}

func TestLevelsAndSides(t *testing.T) {
	for name, test := range map[string]struct {
		edges []string
		// want gives each node's level, and whether it is left of, on or right of the axis.
		want string
	}{
		"a decision's branches stay on its level": {[]string{"a q?", "q? <no", "q? >yes", "q? on", "yes end"}, "a:0= q?:1= no:1< yes:1> on:2= end:2>"},
		"a fork goes down and merges on the axis": {[]string{"a <l", "a >r", "l l2", "l2 m", "r m"}, "a:0= l:1< r:1> l2:2< m:3="},
		"a lone side branch moves aside":          {[]string{"a <l", "l m"}, "a:0= l:1< m:2<"},
		"a merge is below all its sources":        {[]string{"q? >m", "q? a", "a b", "b m"}, "q?:0= m:3= a:1= b:2="},
		"a side holds one branch":                 {[]string{"q? <a", "q? <b", "q? >r?", "r? >c"}, "q?:0= a:0< b:1< r?:0> c:0>"},
		"a loop has no say":                       {[]string{"a b", "b c", "c a"}, "a:0= b:1= c:2="},
	} {
		chart := sketch(test.edges...)
		var got []string
		for i, box := range place(t, chart).Boxes {
			got = append(got, fmt.Sprintf("%s:%d%c", chart.Nodes[i].ID, box.Level, "<=>"[1+sign(box.Center.X-Axis)]))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %v, want %s", name, got, test.want)
		}
	}
}

func TestUsualSizes(t *testing.T) {
	chart := sketch("a q?", "q? end")
	chart.Nodes[2].Type, chart.Edges[1].Label = flowchart.Terminal, "yes"
	var got []Rect
	for _, box := range place(t, chart).Boxes {
		got = append(got, box.Rect())
	}
	if want := []Rect{{230, 32, 220, 44}, {265, 108, 150, 60}, {280, 224, 120, 44}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWrap(t *testing.T) {
	for text, want := range map[string][]string{
		"":                         nil,
		"one two three four":       {"one two", "three four"},
		"first\nsecond\x00third":   {"first", "second", "third"},
		"一二三四五六。七八":                {"一二三四五", "六。七八"},
		"package.Receiver.method":  {"package.", "Receiver.", "method"},
		"aaaaaaaaaaaaaaaaaaaaaaaa": {"aaaaaaaa", "aaaaaaaa", "aaaaaaaa"},
	} {
		if got := Wrap(text, 10, 60); !slices.Equal(got.Lines, want) || got.Width > 60 {
			t.Errorf("%q: got %q, %d wide; want %q", text, got.Lines, got.Width, want)
		}
	}
}

// tangle is a chain with an edge from each node to a random later one: the most levels and the longest edges.
func tangle(size int) *flowchart.Chart {
	random := rand.New(rand.NewPCG(1, 2))
	var edges []string
	for i := range size - 1 {
		edges = append(edges, fmt.Sprint(i, i+1), fmt.Sprint(i, i+1+random.IntN(size-1-i)))
	}
	return sketch(edges...)
}

func TestAChartTooTangledToDrawIsRefused(t *testing.T) {
	if _, err := Place(tangle(5000)); err == nil || !strings.Contains(err.Error(), "split the chart") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkThousandNodes(b *testing.B) {
	for _, test := range []struct {
		name  string
		chart *flowchart.Chart
	}{{"deep", randomChart(1, 1000, 5)}, {"wide", randomChart(1, 1000, 1000)}, {"tangled", tangle(1000)}} {
		b.Run(test.name, func(b *testing.B) {
			for b.Loop() {
				place(b, test.chart)
			}
		})
	}
}

func FuzzParseAndPlace(f *testing.F) {
	for seed := range uint64(4) {
		var text strings.Builder
		if err := randomChart(seed, 6, 3).WriteJSON(&text); err != nil {
			f.Fatal(err)
		}
		f.Add([]byte(text.String()))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if chart, _ := flowchart.Parse(data); chart != nil {
			if fault := findFault(chart, place(t, chart)); fault != "" {
				t.Fatal(fault)
			}
		}
	})
}
