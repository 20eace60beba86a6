package draw

import (
	"strata/internal/flowchart"
	"strata/internal/flowchart/layout"
)

type chip struct {
	item  flowchart.LegendItem
	label layout.Text
	area  layout.Rect
}

// placedLegend lies under the chart; its area starts at the rule and is at least as wide as the chart.
type placedLegend struct {
	chips []chip
	area  layout.Rect
}

func (p *picture) legendItems() []flowchart.LegendItem {
	if len(p.chart.Legend) > 0 {
		return p.chart.Legend
	}
	var items []flowchart.LegendItem
	for i, role := range flowchart.Roles {
		items = append(items, role.Means(p.words.roles[i]))
	}
	return items
}

func (p *picture) placeLegend(chart layout.Rect) placedLegend {
	const leastWidth, gap, captionHeight = 480, 12, 36
	width := max(chart.Width, leastWidth)
	legend := placedLegend{area: layout.Rect{X: chart.X - (width-chart.Width)/2, Y: chart.Y + chart.Height + 48, Width: width, Height: captionHeight}}
	for _, item := range p.legendItems() {
		label := layout.Wrap(item.Label, layout.SmallText, leastWidth/2)
		legend.chips = append(legend.chips, chip{item, label, layout.Rect{Width: label.Width + 24, Height: max(24, label.Height()+8)}})
	}
	for rest := legend.chips; len(rest) > 0; {
		count, used, height := 0, -gap, 0
		for ; count < len(rest) && (count == 0 || used+gap+rest[count].area.Width <= width); count++ {
			used, height = used+gap+rest[count].area.Width, max(height, rest[count].area.Height)
		}
		x := legend.area.X + (width-used)/2
		for i := range rest[:count] {
			rest[i].area.X, rest[i].area.Y = x, legend.area.Y+legend.area.Height
			x += rest[i].area.Width + gap
		}
		legend.area.Height += height + gap/2
		rest = rest[count:]
	}
	return legend
}

func (p *picture) legend(c *canvas, legend placedLegend) {
	area := legend.area
	c.printf(`<g class="legend">`)
	c.printf(`<path d="M%d %d L%d %[2]d" stroke="%[4]s" stroke-width="0.5"/>`, area.X, area.Y, area.X+area.Width, p.theme.rule)
	c.text(layout.Wrap(p.words.legend, layout.SmallText, area.Width), layout.Point{X: area.X + area.Width/2, Y: area.Y + 10}, "middle", 400, p.theme.secondary)
	for _, chip := range legend.chips {
		colors, text := p.theme.recolor(chip.item)
		c.box(chip.area, 6, colors)
		c.text(chip.label, layout.Point{X: chip.area.X + chip.area.Width/2, Y: chip.area.Y + 4}, "middle", 400, text)
	}
	c.printf(`</g>`)
}
