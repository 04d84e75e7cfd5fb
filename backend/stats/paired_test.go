package stats

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"assize/backend/domain"
)

func TestPairedIntervalsCoverTheTrueChange(t *testing.T) {
	for _, c := range []struct {
		rubric domain.Rubric
		cases  int
		// chances are those of a change by -2, -1, 0, 1 and 2.
		chances [5]float64
	}{
		{yesNo, 20, [5]float64{0, 0.05, 0.9, 0.05, 0}},
		{yesNo, 30, [5]float64{0, 0.1, 0.9, 0, 0}},
		{yesNo, 100, [5]float64{0, 0.2, 0.5, 0.3, 0}},
		{yesNo, 200, [5]float64{0, 0.02, 0.98, 0, 0}},
		{scale(1, 5), 15, [5]float64{0.1, 0.2, 0.4, 0.2, 0.1}},
		{scale(1, 5), 60, [5]float64{0.08, 0.02, 0.9, 0, 0}},
	} {
		const draws = 400
		random, truth, covered := rand.New(rand.NewPCG(1, 2)), 0.0, 0
		for i, chance := range c.chances {
			truth += float64(i-2) * chance
		}
		for range draws {
			differences := make([]float64, c.cases)
			for i := range differences {
				at := 0
				for left := random.Float64(); at < 4 && left >= c.chances[at]; at++ {
					left -= c.chances[at]
				}
				differences[i] = float64(at - 2)
			}
			if s := Paired(c.rubric, differences); *s.Low <= truth && truth <= *s.High {
				covered++
			}
		}
		t.Log(c.cases, c.chances, float64(covered)/draws)
		assert.GreaterOrEqual(t, float64(covered)/draws, 0.925, c)
	}
}

func TestEqualRunsLeaveTheIntervalOpen(t *testing.T) {
	few, many := Paired(yesNo, make([]float64, 10)), Paired(yesNo, make([]float64, 1000))
	assert.Zero(t, *few.Difference)
	assert.Less(t, *few.Low, -0.1)
	assert.Greater(t, *few.High, 0.1)
	assert.Greater(t, *many.Low, -0.01)
	assert.Nil(t, Paired(yesNo, nil).Difference)
}

func TestCasesToSettle(t *testing.T) {
	assert.Equal(t, 400, CasesToSettle(100, 0.75, 0.5, 0.875, 0.625))
	assert.Equal(t, 400, CasesToSettle(100, 0.5, 0.375, 0.75, 0.625))
	assert.Zero(t, CasesToSettle(100, 0.5, 0.4, 0.6, 0.5))
}

func TestShortfallRaisesFewFalseAlarms(t *testing.T) {
	for _, c := range []struct {
		inside, copies int
		rate           float64
	}{{5, 1, 0.5}, {6, 1, 0.95}, {20, 1, 0.9}, {8, 5, 0.7}, {8, 5, 0.97}} {
		const draws = 2000
		random, at5, at02 := rand.New(rand.NewPCG(3, 4)), 0.0, 0.0
		for range draws {
			values, inside := make([]float64, 150), make([]int, c.inside*c.copies)
			for i := range values {
				if random.Float64() < c.rate {
					values[i] = 1
				}
			}
			for i := range inside {
				inside[i] = i
			}
			p := WholeOf(150*c.copies, func(i int) (string, float64) { return fmt.Sprint(i / c.copies), values[i/c.copies] }).Shortfall(inside).P
			if p <= 0.05 {
				at5++
			}
			if p <= 0.002 {
				at02++
			}
		}
		t.Log(c, at5/draws, at02/draws)
		assert.LessOrEqual(t, at5/draws, 0.06, c)
		assert.LessOrEqual(t, at02/draws, 0.003, c)
	}
}
