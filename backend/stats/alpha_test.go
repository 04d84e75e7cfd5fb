package stats

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
)

// krippendorffsExample has four annotators and twelve items, with a dot for a missing label.
func krippendorffsExample() []Labelled {
	items := make([]Labelled, 12)
	for _, annotator := range []string{"1 2 3 3 2 1 4 1 2 . . .", "1 2 3 3 2 2 4 1 2 5 . 3", ". 3 3 3 2 3 4 2 2 5 1 .", "1 2 3 3 2 4 4 1 2 5 1 ."} {
		for i, label := range strings.Fields(annotator) {
			items[i].Values = append(items[i].Values, domain.Value(strings.Trim(label, ".")))
		}
	}
	return items
}

func TestAlphaMatchesKrippendorffsExample(t *testing.T) {
	a := KrippendorffAlpha(scale(1, 5), krippendorffsExample())

	assert.Equal(t, 11, a.N)
	assert.Equal(t, "interval", a.Metric)
	assert.InDelta(t, 0.849107, *a.Alpha, 1e-6)
	assert.InDelta(t, 0.815388, *a.Ordinal, 1e-6)
	assert.InDelta(t, 0.743421, *a.Nominal, 1e-6)
}

func TestAlphaDependsOnNoOrder(t *testing.T) {
	items := krippendorffsExample()
	before := KrippendorffAlpha(scale(1, 5), items)
	slices.Reverse(items)
	for _, item := range items {
		slices.Reverse(item.Values)
	}

	assert.Equal(t, before, KrippendorffAlpha(scale(1, 5), items))
}

func TestAlphaForYesNoIsNominal(t *testing.T) {
	a := KrippendorffAlpha(yesNo, twice(fromTable(yesNo, [][]int{{5, 1}, {3, 1}})))

	// Four of ten items are disputed, and the twenty labels are 14 noes and 6 yeses.
	assert.InDelta(t, 1-19.0*4/(14*6), *a.Alpha, 1e-9)
	assert.Equal(t, "nominal", a.Metric)
	assert.NotContains(t, domain.JSON(a), `"ordinal":`)
	assert.Nil(t, a.Nominal)
}

func TestAlphaForTagsIsTheMeanOverThoseThatVary(t *testing.T) {
	items := []Labelled{
		{Values: []domain.Value{tagged("a", "b"), tagged("a")}},
		{Values: []domain.Value{tagged(), tagged()}},
	}

	// Tag a has alpha 1, b has 0, and no one chose c.
	assert.InDelta(t, 0.5, *KrippendorffAlpha(tags("a", "b", "c"), items).Alpha, 1e-9)
}

func TestPerfectAgreementOnFewItemsLeavesAlphaInDoubt(t *testing.T) {
	few := KrippendorffAlpha(yesNo, twice(fromTable(yesNo, [][]int{{5, 0}, {0, 5}})))
	many := KrippendorffAlpha(yesNo, twice(fromTable(yesNo, [][]int{{500, 0}, {0, 500}})))

	assert.Equal(t, []float64{1, 1}, []float64{*few.Alpha, *few.High})
	assert.Less(t, *few.Low, 0.6)
	assert.Greater(t, *many.Low, 0.98)
}

func TestItemsOfOneCaseCountForLessInAlphasInterval(t *testing.T) {
	items := twice(fromTable(yesNo, [][]int{{40, 10}, {10, 40}}))
	apart := KrippendorffAlpha(yesNo, items)
	for i := range items {
		items[i].Case = strconv.Itoa(i / 10)
	}
	together := KrippendorffAlpha(yesNo, items)

	assert.Equal(t, apart.Alpha, together.Alpha)
	assert.Greater(t, *together.High-*together.Low, 2*(*apart.High-*apart.Low))
}

func TestAlphaSaysWhyItIsUndefined(t *testing.T) {
	for why, a := range map[string]Alpha{
		"two annotators":   KrippendorffAlpha(yesNo, []Labelled{{Values: []domain.Value{domain.Yes, domain.None}}}),
		"one and the same": KrippendorffAlpha(scale(1, 5), twice(fromTable(scale(1, 5), [][]int{{9}}))),
		"fixed list":       KrippendorffAlpha(domain.Rubric{Type: domain.Text}, krippendorffsExample()),
	} {
		assert.Contains(t, a.Undefined, why)
		assert.Equal(t, Alpha{N: a.N, Metric: a.Metric, Undefined: a.Undefined}, a)
	}
}

// twoOrThree draws items of which about half have a third label.
func (p population) twoOrThree(random *rand.Rand, cases int) (items []Labelled) {
	for _, item := range p.draw(random, cases) {
		items = append(items, Labelled{item.Case, []domain.Value{item.Truth, item.A, item.B}[:2+random.IntN(2)]})
	}
	return items
}

// With -v this prints the rows of the table in docs/agreement.md.
func TestAlphaIntervalsHoldTheTrueFigure(t *testing.T) {
	for i, p := range []population{
		{"yes/no, even", yesNo, even, 1, 0, 18, 1},
		{"yes/no, even, near perfect", yesNo, even, 0.15, 0, 18, 1},
		{"yes/no, 90% yes", yesNo, skewed, 0.7, 0, 100, 1},
		{"1-5, centred", scale(1, 5), middle, 0.7, 0, 10, 5},
		{"six tags", sixTags, mixed, 0.7, 0, 50, 1},
	} {
		random := rand.New(rand.NewPCG(19, uint64(i)))
		truth := *KrippendorffAlpha(p.rubric, p.twoOrThree(random, 200**samples)).Alpha
		var alpha tally
		for range *samples {
			a := KrippendorffAlpha(p.rubric, p.twoOrThree(random, p.cases))
			alpha.add(truth, a.Low, a.High)
		}
		t.Logf("| %s | %d × %d | %.2f | %s |", p.name, p.cases, p.perCase, truth, &alpha)
		assert.True(t, alpha.atLeast(0.92), "%s is covered %s of the time", p.name, &alpha)
	}
}

func BenchmarkAlphaOf100000Items(b *testing.B) {
	for _, p := range []population{{"1-5", scale(1, 5), middle, 0.7, 0, 100_000, 1}, {"six tags", sixTags, mixed, 0.7, 0, 25_000, 4}} {
		items := p.twoOrThree(rand.New(rand.NewPCG(1, 1)), p.cases)
		b.Run(p.name, func(b *testing.B) {
			for b.Loop() {
				require.NotNil(b, KrippendorffAlpha(p.rubric, items).Alpha)
			}
		})
	}
}
