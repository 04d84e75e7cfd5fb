package fit

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"assize/backend/domain"
)

// Lean is how much a fit relies on one signal.
type Lean struct {
	Signal string `json:"signal"`
	// Share is the signal's part of all the weight. The shares add up to 1.
	Share float64 `json:"share"`
	// Positive is set where more of the signal raises the answer.
	Positive bool `json:"positive"`
}

// Leans lists what a fit relies on, largest first. Every head counts the same.
// Weights are squared, as independent signals' parts of the sum's variance are.
func Leans(f domain.Fit) []Lean {
	shares, signed, heads := map[string]float64{}, map[string]float64{}, 0.0
	for _, head := range f.Heads {
		total := 0.0
		for _, term := range head.Terms {
			total += term.Weight * term.Weight
		}
		heads += flag(total > 0)
		for _, term := range head.Terms {
			part := share(term.Weight*term.Weight, total)
			shares[term.Signal] += part
			signed[term.Signal] += math.Copysign(part, term.Weight)
		}
	}
	leans := []Lean{}
	for _, signal := range f.Signals() {
		if shares[signal] > 0 {
			leans = append(leans, Lean{signal, shares[signal] / heads, signed[signal] > 0})
		}
	}
	slices.SortStableFunc(leans, func(a, b Lean) int { return cmp.Compare(b.Share, a.Share) })
	return leans
}

// Inverted reports whether the signals under a prefix, such as "verdict", run
// against the labels by more than two standard errors. No fit turns them round:
// the question or the labels are probably the wrong way up, and the user must hear of it.
func Inverted(r domain.Rubric, ex []Example, prefix string) bool {
	t, err := tableOf(r, ex, Recipe{Kinds: []string{prefix}})
	if err != nil {
		return false
	}
	var correlations []float64
	for _, c := range t.standardised(t.rows) {
		if !directed(c.term.Signal) {
			continue
		}
		truths := t.levels(t.rows, slices.Index(tagsOf(r), tagOf(c.term.Signal)))
		if correlation := stat.Correlation(c.z, truths, nil); finite(correlation) {
			correlations = append(correlations, correlation)
		}
	}
	return len(correlations) > 0 && stat.Mean(correlations, nil) < -2/math.Sqrt(float64(len(t.rows)))
}
