package fit

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"assize/backend/domain"
)

// Recipe says which signals a fit may use. With a single signal, as for
// Kinds: {"verdict"}, there is nothing to weigh, and the fit is calibration alone.
type Recipe struct {
	// Kinds are kinds of signal, such as "text", or longer prefixes, such as "evaluator:12".
	Kinds []string
}

func (rec Recipe) uses(signal string) bool {
	return slices.ContainsFunc(rec.Kinds, func(prefix string) bool { return under(signal, prefix) })
}

// Train fits the recipe's signals to the examples. An example that lacks a signal
// which Predict would need is left out.
func Train(r domain.Rubric, ex []Example, rec Recipe) (domain.Fit, error) {
	t, err := tableOf(r, ex, rec)
	if err != nil {
		return domain.Fit{}, err
	}
	f := t.train(t.rows)
	for i := range f.Heads {
		tidy(&f.Heads[i])
	}
	return f, nil
}

func (t table) train(rows []int) domain.Fit {
	f := domain.Fit{Labels: len(rows)}
	all, typical := t.standardised(rows), representative(t.examples, rows)
	for part, tag := range tagsOf(t.rubric) {
		truths := t.levels(rows, part)
		unexplained := beyondVerdict(all, truths)
		var columns []column
		for _, c := range all {
			if !directed(c.term.Signal) {
				columns = append(columns, c)
			} else if tagOf(c.term.Signal) == tag {
				columns = append(columns, c.upright(truths, unexplained))
			}
		}
		head, sums := domain.Head{Tag: tag}, make([]float64, len(rows))
		for _, c := range weigh(columns, truths, tag != "") {
			head.Terms = append(head.Terms, c.stored())
			floats.AddScaled(sums, c.term.Weight, c.z)
		}
		calibrate(t.rubric, &head, within(sums, rows, typical), t.levels(typical, part))
		f.Heads = append(f.Heads, head)
	}
	return f
}

// within picks, from values that follow rows, those of some of the rows. Both lists rise.
func within(values []float64, rows, some []int) []float64 {
	picked := make([]float64, 0, len(some))
	for at, row := range rows {
		if len(picked) < len(some) && some[len(picked)] == row {
			picked = append(picked, values[at])
		}
	}
	return picked
}

// tidy makes a head fit to be read: heaviest term first, and no more digits than matter.
func tidy(head *domain.Head) {
	head.Base = rounded(head.Base, 1)
	for i, cut := range head.Cuts {
		head.Cuts[i] = rounded(cut, 1)
	}
	for i := range head.Terms {
		term := &head.Terms[i]
		term.Mean, term.Scale, term.Weight = rounded(term.Mean, term.Scale), rounded(term.Scale, term.Scale), rounded(term.Weight, 1)
	}
	slices.SortStableFunc(head.Terms, func(a, b domain.Term) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
}

// rounded keeps x to about a hundred-thousandth of a unit.
func rounded(x, unit float64) float64 {
	decimals := max(0, 5-int(math.Log10(unit)))
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', decimals, 64), 64)
	return x
}
