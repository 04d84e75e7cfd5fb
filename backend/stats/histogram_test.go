package stats_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"assize/backend/domain"
	"assize/backend/stats"
)

func histogramOf(numbers ...float64) []stats.Bin {
	answers := make([]stats.Answer, len(numbers))
	for i, x := range numbers {
		answers[i].Value = domain.NumberValue(x)
	}
	return stats.Histogram(answers)
}

func TestBinsHaveRoundEdges(t *testing.T) {
	assert.Equal(t, []stats.Bin{{Low: 1, High: 2, Count: 2}, {Low: 2, High: 3, Count: 0}, {Low: 3, High: 4, Count: 1}}, histogramOf(1, 3, 1))
	assert.Equal(t, stats.Bin{Low: 0.3, High: 0.35, Count: 1}, histogramOf(0, 0.3, 0.9)[6])
	assert.Equal(t, []stats.Bin{{Low: 0, High: 1, Count: 1}}, histogramOf(0))
	assert.Empty(t, histogramOf())
}

func TestEachBinCountsWhatAFilterOnItsEdgesWouldFind(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOfN(rapid.Float64Range(-1e300, 1e300), 1, 30).Draw(t, "numbers")
		bins, total := histogramOf(numbers...), 0
		assert.LessOrEqual(t, len(bins), 26)
		for _, bin := range bins {
			within := 0
			for _, x := range numbers {
				if x >= bin.Low && x < bin.High {
					within++
				}
			}
			assert.Equal(t, within, bin.Count)
			total += within
		}
		assert.Len(t, numbers, total)
	})
}
