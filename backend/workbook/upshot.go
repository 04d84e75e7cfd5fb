package workbook

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"assize/backend/domain"
	"assize/backend/stats"
)

// mostNamed is how many criteria or evaluators a sentence can name and still be read.
const mostNamed = 5

func (c Criterion) hasGoodEnd() bool { return c.Type == domain.YesNo || c.Type == domain.Scale }

// lead is the result that stands for a criterion: the ground truth's, or else an evaluator's. doubt marks that of one which is not trusted.
func (c Criterion) lead() (sum stats.Summary, doubt string) {
	if c.Truth.N > 0 {
		return c.Truth, ""
	}
	for _, e := range c.Evaluators {
		if e.Scores.N > 0 && (c.Measure || e.Trusted) {
			return e.Scores, ""
		} else if sum.N == 0 {
			sum = e.Scores
		}
	}
	return sum, " (unchecked)"
}

// qualityUpshot answers the reader's first question.
func qualityUpshot(r Report) string {
	var parts []string
	var last domain.Type
	for _, c := range r.Criteria {
		sum, doubt := c.lead()
		if sum.Mean == nil || !c.hasGoodEnd() {
			continue
		}
		verb, part := "passes ", fmt.Sprintf("“%s” %s of the time", c.Name, share(*sum.Mean))
		if c.Type == domain.Scale {
			verb, part = "averages ", fmt.Sprintf("%s for “%s”", amount(c.Rubric, *sum.Mean), c.Name)
		}
		if c.Type == last {
			verb = ""
		}
		parts, last = append(parts, verb+part+doubt), c.Type
	}
	subject := "The product "
	if runs := len(r.Runs.Groups); parts == nil {
		return ""
	} else if runs > 1 {
		subject = fmt.Sprintf("Over all these items, which span %d test runs, the product ", runs)
	}
	return subject + english.WordSeries(parts[:min(len(parts), mostNamed)], "and") + "."
}

// trustUpshot answers the second.
func trustUpshot(r Report) string {
	var trusted []string
	total := 0
	for c, e := range r.measured {
		if total++; e.Trusted {
			trusted = append(trusted, fmt.Sprintf("“%s” on “%s”", e.Name, c.Name))
		}
	}
	switch n := len(trusted); {
	case total == 0:
		return "No evaluator has been checked against labels yet."
	case n == 0 && total == 1:
		return "The evaluator cannot be trusted to score in place of the annotators yet."
	case n == 0:
		return fmt.Sprintf("None of the %d evaluators can be trusted to score in place of the annotators yet.", total)
	case n == total && n > 1:
		return fmt.Sprintf("Each of the %d evaluators can be trusted, as far as its verdict below says.", total)
	case n > mostNamed:
		return fmt.Sprintf("%d of the %d evaluators can be trusted, each as far as its verdict below says.", n, total)
	case total == 1:
		return fmt.Sprintf("The evaluator, %s, can be trusted as far as its verdict below says.", trusted[0])
	default:
		return fmt.Sprintf("%d of the %d evaluators can be trusted so far: %s.", n, total, english.WordSeries(trusted, "and"))
	}
}

// runUpshot compares the last run with the first, by each criterion's first source that has compared them.
func runUpshot(b Board) string {
	last, told, bySide := len(b.Groups)-1, map[int64]bool{}, map[int][]string{}
	for _, s := range b.Series {
		if last < 1 || told[s.ID] || s.Doubt != "" || !s.Type.HasKappa() || s.Changes[last].Low == nil {
			continue
		}
		side := s.Changes[last].side()
		told[s.ID], bySide[side] = true, append(bySide[side], "“"+s.Name+"”")
	}
	var parts []string
	for i, words := range []string{"worse", "no clear change", "better"} {
		if names := bySide[i-1]; names != nil {
			parts = append(parts, words+" on "+english.WordSeries(names, "and"))
		}
	}
	if parts == nil {
		return ""
	}
	return fmt.Sprintf("“%s” against the first, “%s”: %s.", b.Groups[last].Name, b.Groups[0].Name, strings.Join(parts, "; "))
}
