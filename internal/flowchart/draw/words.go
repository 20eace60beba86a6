package draw

import (
	"unicode"

	"strata/internal/flowchart"
)

// words is what the page and the command say themselves, in one language.
type words struct {
	tag, title, heading, legend string
	// roles are in the order of flowchart.Roles.
	roles                    [5]string
	done, wrote, wroteLayout string
}

var languages = map[string]words{
	"en": {
		tag: "en", title: "%s flowchart", heading: "%s", legend: "Legend",
		roles: [5]string{"AI step", "Output / report", "Decision", "Script", "End"},
		done:  "[done] nodes: %d, edges: %d, theme: %s\n", wrote: "[output] %s\n", wroteLayout: "[layout] %s\n",
	},
	"zh": {
		tag: "zh-CN", title: "%s 执行决策流程图", heading: "%s · AI 执行决策流程图", legend: "图例",
		roles: [5]string{"AI 执行", "输出/报告", "决策点", "脚本", "终止"},
		done:  "[完成] 节点: %d, 边: %d, 主题: %s\n", wrote: "[输出] %s\n", wroteLayout: "[调试] %s\n",
	},
}

// languageOf takes a chart for Chinese if a fair share of its letters are Han.
// One of those says as much as several Latin ones, and Chinese charts are full of
// Latin names. Japanese also uses Han, and is better served by English words.
func languageOf(chart *flowchart.Chart) string {
	var han, kana, others int
	count := func(text string) {
		for _, r := range text {
			switch {
			case unicode.Is(unicode.Han, r):
				han++
			case unicode.In(r, unicode.Hiragana, unicode.Katakana):
				kana++
			case unicode.IsLetter(r):
				others++
			}
		}
	}
	count(chart.Title + chart.Subtitle)
	for _, node := range chart.Nodes {
		count(node.Label + node.Subtitle)
	}
	for _, edge := range chart.Edges {
		count(edge.Label)
	}
	if han*10 > others && han > kana*6 {
		return "zh"
	}
	return "en"
}
