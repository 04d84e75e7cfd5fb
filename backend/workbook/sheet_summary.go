package workbook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"assize/backend/domain"
	"assize/backend/stats"
	"assize/backend/tabular"
)

var verdictColours = map[string]string{
	stats.Unknown: grey, stats.Poor: red, stats.Fair: amber, stats.Good: green, stats.Excellent: green,
}

func (b *book) summary(r Report) {
	s := b.newSheet(summarySheet, layout{widths: []float64{18, 17, 20, 11, 10.5, 10.5, 9.5, 8.5, 38}})
	defer s.finish()
	s.line(title, r.Title)
	facts := []string{r.Scope, domain.Count(r.ItemCount, "item"), r.Made.Format("2 January 2006")}
	s.line(muted, strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), "  ·  "))
	s.gap()
	for _, sentence := range []string{qualityUpshot(r), trustUpshot(r)} {
		s.line(style{size: 13, bold: true, fill: accentDim}, sentence)
	}
	for _, note := range r.Notes {
		s.line(warning, note)
	}
	if len(r.Criteria) == 0 {
		return
	}
	s.charts(4, qualityChart(r), trustChart(r))

	s.section("What was measured")
	s.row(subhead.cell("Criterion"), subhead.across(7, "Question"), subhead.cell("Labels"))
	for _, c := range r.Criteria {
		question := domain.Excerpt(c.Question, 240)
		if c.Slice != "" {
			question += " (Only in the slice “" + c.Slice + "”.)"
		}
		s.row(body.strong().cell(c.Name), body.across(7, question), body.in(grey).cell(labelling(c)))
	}

	if slices.ContainsFunc(r.Criteria, func(c Criterion) bool { return c.Truth.N > 0 || len(c.Evaluators) > 0 }) {
		s.section("How good the product is")
		s.line(muted, "The ground truth covers only the labelled items. An evaluator's result is only as good as its agreement with them.")
		s.figuresHeader("According to", "Measure", "Result", "Answers")
		for _, c := range r.Criteria {
			s.results(c)
		}
		if spots := r.Slices.Findings; len(spots) > 0 {
			s.row(body.strong().cell("Weak spot"), body.across(8, spots[0]+map[bool]string{true: " The Slices sheet has more."}[len(spots) > 1]))
		}
		if latest := runUpshot(r.Runs); latest != "" {
			s.row(body.strong().cell("Latest test run"), body.across(8, latest))
		}
	}

	if slices.ContainsFunc(r.Criteria, Criterion.measurable) {
		s.section("How far each evaluator can be trusted")
		s.figuresHeader("Evaluator", "Verdict", "Kappa", "Trust; measured on")
		shared := sharedCaveats(r)
		for c, e := range r.measured {
			s.trust(c, e, shared)
		}
		if len(shared) > 0 {
			s.row(body.in(grey).strong().cell("For each"), body.in(grey).across(8, sentences(shared...)))
		}
	}

	s.section("How to read this")
	for _, entry := range glossary {
		s.row(muted.strong().cell(entry[0]), muted.across(8, entry[1]))
	}
	// Shrunk any further, one page could not be read.
	if s.height < 1.3*s.pageHeight() {
		s.check(s.file.SetPageLayout(s.name, &excelize.PageLayoutOptions{FitToHeight: new(1)}))
	}
}

var glossary = [][2]string{
	{"Evaluator", "What answers a criterion automatically, such as a language model. It is checked against the ground truth: the answer that the annotators' labels add up to."},
	{"Kappa", "Agreement with the ground truth beyond what guessing would give: 1 is perfect and 0 is chance. On a scale, a near miss costs less than a wide one."},
	{"95% interval", fmt.Sprintf("The range in which the true figure very probably lies. More items narrow it. A verdict goes by its low end: fair from %.1f, good from %.1f, excellent from %.1f.",
		stats.FairKappa, stats.GoodKappa, stats.ExcellentKappa)},
	{"Trusted", "On enough labels that it has not learned from, its kappa is very probably above the bar for its criterion. The Evaluators sheet has the reasons."},
	{"Errors", "Items that the evaluator failed to score. They are counted here and left out of every figure."},
	{"Your review", "To correct an answer or comment on it, type in the yellow columns of Disagreements or Items, and send this file back. You may sort and filter, but keep the column “" + tabular.KeyHeader + "”."},
}

