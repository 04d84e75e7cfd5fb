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
		columns := slices.DeleteFunc(slices.Clone(all), func(c column) bool {
			return directed(c.term.Signal) && tagOf(c.term.Signal) != tag
		})
		truths := make([]float64, len(rows))
		for at, i := range rows {
			truths[at] = t.truths[i][part]
		}
		head, sums := domain.Head{Tag: tag, Terms: []domain.Term{}}, make([]float64, len(rows))
		for j, weight := range weigh(columns, truths, tag != "") {
			if term := columns[j].term; weight != 0 {
				term.Weight = weight
				head.Terms = append(head.Terms, term)
				floats.AddScaled(sums, weight, columns[j].z)
			}
		}
		calibrate(t.rubric, &head, within(sums, rows, typical), within(truths, rows, typical))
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
	round := func(numbers ...*float64) {
		for _, x := range numbers {
			*x, _ = strconv.ParseFloat(strconv.FormatFloat(*x, 'g', 6, 64), 64)
		}
	}
	round(&head.Base)
	for i := range head.Cuts {
		round(&head.Cuts[i])
	}
	for i := range head.Terms {
		round(&head.Terms[i].Mean, &head.Terms[i].Scale, &head.Terms[i].Weight)
	}
	slices.SortStableFunc(head.Terms, func(a, b domain.Term) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
}
