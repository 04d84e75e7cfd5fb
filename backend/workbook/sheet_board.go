package workbook

import (
	"cmp"
	"slices"
)

func (b Board) empty() bool {
	return len(b.Findings) == 0 && (len(b.Groups) == 0 || len(b.Series) == 0)
}

func (s Series) source() string { return cmp.Or(s.Evaluator, "Ground truth") }

// brief is the source, under its criterion's name.
func (s Series) brief() string {
	switch {
	case s.Measure:
		return "Measure"
	case s.Doubt != "":
		return s.Evaluator + ", not trusted"
	}
	return s.source()
}

func (b *book) slices(board Board) {
	b.board(slicesSheet, "Slice", board,
		"How good the product is in each slice of the items. A result is marked ▼ or ▲ where its whole 95% interval is below or above the first row's result.",
		func(series Series, at int) int {
			own, all := series.Results[at], series.Results[0]
			if own.Low == nil || all.Value == nil {
				return 0
			}
			return side(*own.Low-*all.Value, *own.High-*all.Value)
		})
}

func (b *book) runs(board Board) {
	b.board(runsSheet, "Test run", board,
		"How good the product is in each test run, oldest first. A result is marked ▼ or ▲ where it is clearly below or above the first run's, on the cases that both answered.",
		func(series Series, at int) int { return series.Changes[at].side() })
}

// side is 1 or -1 for an interval that is wholly above or below 0.
func side(low, high float64) int {
	if low <= 0 && high >= 0 {
		return 0
	}
	return cmp.Compare(low, 0)
}

func (f Figure) side() int {
	if f.Low == nil || f.High == nil {
		return 0
	}
	return side(*f.Low, *f.High)
}

// board puts every result in one matrix, and then each column of that in a table with its intervals.
// stands says whether a group's result stands out below or above.
func (b *book) board(name, noun string, board Board, about string, stands func(Series, int) int) {
	if board.empty() {
		return
	}
	const across = 9
	s := b.newSheet(name, layout{widths: append([]float64{22}, slices.Repeat([]float64{13.5}, across)...)})
	defer s.finish()
	s.line(title, name)
	if len(board.Groups) > 0 {
		s.line(muted, about)
	}
	for _, note := range board.Notes {
		s.line(warning, note)
	}
	measured := slices.DeleteFunc(slices.Clone(board.Series), func(series Series) bool { return measureOf(series.Rubric).name == "" })
	for part := range slices.Chunk(measured, across-1) {
		s.gap()
		s.resultMatrix(noun, board.Groups, part, stands)
	}
	if len(board.Findings) > 0 {
		s.section("Weak spots")
		s.line(muted, "Where the product, or an evaluator's agreement, is worse than elsewhere by more than luck explains.")
	}
	for _, finding := range board.Findings {
		s.line(body, finding)
	}
	for _, series := range board.Series {
		s.keep(len(board.Groups) + 5)
		s.series(noun, board.Groups, series, stands)
	}
}

func (s *sheet) resultMatrix(noun string, groups []Group, all []Series, stands func(Series, int) int) {
	right := subhead.aligned("right")
	s.keep(len(groups) + 2)
	head, under := []cell{subhead.cell(noun), right.cell("Items")}, []cell{subhead.across(2, nil)}
	for _, series := range all {
		head, under = append(head, right.cell(series.Name)), append(under, muted.on(accentDim).aligned("right").atTop().cell(series.brief()))
	}
	s.row(head...)
	s.row(under...)
	for at, group := range groups {
		cells := []cell{body.strong().cell(group.Name), body.in(grey).as(whole).cell(group.Items)}
		for _, series := range all {
			cells = append(cells, series.marked(body, measureOf(series.Rubric).format, stands(series, at)).cell(figure(series.Results[at].Value)))
		}
		s.row(cells...)
	}
}

// marked puts an arrow in a number's format, so that the cell stays a number. Only a number's rise has no colour, since it need not be good.
func (s Series) marked(look style, format string, stands int) style {
	if stands == 0 {
		return look.as(format)
	}
	arrow, colour, fill := `"▲ "`, green, greenDim
	if stands < 0 {
		arrow, colour, fill = `"▼ "`, red, redDim
	}
	if look = look.strong().as(arrow + format + ";" + arrow + "-" + format); !s.Type.HasKappa() {
		return look
	}
	return look.in(colour).on(fill)
}

func (s *sheet) series(noun string, groups []Group, series Series, stands func(Series, int) int) {
	m := measureOf(series.Rubric)
	s.section(sectionName(series.Name, series.source()))
	s.line(muted, series.Doubt)
	head, right := []cell{subhead.cell(noun)}, subhead.aligned("right")
	headers := func(has bool, name, counted string) {
		if has {
			head = append(head, right.cell(name), right.cell("95% low"), right.cell("95% high"), right.cell(counted))
		}
	}
	headers(m.name != "", m.name, "Items")
	headers(series.Kappas != nil, "Kappa", "Labelled")
	headers(series.Changes != nil, "Change", "Cases")
	s.row(head...)
	for at, group := range groups {
		cells := []cell{body.strong().cell(group.Name)}
		if m.name != "" {
			cells = append(cells, series.Results[at].cells(m.format, series.marked(body.strong(), m.format, stands(series, at)))...)
		}
		if series.Kappas != nil {
			cells = append(cells, series.Kappas[at].cells(decimal, body.strong().as(decimal))...)
		}
		if signed := "+" + m.format + ";-" + m.format + ";" + m.format; series.Changes != nil {
			cells = append(cells, series.Changes[at].cells(signed, body.strong().as(signed))...)
		}
		s.row(cells...)
	}
}

// cells are the value, its interval and its count.
func (f Figure) cells(format string, look style) []cell {
	if f.N == 0 {
		return slices.Repeat([]cell{body.in(grey).aligned("right").cell(figure(nil))}, 4)
	}
	return []cell{look.cell(figure(f.Value)), body.as(format).cell(figure(f.Low)), body.as(format).cell(figure(f.High)), body.in(grey).as(whole).cell(f.N)}
}
