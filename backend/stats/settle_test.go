package stats

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLabelsToSettle(t *testing.T) {
	for name, c := range map[string]struct {
		counts      [][]int
		least, most int
		reachable   bool
	}{
		"clearly above":             {[][]int{{45, 5}, {5, 45}}, 0, 0, true},
		"clearly below":             {[][]int{{25, 25}, {25, 25}}, 0, 0, true},
		"above, on too few labels":  {[][]int{{8, 0}, {0, 8}}, 4, 4, true},
		"probably above":            {[][]int{{12, 3}, {3, 12}}, 40, 80, true},
		"probably below":            {[][]int{{9, 6}, {6, 9}}, 30, 70, true},
		"on the threshold":          {[][]int{{35, 15}, {15, 35}}, 0, 0, false},
		"no labels":                 {nil, MinLabels, MinLabels, true},
		"one answer in many labels": {[][]int{{0, 0}, {0, 50}}, 0, 0, false},
	} {
		more, reachable := LabelsToSettle(Measure(yesNo, fromTable(yesNo, c.counts)), FairKappa)

		assert.Equal(t, c.reachable, reachable, name)
		assert.True(t, c.least <= more && more <= c.most, "%s: %d", name, more)
	}
}

func TestThatManyMoreLabelsOftenSettleIt(t *testing.T) {
	random, p := rand.New(rand.NewPCG(13, 0)), population{rubric: yesNo, shares: even, noise: 0.7, perCase: 1}
	var asked, settled float64
	for range 4 * *samples {
		pairs := pairsOf(p.draw(random, 30))
		if more, _ := LabelsToSettle(Measure(yesNo, pairs), FairKappa); more > 0 {
			for _, pair := range pairsOf(p.draw(random, more)) {
				pairs = append(pairs, Pair{Truth: pair.Truth, Score: pair.Score})
			}
			asked++
			if more, reachable := LabelsToSettle(Measure(yesNo, pairs), FairKappa); more == 0 && reachable {
				settled++
			}
		}
	}
	t.Logf("settled %.0f%%", 100*settled/asked)
	assert.InDelta(t, 0.6, settled/asked, 0.2)
}
