package stats

import "slices"

const (
	noKappaForType = "Kappa needs answers from a fixed list, which text and numbers are not."
	noItems        = "No item has both a ground truth and a score yet."
	oneAnswer      = "The ground truth and the scores all give one and the same answer, so agreement cannot be told from chance. Label some items that deserve another answer."
)

// term is the kappa of one side against the truth in one part. Every figure of
// agreement is a weighted sum of terms: one kappa, a mean over tags, a difference.
type term struct {
	part, side int
	weight     float64
}

func (t term) weighted(weight float64) term {
	t.weight = weight
	return t
}

// moments is how many sums a quadratic kappa needs, however long the scale.
const moments = 5

func addMoments(sums []float64, truth, score float64) {
	sums[0]++
	sums[1] += truth
	sums[2] += score
	sums[3] += truth*truth + score*score
	sums[4] += (truth - score) * (truth - score)
}

// kappaOf is one less the ratio of observed to chance squared distance, which is
// Cohen's kappa with quadratic weights, and with two levels plain kappa.
func kappaOf(sums []float64) float64 {
	chance := sums[0]*sums[3] - 2*sums[1]*sums[2]
	// Only rounding in a bootstrap draw gets here: varies keeps undefined terms out.
	if chance <= 0 {
		return 0
	}
	return max(-1, 1-sums[0]*sums[4]/chance)
}

func kappaFigure(terms []term) figure {
	return figure{
		size: moments * len(terms),
		add: func(sums []float64, k *kind) {
			for i, t := range terms {
				addMoments(sums[moments*i:], k.sides[truthSide][t.part], k.sides[t.side][t.part])
			}
		},
		value: func(sums []float64) (total float64) {
			for i, t := range terms {
				total += t.weight * kappaOf(sums[moments*i:])
			}
			return total
		},
	}
}

// varies reports whether a term's kappa is defined.
func (s sample) varies(t term) bool {
	return slices.ContainsFunc(s.kinds, func(k kind) bool {
		first := s.kinds[0].sides[truthSide][t.part]
		return k.sides[truthSide][t.part] != first || k.sides[t.side][t.part] != first
	})
}

// defined lists the terms whose sum is the mean of a side's defined kappas.
func (s sample) defined(side int) (terms []term) {
	if len(s.kinds) == 0 {
		return nil
	}
	for part := range s.kinds[0].sides[truthSide] {
		if t := (term{part: part, side: side}); s.varies(t) {
			terms = append(terms, t)
		}
	}
	for i := range terms {
		terms[i].weight = 1 / float64(len(terms))
	}
	return terms
}

func (s sample) whyUndefined() string {
	if s.n == 0 {
		return noItems
	}
	return oneAnswer
}

func estimate(s sample, terms []term) Estimate {
	if len(terms) == 0 {
		return Estimate{Undefined: s.whyUndefined()}
	}
	f := kappaFigure(terms)
	kappa := s.point(f)
	low, high := s.interval(f, s.prior(terms), -1, 1)
	return Estimate{Kappa: &kappa, Low: &low, High: &high}
}
