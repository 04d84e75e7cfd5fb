package stats

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"assize/backend/domain"
)

// rivals makes 200 items, of which A gets the first 50 wrong and B a given stretch.
func rivals(wrongFrom, wrongTo int) (items []Triple) {
	for i := range 200 {
		truth := i%2 == 0
		items = append(items, Triple{
			Truth: domain.BoolValue(truth), A: domain.BoolValue(truth != (i < 50)), B: domain.BoolValue(truth != (i >= wrongFrom && i < wrongTo)),
		})
	}
	return items
}

func TestPairingFindsAGainThatSeparateIntervalsHide(t *testing.T) {
	items := rivals(12, 52)
	d := Compare(yesNo, items)

	assert.Equal(t, []int{200, 12, 2}, []int{d.N, d.Fixed, d.Broken})
	assert.InDelta(t, 0.1, *d.Difference, 1e-12)
	assert.Positive(t, *d.Low)
	assert.Greater(t, *Measure(yesNo, pairsOf(items)).High, *d.KappaB)
}

func TestIdenticalScoresDoNotProveIdenticalEvaluators(t *testing.T) {
	d := Compare(yesNo, rivals(0, 50))

	assert.Zero(t, *d.Difference)
	assert.Negative(t, *d.Low)
	assert.Positive(t, *d.High)
}

func TestADifferenceNeedsBothKappas(t *testing.T) {
	d := Compare(yesNo, []Triple{{Truth: domain.Yes, A: domain.No, B: domain.Yes}, {Truth: domain.No, A: domain.No}})

	assert.Equal(t, Difference{N: 1, Cases: 1, Fixed: 1, Undefined: oneAnswer}, d)
}
