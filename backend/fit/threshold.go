package fit

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"assize/backend/domain"
)

// Thresholds calibrates a number, and says where that changes its answer: one threshold between
// each answer and the next. numbers follow the examples. A number has no good end of its own, so the labels choose that too.
func Thresholds(r domain.Rubric, ex []Example, numbers []float64) (thresholds []float64, lowerIsBetter bool, err error) {
	levels := make([]float64, len(ex))
	for i, e := range ex {
		levels[i] = float64(r.Level(e.Truth))
	}
	sign, signal := 1.0, SourceSignal(0)
	if lowerIsBetter = stat.Correlation(ranks(numbers), levels, nil) < 0; lowerIsBetter {
		sign = -1
	}
	ex, rising := slices.Clone(ex), make([]float64, len(numbers))
	for i, x := range numbers {
		rising[i], ex[i].Signals = sign*x, Signals{signal: sign * x}
	}
	f, err := Train(r, ex, Recipe{Kinds: []string{signal}})
	if err != nil {
		return nil, false, err
	}
	if slices.Sort(rising); len(f.Signals()) == 0 {
		return nil, false, domain.Errorf(domain.Conflict, "The labelled items all get the same number, so no threshold can tell them apart. Change the code.")
	}
	// The answers that no item reaches, or that all do, get thresholds beyond the ends.
	last := rising[len(rising)-1]
	rising = slices.Concat([]float64{2*rising[0] - last}, slices.Compact(rising), []float64{2*last - rising[0]})
	for at := 1; at < len(rising); at++ {
		level := len(r.Answers) - 1
		if v, err := (Names{}).Predict(r, f, Signals{signal: rising[at]}); err == nil && at < len(rising)-1 {
			level = r.Level(v.Value)
		}
		for len(thresholds) < level {
			thresholds = append(thresholds, sign*between(rising[at-1], rising[at])+0)
		}
	}
	return thresholds, lowerIsBetter, nil
}

// ranks keep a few huge numbers from choosing the direction. Equal numbers share one.
func ranks(numbers []float64) []float64 {
	sorted, all := slices.Sorted(slices.Values(numbers)), make([]float64, len(numbers))
	for i, x := range numbers {
		all[i] = placed(sorted, x)
	}
	return all
}

// between is a number of few digits near the middle, above low and at most high.
func between(low, high float64) float64 {
	middle := (low + high) / 2
	for digits := 1; digits < 17; digits++ {
		if short := significant(middle, digits); short > low && math.Abs(short-middle) <= (high-low)/4 {
			return short
		}
	}
	return high
}

func significant(x float64, digits int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return x
}
