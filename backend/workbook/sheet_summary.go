package workbook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"assize/backend/domain"
	"assize/backend/stats"
)

var verdictColours = map[string]string{
	stats.Unknown: grey, stats.Poor: red, stats.Fair: amber, stats.Good: green, stats.Excellent: green,
}

func (b *book) summary(r Report) {
	s := b.newSheet(summarySheet, layout{widths: []float64{18, 17, 20, 11, 10.5, 10.5, 9.5, 8.5, 34}})
	defer s.finish()
	s.line(title, r.Title)
	facts := []string{r.Scope, domain.Count(r.ItemCount, "item"), r.Made.Format("2 January 2006")}
	s.line(muted, strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), "  ·  "))
	s.gap()
	s.line(style{size: 13, bold: true, fill: accentDim}, upshot(r))
	for _, note := range r.Notes {
		s.line(warning, note)
	}
	if len(r.Criteria) == 0 {
		return
	}

	s.section("What was measured")
	s.row(subhead.cell("Criterion"), subhead.across(7, "Question"), subhead.cell("Labels"))
	for _, c := range r.Criteria {
		s.row(body.strong().cell(c.Name), body.across(7, domain.Excerpt(c.Question, 240)), body.in(grey).cell(labelling(c)))
	}

	if slices.ContainsFunc(r.Criteria, func(c Criterion) bool { return c.Truth.N > 0 || len(c.Evaluators) > 0 }) {
		s.section("How good the product is")
		s.line(muted, "The ground truth covers only the labelled items. An evaluator's result is only as good as its agreement with them.")
		s.figuresHeader("According to", "Measure", "Result", "Answers")
		for _, c := range r.Criteria {
			s.results(c)
		}
	}

	if slices.ContainsFunc(r.Criteria, Criterion.measurable) {
		s.section("How far each evaluator can be trusted")
		s.figuresHeader("Evaluator", "Verdict", "Kappa", "Measured on")
		for c, e := range r.measured {
			s.trust(c, e)
		}
	}

	s.section("How to read this")
	for _, entry := range glossary {
		s.row(muted.strong().cell(entry[0]), muted.across(8, entry[1]))
	}
}

var glossary = [][2]string{
	{"Evaluator", "What answers a criterion automatically, such as a language model. It is checked against the ground truth: the answer that the annotators' labels add up to."},
	{"Kappa", "Agreement with the ground truth beyond what guessing would give: 1 is perfect and 0 is chance. On a scale, a near miss costs less than a wide one."},
	{"95% interval", fmt.Sprintf("The range in which the true figure very probably lies. More items narrow it. A verdict goes by its low end: fair from %.1f, good from %.1f, excellent from %.1f.",
		stats.FairKappa, stats.GoodKappa, stats.ExcellentKappa)},
	{"Errors", "Items that the evaluator failed to score. They are counted here and left out of every figure."},
}

// upshot answers the reader's first question in one sentence.
func upshot(r Report) string {
	levels, total, only := map[string]int{}, 0, ""
	for c, e := range r.measured {
		verdict := stats.Reading(e.Headline.Estimate, e.Headline.N)
		levels[verdict.Level]++
		total++
		only = fmt.Sprintf("“%s” on “%s”: %s. %s", e.Name, c.Name, strings.ToLower(verdict.Headline), verdict.Sentence)
	}
	switch total {
	case 0:
		return "No evaluator has been checked against labels yet."
	case 1:
		return only
	}
	var parts []string
	for _, level := range []string{stats.Excellent, stats.Good, stats.Fair, stats.Poor} {
		if levels[level] > 0 {
			parts = append(parts, fmt.Sprintf("%s for %d", level, levels[level]))
		}
	}
	if levels[stats.Unknown] > 0 {
		parts = append(parts, fmt.Sprintf("not yet proven for %d", levels[stats.Unknown]))
	}
	return fmt.Sprintf("Of %d evaluators, agreement with the labels is %s.", total, english.WordSeries(parts, "and"))
}

