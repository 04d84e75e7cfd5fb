package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"assize/backend/domain"
)

// MeanDifference is B's kappa less A's, averaged over rounds that each answer the
// same items, as in a repeated cross-validation. Its standard error comes from
// leaving out one case at a time. It is for choosing; Compare is for reporting.
func MeanDifference(r domain.Rubric, rounds [][]Triple) (difference, standardError float64) {
	if !r.Type.HasKappa() || len(rounds) == 0 {
		return 0, 0
	}
	cases := membersOf(len(rounds[0]), func(i int) string { return rounds[0][i].Case })
	without, share := make([]float64, len(cases)), 1/float64(len(rounds))
	for _, t := range rounds {
		kinds, places := kindsOf(r, len(t), func(i int) answers { return answers{t[i].Truth, t[i].A, t[i].B} }, 3)
		s := sample{kinds: kinds}
		terms := s.defined(rivalSide)
		for _, a := range s.defined(scoreSide) {
			terms = append(terms, a.weighted(-a.weight))
		}
		f := kappaFigure(terms)
		totals, sums := s.totals(f), make([]float64, f.size)
		difference += share * f.value(totals)
		for c, members := range cases {
			clear(sums)
			for _, i := range members {
				if i < len(places) && places[i] >= 0 {
					f.add(sums, &kinds[places[i]])
				}
			}
			without[c] += share * f.value(floats.SubTo(sums, totals, sums))
		}
	}
	// One case says nothing about how cases differ, so no gain on it stands out.
	if len(cases) < 2 {
		return difference, math.Abs(difference)
	}
	return difference, math.Sqrt(float64(len(cases)-1) * max(0, stat.PopVariance(without, nil)))
}

// membersOf lists the items of each case, in order of first appearance.
func membersOf(items int, caseOf func(int) string) (cases [][]int) {
	named := map[string]int{}
	for i := range items {
		name := caseOf(i)
		at, ok := named[name]
		if !ok || name == "" {
			at, named[name] = len(cases), len(cases)
			cases = append(cases, nil)
		}
		cases[at] = append(cases[at], i)
	}
	return cases
}
