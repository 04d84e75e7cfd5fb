package workbook

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"assize/backend/domain"
	"assize/backend/stats"
)

func count(n int) string { return humanize.Comma(int64(n)) }

func sentences(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func typeName(r domain.Rubric) string {
	switch r.Type {
	case domain.YesNo:
		return "Yes or no"
	case domain.Scale:
		return fmt.Sprintf("Scale from %d to %d", r.Min, r.Max())
	case domain.MultiSelect:
		return "Multi-select"
	case domain.Number:
		return "Number"
	}
	return "Text"
}

// sectionName names a measure, whose evaluator has its name, only once.
func sectionName(criterion, source string) string {
	if criterion == source {
		return criterion
	}
	return criterion + ": " + source
}

// measure is what a criterion's mean answer is called, and its format. Tags and text have none.
type measure struct{ name, format string }

func measureOf(r domain.Rubric) measure {
	switch r.Type {
	case domain.YesNo:
		return measure{"Pass rate", tenths}
	case domain.Scale, domain.Number:
		return measure{"Average", decimal}
	}
	return measure{}
}

// amount is the mean of a yes/no criterion or a scale, in words.
func amount(r domain.Rubric, mean float64) string {
	if r.Type == domain.Scale {
		return fmt.Sprintf("%.1f of %d", mean, r.Max())
	}
	return share(mean) + " pass"
}

// share never rounds to none or to all.
func share(x float64) string {
	switch text := fmt.Sprintf("%.0f%%", math.Round(100*x)); {
	case text == "0%" && x > 0:
		return "<1%"
	case text == "100%" && x < 1:
		return ">99%"
	default:
		return text
	}
}

// labelling says how much of a criterion has ground truth, and from how many annotators.
func labelling(c Criterion) string {
	if c.Labelled == 0 && c.Measure {
		return "Measured by code, with no labels"
	} else if c.Labelled == 0 {
		return "No labels yet"
	}
	text := domain.Count(c.Labelled, "item") + " labelled"
	if len(c.Annotators) > 0 {
		text += " by " + domain.Count(len(c.Annotators), "annotator")
	}
	if c.Unsettled > 0 {
		text += "; " + domain.Count(c.Unsettled, "tie") + " broken by lot"
	}
	return text
}

// kappaSentence is a kappa as it is always quoted: with its interval and n.
func kappaSentence(a stats.Agreement, basis string) string {
	if a.Kappa == nil {
		return sentences("Kappa is undefined.", a.Undefined)
	}
	return fmt.Sprintf("Kappa %.2f (95%% interval %.2f to %.2f), on %s (%s).", *a.Kappa, *a.Low, *a.High, domain.Count(a.N, "item"), basis)
}

// differs reports whether the figure with all labels says anything that the headline does not.
func (e Evaluator) differs() bool {
	return e.AllLabels.N > 0 && domain.JSON(e.AllLabels) != domain.JSON(e.Headline)
}

// answerValue is an answer for a cell: a number where it is one.
func answerValue(r domain.Rubric, v domain.Value) any {
	if n, ok := v.Number(); ok && (r.Type == domain.Scale || r.Type == domain.Number) {
		return n
	}
	return r.Format(v)
}

// figure is a number for a cell, or a dash where there is none.
func figure(n *float64) any {
	if n == nil {
		return "–"
	}
	return *n
}

func kappaValue(e stats.Estimate) any {
	if e.Kappa == nil {
		return "undefined"
	}
	return *e.Kappa
}