func (s *sheet) figuresHeader(who, words, figure, last string) {
	right := subhead.aligned("right")
	s.row(subhead.cell("Criterion"), subhead.cell(who), subhead.cell(words), right.cell(figure),
		right.cell("95% low"), right.cell("95% high"), right.cell("Items"), right.cell("Errors"), subhead.cell(last))
}

// results puts the labels' view of the product above each evaluator's.
func (s *sheet) results(c Criterion) {
	m := measureOf(c.Rubric)
	switch c.Type {
	case domain.Scale:
		m.name += fmt.Sprintf(", %d to %d", c.Min, c.Max())
	case domain.MultiSelect:
		m.name = "Share with each tag"
	case domain.Text:
		m.name = "Comments, see Items"
	}
	name, look := c.Name, body
	result := func(who string, sum stats.Summary, errors any) {
		number := look.as(m.format)
		s.row(look.strong().cell(name), look.cell(who), look.cell(m.name), number.strong().cell(figure(sum.Mean)),
			number.cell(figure(sum.Low)), number.cell(figure(sum.High)), look.as(whole).cell(sum.N), look.as(whole).cell(errors),
			look.in(grey).cell(spread(c.Rubric, sum)))
		name, look = "", plain
	}
	if c.Truth.N > 0 {
		result("Ground truth", c.Truth, nil)
	}
	for _, e := range c.Evaluators {
		result(e.Name, e.Scores, e.Errors)
		if k := e.Corrected; k != nil && k.N > k.Labels {
			number := muted.as(m.format)
			s.row(plain.across(2, nil), muted.cell("Corrected"), number.cell(figure(k.Mean)), number.cell(figure(k.Low)), number.cell(figure(k.High)),
				muted.as(whole).cell(k.N), muted.cell(nil), muted.cell("For its mistakes on "+domain.Count(k.Labels, "label")))
		}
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
	for _, one := range shares[:min(most, len(shares))] {
		parts = append(parts, one.Name+":\u00a0"+share(one.Share))
	}
	if len(shares) > most {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}

// sharedCaveats are those that every one of several evaluators has, which need saying only once.
func sharedCaveats(r Report) (shared []string) {
	evaluators := 0
	for _, e := range r.measured {
		if evaluators++; evaluators == 1 {
			shared = slices.Clone(e.Caveats)
		}
		shared = slices.DeleteFunc(shared, func(caveat string) bool { return !slices.Contains(e.Caveats, caveat) })
	}
	if evaluators < 2 {
		return nil
	}
	return shared
}

func (s *sheet) trust(c Criterion, e Evaluator, said []string) {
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
	}, figures(body.strong(), e.Headline, strings.TrimPrefix(e.Trust+"; "+e.Basis, "; "))...)...)
	if e.differs() {
		s.row(append([]cell{plain.across(2, nil), muted.cell("For comparison")}, figures(muted, e.AllLabels, "all labels")...)...)
	}
	var ceiling string
	if c.Team != nil && c.Team.Kappa != nil {
		ceiling = fmt.Sprintf("Two annotators reach %.2f (%.2f to %.2f, on %s).", *c.Team.Kappa, *c.Team.Low, *c.Team.High, domain.Count(c.Team.N, "item"))
	}
	caveats := slices.DeleteFunc(slices.Clone(e.Caveats), func(caveat string) bool { return slices.Contains(said, caveat) })
	s.row(plain.cell(nil), muted.across(8, sentences(append([]string{verdict.Sentence, ceiling}, caveats...)...)))
}
