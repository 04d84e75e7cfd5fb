package stats

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
)

var gwet = [][]int{{13, 0, 0}, {0, 20, 7}, {0, 4, 56}}

func TestAScaleHasQuadraticKappa(t *testing.T) {
	a := Measure(scale(1, 3), fromTable(scale(1, 3), gwet))

	assert.InDelta(t, 0.8921569, *a.Kappa, 1e-7)
	assert.Equal(t, gwet, a.Tables[0].Counts)
	assert.InDelta(t, 0.89, a.Match, 1e-12)
	assert.Nil(t, a.Tables[0].TruePositiveRate)
}

func TestWithPlentyOfItemsTheIntervalIsTheAnalyticOne(t *testing.T) {
	const standardErrorOf100 = 0.03535151
	var pairs []Pair
	for range 100 {
		pairs = append(pairs, fromTable(scale(1, 3), gwet)...)
	}
	a := Measure(scale(1, 3), pairs)

	assert.InEpsilon(t, 2*1.96*standardErrorOf100/10, *a.High-*a.Low, 0.08)
}

func TestUnusedLevelsKeepTheirPlaceOnTheScale(t *testing.T) {
	var pairs []Pair
	for i, truth := range []domain.Value{"1", "1", "2", "2", "5", "5"} {
		pairs = append(pairs, Pair{Truth: truth, Score: []domain.Value{"1", "2", "2", "5", "5", "2"}[i]})
	}
	kappa, ok := Kappa(scale(1, 5), pairs)

	assert.True(t, ok)
	assert.InDelta(t, 0.412371, kappa, 1e-6)
}

func TestYesNoHasPlainKappaWithRatesAndShares(t *testing.T) {
	a := Measure(yesNo, fromTable(yesNo, [][]int{{15, 10}, {5, 20}}))
	table := a.Tables[0]

	assert.InDelta(t, 0.4, *a.Kappa, 1e-12)
	assert.InDelta(t, 0.4, a.MeanItemAgreement, 1e-12)
	assert.InDelta(t, 0.8, *table.TruePositiveRate, 1e-12)
	assert.InDelta(t, 0.6, *table.TrueNegativeRate, 1e-12)
	assert.Equal(t, []float64{0.5, 0.5}, table.TruthShares)
	assert.Equal(t, []float64{0.4, 0.6}, table.ScoreShares)
}

func TestAMultiSelectAveragesTheTagsThatHaveAKappa(t *testing.T) {
	a := Measure(tags("rude", "long", "unused"), []Pair{
		{Truth: tagged("long", "rude"), Score: tagged("long", "rude")},
		{Truth: tagged("rude"), Score: tagged("long", "rude")},
		{Truth: tagged("long"), Score: tagged()},
		{Truth: tagged(), Score: tagged()},
	})

	require.Len(t, a.Tables, 3)
	assert.InDelta(t, 1, *a.Tables[0].Kappa, 1e-12)
	assert.InDelta(t, 0, *a.Tables[1].Kappa, 1e-12)
	assert.Nil(t, a.Tables[2].Kappa)
	assert.Equal(t, "unused", a.Tables[2].Tag)
	assert.InDelta(t, 0.5, *a.Kappa, 1e-12)
	assert.InDelta(t, 0.5, a.Match, 1e-12)
}

func TestAnUndefinedKappaSaysWhy(t *testing.T) {
	for why, a := range map[string]Agreement{
		noItems:        Measure(yesNo, nil),
		oneAnswer:      Measure(yesNo, fromTable(yesNo, [][]int{{0, 0}, {0, 30}})),
		noKappaForType: Measure(domain.Rubric{Type: domain.Text}, []Pair{{Truth: `"a"`, Score: `"a"`}}),
	} {
		assert.Equal(t, Estimate{Undefined: why}, a.Estimate)
		encoded, err := json.Marshal(a)
		require.NoError(t, err)
		assert.Contains(t, string(encoded), `"kappa":null`)
		assert.Contains(t, string(encoded), `"tables":[`)
	}
}

func TestAnEvaluatorThatAlwaysSaysYesHasKappaZero(t *testing.T) {
	a := Measure(yesNo, fromTable(yesNo, [][]int{{0, 3}, {0, 97}}))

	assert.Zero(t, *a.Kappa)
	assert.InDelta(t, 0.97, a.Match, 1e-12)
}

func TestAFlawlessFirstDayStillLeavesDoubt(t *testing.T) {
	a := Measure(yesNo, fromTable(yesNo, [][]int{{9, 0}, {0, 9}}))

	assert.InDelta(t, 1, *a.High, 0)
	assert.InDelta(t, 0.65, *a.Low, 0.1)
}

func TestSmoothingDoesNotSwampALongScale(t *testing.T) {
	for _, r := range []domain.Rubric{scale(1, 5), scale(0, 100)} {
		var pairs []Pair
		for i := range 18 {
			level := r.LevelValue(len(r.Answers) - 1 - i%5)
			pairs = append(pairs, Pair{Truth: level, Score: level})
		}
		assert.Greater(t, *Measure(r, pairs).Low, 0.6, "%d levels", len(r.Answers))
	}
}

func TestCopiesWithinACaseAddNoCertainty(t *testing.T) {
	var copies []Pair
	once := fromTable(yesNo, [][]int{{20, 5}, {5, 20}})
	for range 10 {
		for i, pair := range once {
			pair.Case = string(rune('A' + i))
			copies = append(copies, pair)
		}
	}
	single, copied := Measure(yesNo, once), Measure(yesNo, copies)

	assert.Equal(t, 50, copied.Cases)
	assert.InDelta(t, *single.High-*single.Low, *copied.High-*copied.Low, 0.05)
}

func TestOneCaseGivesNoCertaintyAtAll(t *testing.T) {
	a := Measure(yesNo, []Pair{{"q", domain.Yes, domain.Yes}, {"q", domain.No, domain.No}})

	assert.Equal(t, []float64{1, -1, 1}, []float64{*a.Kappa, *a.Low, *a.High})
}

func TestAnswersOutsideTheRubricAreLeftOut(t *testing.T) {
	a := Measure(scale(1, 5), []Pair{{"a", "1", "1"}, {"b", "5", domain.None}, {"c", "6", "5"}, {"d", domain.Yes, "2"}})

	assert.Equal(t, []int{1, 1}, []int{a.N, a.Cases})
}

func TestItemAgreementFallsWithDistance(t *testing.T) {
	assert.InDelta(t, -1, ItemAgreement(yesNo, domain.Yes, domain.No), 0)
	assert.InDelta(t, 1, ItemAgreement(scale(1, 5), "3", "3"), 0)
	assert.InDelta(t, 0.5, ItemAgreement(scale(1, 5), "3", "4"), 0)
	assert.InDelta(t, -1, ItemAgreement(scale(1, 5), "5", "1"), 0)
	assert.InDelta(t, 0.5, ItemAgreement(tags("a", "b", "c", "d"), tagged("a"), tagged("a", "b")), 0)
}
