package workbook

import (
	"fmt"
	"slices"

	"assize/backend/domain"
	"assize/backend/stats"
)

// mostPairs keeps a crowd's pairs from filling page after page.
const mostPairs = 15

func (r Report) hasTeam() bool {
	return slices.ContainsFunc(r.Criteria, func(c Criterion) bool { return c.Team != nil })
}

func (b *book) annotators(r Report) {
	if !r.hasTeam() {
		return
	}
	s := b.newSheet(annotatorsSheet, layout{widths: []float64{36, 10, 10, 10, 10, 46}})
	defer s.finish()
	s.line(title, "Annotators")
	s.line(muted, "How well the annotators agree with each other, by their blind labels. An evaluator is checked against their combined answer, so it may do somewhat better than this, but seldom much.")
	for _, c := range r.Criteria {
		if c.Team == nil {
			continue
		}
		pairs := c.Team.Pairs
		if len(pairs) > mostPairs || len(pairs) == 1 {
			pairs = nil
		}
		s.keep(len(c.Team.Raters) + len(pairs) + 7)
		s.section(c.Name)
		s.line(plain, teamSentence(*c.Team))
		s.raters("With the other annotators", "Pairs", c.Team.Raters)
		s.raters("With each other", "Items", pairs)
	}
}

func teamSentence(t Team) string {
	text := kappaSentence(stats.Agreement{N: t.N, Estimate: t.Estimate}, "between any two annotators")
	if t.Kappa != nil {
		text += fmt.Sprintf(" Two labels of one item are exactly the same %.0f%% of the time.", 100*t.Match)
	}
	if a := t.Alpha; a.Alpha != nil {
		text += fmt.Sprintf(" Krippendorff's alpha is %.2f (%.2f to %.2f), on %s.", *a.Alpha, *a.Low, *a.High, domain.Count(a.N, "item"))
	}
	return text
}

func (s *sheet) raters(name, counted string, raters []Rater) {
	if len(raters) == 0 {
		return
	}
	right := subhead.aligned("right")
	s.row(subhead.cell(name), right.cell("Kappa"), right.cell("95% low"), right.cell("95% high"), right.cell(counted), subhead.cell(nil))
	for _, rater := range raters {
		figures := Figure{rater.N, rater.Kappa, rater.Low, rater.High}.cells(decimal, body.strong().as(decimal))
		s.row(slices.Concat([]cell{body.cell(rater.Name)}, figures, []cell{body.in(grey).cell(sentences(rater.Remark, rater.Undefined))})...)
	}
}
