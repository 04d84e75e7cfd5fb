package fit

import (
	"slices"

	"assize/backend/domain"
	"assize/backend/stats"
)

// Gain is how far the second trial's kappa exceeds the first's on the examples that
// both answered, with its standard error over cases. Both are 0 if there are none.
func Gain(r domain.Rubric, ex []Example, from, to Trial) (difference, standardError float64) {
	if from.N == 0 || to.N == 0 {
		return 0, 0
	}
	rows := answered(r, ex, slices.Concat(from.Answers, to.Answers))
	rounds := make([][]stats.Triple, max(len(from.Answers), len(to.Answers)))
	for round := range rounds {
		a, b := from.Answers[round%len(from.Answers)], to.Answers[round%len(to.Answers)]
		for _, i := range rows {
			rounds[round] = append(rounds[round], stats.Triple{Case: ex[i].Case, Truth: ex[i].measured(), A: a[i], B: b[i]})
		}
	}
	return stats.MeanDifference(r, rounds)
}

// Beats reports whether a candidate should replace the evaluator in use: whether
// it gains more than one standard error. A smaller gain is too often luck.
func Beats(r domain.Rubric, ex []Example, inUse, candidate Trial) bool {
	difference, standardError := Gain(r, ex, inUse, candidate)
	return difference > standardError+1e-9
}
