package workbook

import (
	"slices"
	"strconv"
	"strings"

	"assize/backend/domain"
)

func (b *book) criteria(r Report) {
	s := b.newSheet(criteriaSheet, layout{widths: []float64{24, 62, 11, 11}})
	defer s.finish()
	s.line(title, "Criteria")
	s.line(muted, "What the annotators were asked, and how often the ground truth has each answer.")
	if len(r.Criteria) == 0 {
		s.line(plain, "This benchmark has no criteria yet.")
	}
	for _, c := range r.Criteria {
		s.keep(min(len(c.Answers), longScale)*3/2 + 9)
		s.section(c.Name)
		s.fact("Question", plain.strong(), c.Question)
		s.fact("Guidance", plain, c.Guidance)
		s.fact("Type", plain, typeName(c.Rubric))
		s.fact("Only in the slice", plain, c.Slice)
		s.fact("Version", plain, strconv.Itoa(c.Version))
		s.fact("Labels", plain, labelling(c))
		s.fact("Annotators", plain, strings.Join(c.Annotators, ", "))
		if !c.Measure && slices.ContainsFunc(c.Answers, c.lists) {
			s.rubric(c)
		}
	}
}

// lists leaves out a long scale's bare numbers, which would bury the levels that say something.
func (c Criterion) lists(answer domain.Answer) bool {
	return len(c.Answers) <= longScale || answer != domain.Answer{}
}

func (s *sheet) rubric(c Criterion) {
	right := subhead.aligned("right")
	s.row(subhead.cell("Answer"), subhead.cell("Meaning"), right.cell("Items"), right.cell("Share"))
	for i, answer := range c.Answers {
		var items, share any
		if c.Truth.N > 0 && i < len(c.Truth.Shares) {
			items, share = c.Truth.Shares[i].Count, c.Truth.Shares[i].Share
		}
		if !c.lists(answer) {
			continue
		}
		s.row(body.strong().cell(answerName(c.Rubric, i)), body.cell(answer.Meaning), body.as(whole).cell(items), body.as(tenths).cell(share))
	}
}

func answerName(r domain.Rubric, position int) string {
	name := r.Answers[position].Name
	if r.Type != domain.Scale {
		return name
	}
	return strings.TrimSpace(strconv.Itoa(r.Min+position) + "  " + name)
}
