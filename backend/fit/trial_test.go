package fit

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"assize/backend/domain"
)

func TestCrossValidationIsRepeatableAndForetellsHeldOutKappa(t *testing.T) {
	w := lenient(oneToFive, 1)
	ex := w.draw(1, 200)
	trial := CrossValidate(oneToFive, ex, using(Verdict, Text))

	assert.Equal(t, trial, CrossValidate(oneToFive, ex, using(Verdict, Text)))
	assert.Equal(t, 200, trial.N)
	assert.InDelta(t, w.heldOut(t, Verdict, Text), trial.Kappa, 0.08)
}

func TestNoiseGivesNothingEvenWhereCasesRepeat(t *testing.T) {
	mean := 0.0
	for seed := range uint64(5) {
		ex := slices.Repeat(lenient(yesNo, 1).draw(seed, 40), 4)
		mean += CrossValidate(yesNo, ex, using(Text)).Kappa / 5
	}

	assert.Less(t, mean, 0.1)
}

func TestOnlyAClearGainReplacesTheEvaluatorInUse(t *testing.T) {
	ex := lenient(yesNo, 0.5).draw(1, 100)
	calibrated := CrossValidate(yesNo, ex, using(Verdict))
	alwaysYes := Fixed(yesNo, ex, slices.Repeat([]domain.Value{domain.Yes}, 100))
	difference, standardError := Gain(yesNo, ex, alwaysYes, calibrated)

	assert.InDelta(t, calibrated.Kappa, difference, 1e-9)
	assert.InDelta(t, 0.07, standardError, 0.03)
	assert.True(t, Beats(yesNo, ex, alwaysYes, calibrated))
	assert.False(t, Beats(yesNo, ex, calibrated, calibrated))
	assert.False(t, Beats(yesNo, ex, calibrated, CrossValidate(yesNo, ex, using(Text))))
	assert.False(t, Beats(yesNo, ex, alwaysYes, CrossValidate(yesNo, ex, using(Checks))), "a recipe with no signals")
}

func TestAGainIsMeasuredWhereBothAnswered(t *testing.T) {
	ex := lenient(yesNo, 0.5).draw(1, 100)
	calibrated := CrossValidate(yesNo, ex, using(Verdict))
	partial := Fixed(yesNo, ex, calibrated.Answers[0][:60])
	difference, _ := Gain(yesNo, ex, partial, Fixed(yesNo, ex, calibrated.Answers[0]))

	assert.Equal(t, 60, partial.N)
	assert.InDelta(t, 0, difference, 1e-9)
}
