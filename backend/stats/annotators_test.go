package stats

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"assize/backend/domain"
)

func twice(pairs []Pair) (items []Labelled) {
	for _, pair := range pairs {
		items = append(items, Labelled{pair.Case, []domain.Value{pair.Truth, pair.Score}})
	}
	return items
}

func TestAnnotatorAgreementIsTheSameEitherWayRound(t *testing.T) {
	one := AnnotatorAgreement(yesNo, twice(fromTable(yesNo, [][]int{{40, 15}, {5, 40}})))
	other := AnnotatorAgreement(yesNo, twice(fromTable(yesNo, [][]int{{40, 5}, {15, 40}})))

	assert.Equal(t, one, other)
	assert.Equal(t, 100, one.N)
	assert.InDelta(t, 0.6, *one.Kappa, 1e-9)
	assert.InDelta(t, 0.8, one.Match, 1e-9)
}

func TestATieBreakerDoesNotMoveAnnotatorAgreement(t *testing.T) {
	items := twice(fromTable(yesNo, [][]int{{40, 10}, {10, 40}}))
	before := AnnotatorAgreement(yesNo, items)
	for i, item := range items {
		if item.Values[0] != item.Values[1] {
			items[i].Values = append(item.Values, domain.Yes)
		}
	}

	assert.Equal(t, before, AnnotatorAgreement(yesNo, items))
}

func TestAThirdAnnotatorOfEveryItemCounts(t *testing.T) {
	items := twice(fromTable(yesNo, [][]int{{50, 0}, {0, 50}}))
	for i := range items[1:] {
		items[i].Values = append(items[i].Values, domain.Yes)
	}

	assert.InDelta(t, 0.25, *AnnotatorAgreement(yesNo, items).Kappa, 0.01)
}

func TestAnnotatorAgreementSaysWhyItIsUndefined(t *testing.T) {
	assert.Contains(t, AnnotatorAgreement(yesNo, []Labelled{{Values: []domain.Value{domain.Yes, domain.None}}}).Undefined, "two annotators")
	assert.Contains(t, AnnotatorAgreement(yesNo, twice(fromTable(yesNo, [][]int{{9}}))).Undefined, "one and the same")
}

// With -v this prints the rows of the table in docs/agreement.md.
func TestAnnotatorIntervalsHoldTheTrueFigure(t *testing.T) {
	for i, c := range []struct {
		population
		annotators int
	}{
		{population{"yes/no, even", yesNo, even, 1, 0, 18, 1}, 2},
		{population{"yes/no, even, near perfect", yesNo, even, 0.15, 0, 18, 1}, 3},
		{population{"yes/no, 90% yes", yesNo, skewed, 0.7, 0, 100, 1}, 2},
		{population{"1-5, centred", scale(1, 5), middle, 0.7, 0, 10, 5}, 3},
		{population{"six tags", sixTags, mixed, 0.7, 0, 50, 1}, 2},
	} {
		random := rand.New(rand.NewPCG(17, uint64(i)))
		draw := func(cases int) (items []Labelled) {
			for _, item := range c.draw(random, cases) {
				items = append(items, Labelled{item.Case, []domain.Value{item.Truth, item.A, item.B}[:c.annotators]})
			}
			return items
		}
		truth := *AnnotatorAgreement(c.rubric, draw(200**samples)).Kappa
		var kappa tally
		for range *samples {
			a := AnnotatorAgreement(c.rubric, draw(c.cases))
			kappa.add(truth, a.Low, a.High)
		}
		t.Logf("| %s | %d × %d | %d | %.2f | %s |", c.name, c.cases, c.perCase, c.annotators, truth, &kappa)
		assert.True(t, kappa.atLeast(0.92), "%s is covered %s of the time", c.name, &kappa)
	}
}