func (s *sheet) figuresHeader(who, words, figure, last string) {
	right := subhead.aligned("right")
	s.row(subhead.cell("Criterion"), subhead.cell(who), subhead.cell(words), right.cell(figure),
		right.cell("95% low"), right.cell("95% high"), right.cell("Items"), right.cell("Errors"), subhead.cell(last))
}

// results puts the labels' view of the product above each evaluator's.
func (s *sheet) results(c Criterion) {
	measure, format := "Average", decimal
	switch c.Type {
	case domain.YesNo:
		measure, format = "Pass rate", tenths
	case domain.Scale:
		measure = fmt.Sprintf("Average, %d to %d", c.Min, c.Max())
	case domain.MultiSelect:
		measure = "Share with each tag"
	case domain.Text:
		measure = "Comments, see Items"
	}
	name, look := c.Name, body
	result := func(who string, sum stats.Summary, errors any) {
		number := look.as(format)
		s.row(look.strong().cell(name), look.cell(who), look.cell(measure), number.strong().cell(figure(sum.Mean)),
			number.cell(figure(sum.Low)), number.cell(figure(sum.High)), look.as(whole).cell(sum.N), look.as(whole).cell(errors),
			look.in(grey).cell(spread(c.Rubric, sum)))
		name, look = "", plain
	}
	if c.Truth.N > 0 {
		result("Ground truth", c.Truth, nil)
	}
	for _, e := range c.Evaluators {
		result(e.Name, e.Scores, e.Errors)
		if e.Abstained > 0 {
			s.row(plain.across(2, nil), muted.across(7, "This leaves out "+domain.Count(e.Abstained, "item")+" on which it abstained."))
		}
	}
}

// spread lists how often each answer was given, or the commonest of many.
func spread(r domain.Rubric, sum stats.Summary) string {
	const most = 7
	shares := slices.DeleteFunc(slices.Clone(sum.Shares), func(share stats.Share) bool { return share.Count == 0 })
	if r.Type == domain.Scale && len(shares) > most {
		return "From " + shares[0].Name + " to " + shares[len(shares)-1].Name
	}
	if r.Type != domain.Scale {
		slices.SortStableFunc(shares, func(a, b stats.Share) int { return cmp.Compare(b.Count, a.Count) })
	}
	var parts []string
	for _, share := range shares[:min(most, len(shares))] {
		amount := fmt.Sprintf("%.0f%%", 100*share.Share)
		if amount == "0%" {
			amount = "<1%"
		} else if amount == "100%" && share.Count < sum.N {
			amount = ">99%"
		}
		parts = append(parts, share.Name+":\u00a0"+amount)
	}
	if len(shares) > most {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}

func (s *sheet) trust(c Criterion, e Evaluator) {
	figures := func(look style, a stats.Agreement, basis string) []cell {
		number, side := look.as(decimal), look
		side.bold = false
		return []cell{
			number.cell(kappaValue(a.Estimate)), side.as(decimal).cell(figure(a.Low)), side.as(decimal).cell(figure(a.High)),
			side.as(whole).cell(a.N), side.as(whole).cell(e.Errors), side.in(grey).cell(basis),
		}
	}
	verdict := stats.Reading(e.Headline.Estimate, e.Headline.N)
	s.row(append([]cell{
		body.strong().cell(c.Name), body.cell(e.Name), body.strong().in(verdictColours[verdict.Level]).cell(verdict.Headline),
	}, figures(body.strong(), e.Headline, e.Basis)...)...)
	if e.differs() {
		s.row(append([]cell{plain.across(2, nil), muted.cell("For comparison")}, figures(muted, e.AllLabels, "all labels")...)...)
	}
	s.row(plain.across(2, nil), muted.across(7, sentences(append([]string{verdict.Sentence, e.Trust}, e.Caveats...)...)))
}
