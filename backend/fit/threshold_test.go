package fit_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/fit"
)

func TestThresholdsPartAScalesLevelsWhicheverWayTheNumberRuns(t *testing.T) {
	rubric, err := domain.Rubric{Type: domain.Scale, Question: "?"}.Clean()
	require.NoError(t, err)
	for _, slope := range []float64{0.01, -1000} {
		random := rand.New(rand.NewPCG(1, 2))
		var examples []fit.Example
		var numbers []float64
		for i := range 90 {
			// No one gives the top or the bottom level.
			level := 1 + i%3
			examples, numbers = append(examples, fit.Example{Truth: rubric.LevelValue(level)}), append(numbers, slope*(float64(level)+random.Float64()/4))
		}
		code := domain.Code{Language: domain.Python, Result: domain.Float}
		code.Thresholds, code.LowerIsBetter, err = fit.Thresholds(rubric, examples, numbers)
		require.NoError(t, err)
		_, err = code.Clean(rubric)
		require.NoError(t, err)
		for i, x := range numbers {
			verdict, _ := code.Answer(rubric, x)
			assert.Equal(t, examples[i].Truth, verdict.Value, "%v in %v", x, code.Thresholds)
		}
	}
}
