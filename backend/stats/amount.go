package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Amount is something that cannot be negative, such as a call's time.
type Amount struct {
	Case string
	X    float64
}

// Centre is a figure with its 95% interval. Each is nil where there are too few cases for it.
type Centre struct{ Value, Low, High *float64 }

// marginOf is the half width of a mean's interval, from each item's distance to the mean. It is NaN for a single case.
func marginOf(amounts []Amount, residual func(x float64) float64) float64 {
	sums := make(map[string]float64, len(amounts))
	for _, a := range amounts {
		sums[a.Case] += residual(a.X)
	}
	squares, cases := 0.0, float64(len(sums))
	for _, sum := range sums {
		squares += sum * sum
	}
	if cases < 2 {
		return math.NaN()
	}
	return distuv.StudentsT{Sigma: 1, Nu: cases - 1}.Quantile(0.975) * math.Sqrt(squares*cases/(cases-1)) / float64(len(amounts))
}

func valuesOf(amounts []Amount) []float64 {
	values := make([]float64, len(amounts))
	for i, a := range amounts {
		values[i] = a.X
	}
	return values
}

// MeanOf has Student's interval, by case.
func MeanOf(amounts []Amount) Centre {
	mean := stat.Mean(valuesOf(amounts), nil)
	margin := marginOf(amounts, func(x float64) float64 { return x - mean })
	return Centre{finite(mean), finite(max(0, mean-margin)), finite(mean + margin)}
}

// MedianOf has Woodruff's interval, by case: that of the share below the median, turned into amounts. tail is the 95th percentile.
func MedianOf(amounts []Amount) (e Centre, tail *float64) {
	values := valuesOf(amounts)
	if slices.Sort(values); len(values) == 0 {
		return e, nil
	}
	quantile := func(p float64) *float64 { return new(stat.Quantile(p, stat.Empirical, values, nil)) }
	median := (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	if margin := marginOf(amounts, func(x float64) float64 { return math.Copysign(0.5, x-median) }); margin < 0.5 {
		e.Low, e.High = quantile(0.5-margin), quantile(0.5+margin)
	}
	e.Value = &median
	return e, quantile(0.95)
}
