package stats

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFiguresAreOrderedAndIgnoreOrderAndCaseNames(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, p := range populations {
		for _, cases := range []int{1, 2, 3, p.cases} {
			items := p.draw(random, cases)
			shuffled := slices.Clone(items)
			random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
			for i := range shuffled {
				shuffled[i].Case += " renamed"
			}

			a, d, s := Measure(p.rubric, pairsOf(items)), Compare(p.rubric, items), Summarise(p.rubric, truthsOf(items))
			require.Equal(t, a, Measure(p.rubric, pairsOf(shuffled)), p.name)
			require.Equal(t, d, Compare(p.rubric, shuffled), p.name)
			require.Equal(t, s, Summarise(p.rubric, truthsOf(shuffled)), p.name)

			kappa, defined := Kappa(p.rubric, pairsOf(items))
			require.Equal(t, defined, a.Kappa != nil, p.name)
			if defined {
				assert.Equal(t, &kappa, a.Kappa, p.name)
				assert.IsNonDecreasing(t, []float64{-1, *a.Low, *a.Kappa, *a.High, 1}, p.name)
			}
			if d.Difference != nil {
				assert.IsNonDecreasing(t, []float64{*d.Low, *d.Difference, *d.High}, p.name)
			}
			if s.Mean != nil {
				assert.IsNonDecreasing(t, []float64{*s.Low, *s.Mean, *s.High}, p.name)
			}
		}
	}
}

func TestTheLargeSampleLimitMeetsTheBootstrap(t *testing.T) {
	p := population{rubric: scale(1, 5), shares: middle, noise: 0.7, perCase: 6}
	pairs := pairsOf(p.draw(rand.New(rand.NewPCG(5, 6)), maxGroups))
	s := sampleOf(p.rubric, len(pairs), func(i int) (string, answers) { return pairs[i].Case, answers{pairs[i].Truth, pairs[i].Score} }, 2)
	terms := s.defined(scoreSide)
	f := kappaFigure(terms)
	groups, _ := merged(s.groups(f), maxGroups)

	drawnLow, drawnHigh := bootstrap(f, s.point(f), groups, s.prior(terms))
	low, high := s.limit(f, s.point(f), s.prior(terms))

	assert.InDelta(t, drawnLow, low, 0.003)
	assert.InDelta(t, drawnHigh, high, 0.003)
}

func BenchmarkMeasure(b *testing.B) {
	for _, p := range []population{
		{"yes_no", yesNo, even, 0.7, 0, 100_000, 1},
		{"scale", scale(1, 5), middle, 0.7, 0, 100_000, 1},
		{"scale_10_a_case", scale(1, 5), middle, 0.7, 0, 10_000, 10},
		{"101_levels", scale(0, 100), bell(101, 60, 15), 0.7, 0, 100_000, 1},
		{"six_tags", sixTags, mixed, 0.7, 0, 100_000, 1},
		{"six_tags_4_a_case", sixTags, mixed, 0.7, 0, 25_000, 4},
		{"scale_100_items", scale(1, 5), middle, 0.7, 0, 100, 1},
	} {
		b.Run(p.name, func(b *testing.B) {
			pairs := pairsOf(p.draw(rand.New(rand.NewPCG(1, 2)), p.cases))
			for b.Loop() {
				Measure(p.rubric, pairs)
			}
		})
	}
}

func BenchmarkKappaOf100Items(b *testing.B) {
	pairs := fromTable(scale(1, 3), gwet)
	for b.Loop() {
		Kappa(scale(1, 3), pairs)
	}
}
