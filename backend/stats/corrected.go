package stats

import (
	"math"

	"assize/backend/domain"
)

// Corrected is a pass rate, or a scale's average, allowing for the evaluator's errors.
type Corrected struct {
	// N counts the scored items; Labels, those among them that have a ground truth.
	N      int `json:"n"`
	Labels int `json:"labels"`
	// Scored is the figure by the scores alone. It is nil for no scores.
	Scored *float64 `json:"scored"`
	// Either Mean, Low and High are all set, or none is and Undefined says why.
	Mean      *float64 `json:"mean"`
	Low       *float64 `json:"low"`
	High      *float64 `json:"high"`
	Undefined string   `json:"undefined"`
}

// CorrectedRate adds the evaluator's mean error on the labelled items to its mean
// score on all of them. Pass every scored item of one run or period, with a Truth
// only where the item was picked at random: other labels would bend the figure.
func CorrectedRate(r domain.Rubric, items []Pair) Corrected {
	if r.Type != domain.YesNo && r.Type != domain.Scale {
		return Corrected{Undefined: "Only a yes/no or scale criterion has a rate to correct."}
	}
	// A sample takes only whole answers, so the third side marks the items that have a truth.
	const markSide = rivalSide
	unmarked, marked := r.LevelValue(0), r.LevelValue(1)
	var labelled []Pair
	s := sampleOf(r, len(items), func(i int) (string, answers) {
		if item := items[i]; item.Truth != domain.None && positions(r, item.Truth) != nil {
			return item.Case, answers{item.Truth, item.Score, marked}
		}
		return items[i].Case, answers{items[i].Score, items[i].Score, unmarked}
	}, 3)
	for _, item := range items {
		if item.Truth != domain.None {
			labelled = append(labelled, item)
		}
	}
	checked := sampleOf(r, len(labelled), func(i int) (string, answers) {
		return labelled[i].Case, answers{labelled[i].Truth, labelled[i].Score}
	}, 2)
	f := figure{
		size:    4,
		average: r.Type == domain.Scale,
		add: func(sums []float64, k *kind) {
			sums[0]++
			sums[1] += k.sides[scoreSide][0]
			sums[2] += k.sides[markSide][0]
			sums[3] += k.sides[truthSide][0] - k.sides[scoreSide][0]
		},
		value: func(sums []float64) float64 { return float64(r.Min) + sums[1]/sums[0] + sums[3]/sums[2] },
	}
	c, totals := Corrected{N: s.n, Labels: checked.n}, s.totals(f)
	c.Scored = finite(float64(r.Min) + totals[1]/totals[0])
	if checked.n == 0 {
		c.Undefined = "None of these items has both a score and a randomly picked label. Label some at random."
		return c
	}
	// Half an imagined error each way: no error in twenty labels does not mean that there are none.
	miss := checked.typicalMiss()
	prior := []group{{[]float64{0, 0, 1, -miss}, 0.5}, {[]float64{0, 0, 1, miss}, 0.5}}
	// It is the labelled cases that are few, so they decide how far the interval is widened.
	s.n, s.cases = checked.n, checked.cases
	low, high := s.interval(f, prior, math.Inf(-1), math.Inf(1))
	bounded := func(x float64) *float64 { return new(min(max(x, float64(r.Min)), float64(r.Max()))) }
	c.Mean, c.Low, c.High = bounded(f.value(totals)), bounded(low), bounded(high)
	// A sum beyond the end of the scale is noise, so the interval keeps its reach from that end.
	if over := f.value(totals) - *c.Mean; over > 0 {
		c.Low = bounded(low - over)
	} else {
		c.High = bounded(high - over)
	}
	return c
}

// typicalMiss is the root mean square of the scores' errors, and at least one level.
func (s sample) typicalMiss() float64 {
	squares := 0.0
	for _, k := range s.kinds {
		miss := k.sides[truthSide][0] - k.sides[scoreSide][0]
		squares += float64(k.count) * miss * miss
	}
	return max(1, math.Sqrt(squares/float64(s.n)))
}
