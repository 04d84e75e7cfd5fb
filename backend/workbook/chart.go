package workbook

import (
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"assize/backend/domain"
)

// The pixels that excelize takes a unit of width, and a streamed row, to have when it anchors a chart.
const unitPixels, rowPixels = 8, 18

// chart has a bar for each of some figures, from 0 to 1, shaded to show its interval.
type chart struct {
	title, format string
	bars          []bar
}

type bar struct {
	name             string
	low, value, high float64
}

// qualityChart goes by the ground truth, or where there is none by an evaluator.
func qualityChart(r Report) chart {
	c := chart{title: "How good the product is, from worst possible to best", format: percent}
	for _, criterion := range r.Criteria {
		sum, doubt := criterion.lead()
		if !criterion.hasGoodEnd() || sum.Low == nil {
			continue
		}
		part := func(x *float64) float64 { return (*x - float64(criterion.Min)) / float64(len(criterion.Answers)-1) }
		name := fmt.Sprintf("%s%s: %s", domain.Excerpt(criterion.Name, 24), doubt, amount(criterion.Rubric, *sum.Mean))
		c.bars = append(c.bars, bar{name, part(sum.Low), part(sum.Mean), part(sum.High)})
	}
	return c
}

func trustChart(r Report) chart {
	c := chart{title: "How well each evaluator agrees with the labels (kappa)", format: "0.0"}
	for criterion, e := range r.measured {
		if a := e.Headline; a.Kappa != nil {
			name := fmt.Sprintf("%s, %s: %.2f", domain.Excerpt(criterion.Name, 18), domain.Excerpt(e.Name, 14), *a.Kappa)
			c.bars = append(c.bars, bar{name, *a.Low, *a.Kappa, *a.High})
		}
	}
	return c
}

// charts draws those that have bars side by side, each from a column on, and keeps their figures on a hidden sheet.
func (s *sheet) charts(middle int, all ...chart) {
	all = slices.DeleteFunc(all, func(c chart) bool { return len(c.bars) == 0 })
	if len(all) == 0 || s.err != nil {
		return
	}
	edges, rows := []int{0, middle, len(s.widths)}, 0
	if len(all) == 1 {
		edges = slices.Delete(edges, 1, 2)
	}
	for _, c := range all {
		rows = max(rows, 6+len(c.bars))
	}
	s.gap()
	s.addSheet(chartSheet)
	data := s.newSheet(chartSheet, layout{widths: []float64{44, 20, 20, 20}})
	s.check(s.file.SetSheetVisible(chartSheet, false))
	for i, c := range all {
		drawn := c.drawn(data)
		drawn.Dimension = excelize.ChartDimension{Width: uint(s.width(edges[i], edges[i+1]-edges[i]) * unitPixels), Height: uint(rows * rowPixels)}
		s.check(s.file.AddChart(s.name, cellName(edges[i]+1, s.rows+1), drawn))
	}
	data.finish()
	for range rows {
		s.gap()
	}
}

// drawn writes the figures. The bars overlap wholly, the longest and palest first.
func (c chart) drawn(data *sheet) *excelize.Chart {
	data.row(subhead.cell(c.title), subhead.cell("Could be up to"), subhead.cell("Best estimate"), subhead.cell("At least"))
	head := data.rows
	for _, b := range c.bars {
		data.row(plain.cell(b.name), plain.cell(b.high), plain.cell(b.value), plain.cell(b.low))
	}
	fill := func(colour string) excelize.Fill {
		return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
	}
	cells := func(column rune, first, last int) string {
		return fmt.Sprintf("'%s'!$%c$%d:$%[2]c$%[4]d", chartSheet, column, first, last)
	}
	font := excelize.Font{Family: "Calibri", Size: 10, Color: ink}
	drawn := &excelize.Chart{
		Type: excelize.Bar, Overlap: new(100), GapWidth: new(uint(55)), VaryColors: new(false),
		Title:  excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: c.title, Font: &excelize.Font{Family: "Calibri", Size: 12, Bold: true, Color: ink}}}},
		Legend: excelize.ChartLegend{Position: "bottom", Font: &font},
		XAxis:  excelize.ChartAxis{ReverseOrder: true, Font: font},
		YAxis: excelize.ChartAxis{Minimum: new(0.0), Maximum: new(1.0), MajorUnit: 0.2, MajorGridLines: true, Font: font,
			NumFmt: excelize.ChartNumFmt{CustomNumFmt: c.format}},
		Border: excelize.LineOptions{Type: excelize.LineNone},
		Format: excelize.GraphicOptions{AltText: c.title + ". The tables below have the same figures.", PrintObject: new(true)},
	}
	for i, colour := range []string{accentLow, accentMid, accent} {
		column := rune('B' + i)
		drawn.Series = append(drawn.Series, excelize.ChartSeries{
			Name: cells(column, head, head), Categories: cells('A', head+1, data.rows), Values: cells(column, head+1, data.rows), Fill: fill(colour),
		})
	}
	return drawn
}
