package stats

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
)

func unlabelled(score domain.Value, n int) []Pair { return slices.Repeat([]Pair{{Score: score}}, n) }

func TestALenientJudgesPassRateIsCorrectedDownwards(t *testing.T) {
	labelled := fromTable(yesNo, [][]int{{10, 10}, {0, 30}})
	c := CorrectedRate(yesNo, slices.Concat(labelled, unlabelled(domain.Yes, 760), unlabelled(domain.No, 190), unlabelled(domain.None, 7)))

	assert.Equal(t, 1000, c.N)
	assert.Equal(t, 50, c.Labels)
	assert.InDelta(t, 0.8, *c.Scored, 1e-9)
	assert.InDelta(t, 0.6, *c.Mean, 1e-9)
	assert.Less(t, *c.High, 0.8)
}

func TestNoErrorInAFewLabelsLeavesRoomForSome(t *testing.T) {
	c := CorrectedRate(yesNo, slices.Concat(fromTable(yesNo, [][]int{{0, 0}, {0, 15}}), unlabelled(domain.Yes, 5000)))

	assert.Equal(t, 1.0, *c.High)
	assert.Less(t, *c.Low, 0.9)
}

func TestACorrectedRateStaysOnTheScale(t *testing.T) {
	c := CorrectedRate(yesNo, slices.Concat(fromTable(yesNo, [][]int{{0, 0}, {6, 4}}), unlabelled(domain.Yes, 500)))

	assert.Equal(t, 1.0, *c.Mean)
	assert.Less(t, *c.Low, 0.9)
}

func TestARateWithoutRandomLabelsIsNotCorrected(t *testing.T) {
	c := CorrectedRate(scale(1, 5), unlabelled("4", 10))

	assert.Equal(t, 4.0, *c.Scored)
	assert.Nil(t, c.Mean)
	assert.Contains(t, c.Undefined, "Label some at random")
	assert.Nil(t, CorrectedRate(yesNo, nil).Scored)
	assert.NotEmpty(t, CorrectedRate(sixTags, nil).Undefined)
}

// With -v this prints the rows of the table in docs/agreement.md.
func TestCorrectedIntervalsHoldTheTrueRate(t *testing.T) {
	var all tally
	for i, c := range []struct {
		population
		labels int
	}{
		{population{"yes/no, even", yesNo, even, 1, 0.2, 300, 1}, 10},
		{population{"yes/no, even", yesNo, even, 1, 0.2, 300, 1}, 100},
		{population{"yes/no, even, near perfect", yesNo, even, 0.15, 0, 1000, 1}, 20},
		{population{"yes/no, 90% yes", yesNo, skewed, 0.7, 0.2, 300, 1}, 20},
		{population{"yes/no, even", yesNo, even, 0.7, 0.2, 20, 5}, 30},
		{population{"1-5, 85% in the top two", scale(1, 5), topmost, 0.7, 0.2, 300, 1}, 15},
		{population{"1-5, centred", scale(1, 5), middle, 0.7, 0.2, 30, 14}, 50},
		{population{"1-5, centred", scale(1, 5), middle, 0.7, 0.2, 700, 5}, 20},
	} {
		random := rand.New(rand.NewPCG(11, uint64(i)))
		truth := 0.0
		for level, share := range c.shares {
			truth += share * float64(c.rubric.Min+level)
		}
		var rate tally
		for range *samples {
			items := pairsOf(c.draw(random, c.cases))
			for _, at := range random.Perm(len(items))[c.labels:] {
				items[at].Truth = domain.None
			}
			corrected := CorrectedRate(c.rubric, items)
			require.Equal(t, c.labels, corrected.Labels)
			rate.add(truth, corrected.Low, corrected.High)
		}
		t.Logf("| %s | %d × %d | %d | %s | %.2f |", c.name, c.cases, c.perCase, c.labels, &rate, rate.width/rate.n)
		assert.True(t, rate.atLeast(0.92), "%s is covered %s of the time", c.name, &rate)
		all.join(rate)
	}
	assert.True(t, all.atLeast(0.95), "covered %s", &all)
}
