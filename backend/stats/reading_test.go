package stats

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAReadingGoesByTheInterval(t *testing.T) {
	for _, c := range []struct {
		kappa, low, high float64
		n                int
		level, headline  string
	}{
		{0.90, 0.82, 0.95, 200, Excellent, "Excellent agreement"},
		{0.85, 0.65, 0.95, 50, Good, "Good agreement"},
		{0.70, 0.45, 0.85, 50, Fair, "Fair agreement"},
		{1.00, 0.65, 1.00, 18, Unknown, "Too few labels"},
		{0.60, 0.30, 0.80, 30, Unknown, "Too early to tell"},
		{0.45, 0.38, 0.52, 500, Unknown, "Not yet proven"},
		{0.35, 0.28, 0.42, 500, Poor, "Weak agreement"},
		{0.10, -0.10, 0.30, 100, Poor, "Poor agreement"},
		{-0.70, -0.90, -0.30, 18, Poor, "Worse than chance"},
	} {
		verdict := Reading(Estimate{Kappa: &c.kappa, Low: &c.low, High: &c.high}, c.n)
		assert.Equal(t, []string{c.level, c.headline}, []string{verdict.Level, verdict.Headline})
	}
}

func TestAnUndefinedKappaIsReadAsItsReason(t *testing.T) {
	assert.Equal(t, Verdict{Unknown, "Cannot be measured", oneAnswer}, Reading(Estimate{Undefined: oneAnswer}, 30))
	assert.Equal(t, Verdict{Unknown, "Not checked yet", noItems}, Reading(Estimate{}, 0))
}
