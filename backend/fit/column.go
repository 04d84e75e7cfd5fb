package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"assize/backend/domain"
)

// column is one signal over some examples.
type column struct {
	term domain.Term
	// x is the signal, or NaN where it is missing; z is the same in the term's standard units.
	x, z []float64
	// turned is set where z is negated, so that more of it is better.
	turned bool
}

// columnOf sets a term's mean and scale. It fails for a signal that does not vary.
func columnOf(term domain.Term, x []float64) (c column, ok bool) {
	var n, squares float64
	for _, value := range x {
		if !math.IsNaN(value) {
			value = placed(term.Steps, value)
			step := value - term.Mean
			n++
			term.Mean += step / n
			squares += step * (value - term.Mean)
		}
	}
	term.Scale = math.Sqrt(squares / n)
	if !finite(term.Scale) || term.Scale < 1e-9 {
		return c, false
	}
	c = column{term: term, x: x, z: make([]float64, len(x))}
	for i, value := range x {
		if !math.IsNaN(value) {
			c.z[i] = standard(term, value)
		}
	}
	return c, true
}

// beyondVerdict is what the verdict, if it is among the columns, leaves of the truths.
func beyondVerdict(columns []column, truths []float64) []float64 {
	at := slices.IndexFunc(columns, func(c column) bool { return kindOf(c.term.Signal) == Verdict })
	if at < 0 {
		return truths
	}
	_, slope := stat.LinearRegression(columns[at].z, truths, nil, false)
	return floats.AddScaledTo(make([]float64, len(truths)), truths, -max(slope, 0), columns[at].z)
}

// upright readies an answer to be weighed. A check may look for a virtue or for a fault, so it counts
// whichever way it follows what the verdict leaves unexplained. No other answer is ever turned round.
func (c column) upright(truths, unexplained []float64) column {
	if turn := kindOf(c.term.Signal) == Checks && floats.Dot(c.z, unexplained) < 0; !turn {
		return c.evened(truths)
	}
	faults := floats.ScaleTo(make([]float64, len(truths)), -1, truths)
	floats.AddConst(slices.Max(truths), faults)
	c = c.evened(faults)
	c.z, c.turned = floats.ScaleTo(make([]float64, len(c.z)), -1, c.z), true
	return c
}

// stored is the column's term, with the weight that its signal takes as it is.
func (c column) stored() domain.Term {
	if c.turned {
		c.term.Weight = -c.term.Weight
	}
	return c.term
}

// steps is how many values of an evened signal are stored.
const steps = 11

// evened spaces an answer's values out by their rank, if they then follow the truths
// better. A small model's expected levels may nearly all lie between 4.9 and 5, in
// the right order, and a straight line would lose that order to the few low ones.
func (c column) evened(truths []float64) column {
	sorted := slices.Sorted(slices.Values(c.x))
	if len(slices.Compact(slices.Clone(sorted))) < steps {
		return c
	}
	candidates := [][]float64{stepsOf(sorted, 0, 2.5)}
	if passRate := stat.Mean(truths, nil); slices.Max(truths) == 1 && passRate < 1 {
		// Far from the pass mark, a surer yes is no more of a yes.
		candidates = append(candidates, stepsOf(sorted, distuv.UnitNormal.Quantile(1-passRate), 1))
	}
	best := c
	for _, steps := range candidates {
		even, ok := columnOf(domain.Term{Signal: c.term.Signal, Steps: steps}, c.x)
		if ok && stat.Correlation(even.z, truths, nil) > stat.Correlation(best.z, truths, nil) {
			best = even
		}
	}
	return best
}

// stepsOf picks the values whose ranks lie evenly along a stretch of the normal curve.
func stepsOf(sorted []float64, middle, reach float64) []float64 {
	picked := make([]float64, steps)
	for i := range picked {
		below := distuv.UnitNormal.CDF(middle + reach*(2*float64(i)/(steps-1)-1))
		picked[i] = sorted[int(math.Round(below*float64(len(sorted)-1)))]
	}
	return picked
}
