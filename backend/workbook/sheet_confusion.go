package workbook

import (
	"fmt"
	"slices"

	"assize/backend/domain"
	"assize/backend/stats"
)

// longScale is the number of levels past which a scale is shown in brief.
const longScale = 11

func (b *book) confusion(r Report) {
	columns := 7
	for c := range r.measured {
		if c.Type == domain.Scale {
			columns = max(columns, min(len(c.Answers), longScale)+2)
		}
	}
	s := b.newSheet(confusionSheet, layout{widths: append([]float64{22}, slices.Repeat([]float64{11}, columns)...)})
	defer s.finish()
	s.line(title, "Confusion")
	s.line(muted, "Each count is a number of items. Boxed counts are where the score and the ground truth agree.")
	if !slices.ContainsFunc(r.Criteria, Criterion.measurable) {
		s.line(plain, "No evaluator has been checked against labels yet.")
	}
	for c, e := range r.measured {
		s.keep(min(len(c.Answers), longScale) + 9)
		s.section(c.Name + ": " + e.Name)
		s.line(plain, kappaSentence(e.Headline, e.Basis)+" "+domain.Count(e.Errors, "error")+".")
		switch {
		case e.Headline.N == 0:
		case c.Type == domain.MultiSelect:
			s.tagTable(e.Headline)
		default:
			s.matrix(c.Rubric, e.Headline)
		}
	}
}

func (s *sheet) matrix(r domain.Rubric, a stats.Agreement) {
	table := a.Tables[0]
	names, counts := banded(r, table.Counts)
	centred, total := subhead.aligned("center"), muted.on(paper).as(whole).aligned("center")
	s.row(subhead.cell(nil), centred.across(len(names), "Score"), subhead.across(2, nil))
	head := []cell{subhead.cell("Ground truth")}
	for _, name := range names {
		head = append(head, centred.cell(name))
	}
	s.row(append(head, centred.cell("Total"), centred.cell("Share"))...)

	scored := make([]int, len(names))
	for truth, row := range counts {
		cells, sum := []cell{plain.strong().cell(names[truth])}, 0
		if len(names) == len(r.Answers) {
			cells[0].value = answerName(r, truth)
		}
		for score, n := range row {
			cells = append(cells, countCell(n, a.N, truth == score))
			sum, scored[score] = sum+n, scored[score]+n
		}
		s.row(append(cells, total.cell(sum), total.as(percent).aligned("center").cell(float64(sum)/float64(a.N)))...)
	}
	totals, shares := []cell{muted.on(paper).cell("Total")}, []cell{muted.on(paper).cell("Share")}
	for _, n := range scored {
		totals = append(totals, total.cell(n))
		shares = append(shares, total.as(percent).aligned("center").cell(float64(n)/float64(a.N)))
	}
	s.row(append(totals, total.cell(a.N), total.cell(nil))...)
	s.row(append(shares, total.across(2, nil))...)

	rates := fmt.Sprintf("The score is exactly the ground truth for %.1f%% of items.", 100*table.Match)
	if table.TruePositiveRate != nil {
		rates += fmt.Sprintf(" Where the ground truth is yes, so are %.1f%% of scores (the true-positive rate).", 100**table.TruePositiveRate)
	}
	if table.TrueNegativeRate != nil {
		rates += fmt.Sprintf(" Where it is no, so are %.1f%% (the true-negative rate).", 100**table.TrueNegativeRate)
	}
	if len(names) < len(r.Answers) {
		rates += " Neighbouring levels are grouped here; kappa uses each level."
	}
	s.line(muted, rates)
}

// banded groups a long scale's levels so that its matrix fits on a page.
func banded(r domain.Rubric, counts [][]int) (names []string, grouped [][]int) {
	size := (len(counts) + longScale - 1) / longScale
	for first := 0; first < len(counts); first += size {
		name := r.Format(r.LevelValue(first))
		if last := min(first+size, len(counts)) - 1; last > first {
			name += " to " + r.Format(r.LevelValue(last))
		}
		names = append(names, name)
	}
	for range names {
		grouped = append(grouped, make([]int, len(names)))
	}
	for truth, row := range counts {
		for score, n := range row {
			grouped[truth/size][score/size] += n
		}
	}
	return names, grouped
}

func (s *sheet) tagTable(a stats.Agreement) {
	head := []cell{subhead.cell("Tag")}
	for _, name := range []string{"In both", "Missed by evaluator", "Added by evaluator", "In neither", "Kappa", "95% low", "95% high"} {
		head = append(head, subhead.aligned("center").cell(name))
	}
	s.row(head...)
	number := plain.as(decimal).aligned("center")
	for _, t := range a.Tables {
		s.row(plain.strong().cell(t.Tag),
			countCell(t.Counts[1][1], a.N, true), countCell(t.Counts[1][0], a.N, false),
			countCell(t.Counts[0][1], a.N, false), countCell(t.Counts[0][0], a.N, true),
			number.strong().cell(kappaValue(t.Estimate)), number.cell(figure(t.Low)), number.cell(figure(t.High)))
	}
	s.line(muted, "The criterion's kappa is the mean of its tags' kappas. A tag that both always give, or never give, has none.")
}

// countCell boxes agreement, and tints a disagreement that is common enough to look into.
func countCell(n, items int, agrees bool) cell {
	look := plain.as(whole).aligned("center")
	switch {
	case agrees:
		look = look.strong().on(accentDim)
		look.boxed = true
	case n == 0:
		look = look.in(grey)
	case 20*n >= items:
		look = look.in(red).on(redDim)
	}
	return look.cell(n)
}
