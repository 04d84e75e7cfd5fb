package stats

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"assize/backend/domain"
)

func TestGraphsIntervalsCoverTheTruthWhenSessionsDiffer(t *testing.T) {
	const rounds = 400
	random, covered := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	count := func(name string, low, high *float64, truth float64) {
		if *low <= truth && truth <= *high {
			covered[name]++
		}
	}
	for range rounds {
		var amounts []Amount
		var answers []Answer
		for session := range 60 {
			level := 0.4 * random.NormFloat64()
			for range 1 + random.IntN(8) {
				x := level + 0.3*random.NormFloat64()
				amounts, answers = append(amounts, Amount{strconv.Itoa(session), math.Exp(x)}), append(answers, Answer{strconv.Itoa(session), domain.BoolValue(x < 0.5)})
			}
		}
		median, _ := MedianOf(amounts)
		mean, rate := MeanOf(amounts), SummariseQuickly(domain.Rubric{Type: domain.YesNo, Answers: make([]domain.Answer, 2)}, answers)
		count("median", median.Low, median.High, 1)
		count("mean", mean.Low, mean.High, math.Exp(0.125))
		count("rate", rate.Low, rate.High, 0.8413)
	}
	for _, name := range []string{"median", "mean", "rate"} {
		t.Log(name, covered[name])
		assert.InDelta(t, 0.95, float64(covered[name])/rounds, 0.03, name)
	}
}

func TestOneSessionHasAFigureAndNoInterval(t *testing.T) {
	amounts := []Amount{{"s", 1}, {"s", 2}, {"s", 4}, {"s", 9}}
	median, tail := MedianOf(amounts)
	assert.Equal(t, []any{Centre{Value: new(3.0)}, new(9.0), Centre{Value: new(4.0)}, Centre{}}, []any{median, tail, MeanOf(amounts), MeanOf(nil)})
}
