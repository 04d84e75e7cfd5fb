package stats

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"assize/backend/domain"
)

func repeated(v domain.Value, n int) []Answer { return slices.Repeat([]Answer{{Value: v}}, n) }

func TestAPassRateHasAnInterval(t *testing.T) {
	s := Summarise(yesNo, slices.Concat(repeated(domain.Yes, 80), repeated(domain.No, 20), repeated(domain.None, 7)))

	assert.Equal(t, []Share{{"No", 20, 0.2}, {"Yes", 80, 0.8}}, s.Shares)
	assert.InDelta(t, 0.8, *s.Mean, 1e-12)
	assert.InDelta(t, 0.714, *s.Low, 0.01)
	assert.InDelta(t, 0.872, *s.High, 0.01)
}

func TestAllPassingIsNotCertainty(t *testing.T) {
	assert.Less(t, *Summarise(yesNo, repeated(domain.Yes, 18)).Low, 0.9)
	assert.Less(t, *Summarise(scale(1, 5), repeated("5", 18)).Low, 4.9)
}

func TestAScaleIsAveragedInItsOwnNumbers(t *testing.T) {
	s := Summarise(scale(-2, 2), slices.Concat(repeated("-2", 1), repeated("2", 3)))

	assert.InDelta(t, 1, *s.Mean, 1e-12)
	assert.Equal(t, Share{"-2", 1, 0.25}, s.Shares[0])
	assert.LessOrEqual(t, *s.High, 2.0)
}

func TestTagsAreCountedAndHaveNoMean(t *testing.T) {
	s := Summarise(tags("a", "b"), []Answer{{Value: tagged("a", "b")}, {Value: tagged("a")}})

	assert.Equal(t, Summary{N: 2, Cases: 2, Shares: []Share{{"a", 2, 1}, {"b", 1, 0.5}}}, s)
}

func TestANumberFromOneCaseHasNoInterval(t *testing.T) {
	s := Summarise(domain.Rubric{Type: domain.Number}, []Answer{{"q", "1.5"}, {"q", "2.5"}})

	assert.Equal(t, Summary{N: 2, Cases: 1, Shares: []Share{}, Mean: new(2.0)}, s)
}

func TestTextIsOnlyCounted(t *testing.T) {
	s := Summarise(domain.Rubric{Type: domain.Text}, repeated(domain.TextValue("Fine."), 2))

	assert.Equal(t, Summary{N: 2, Cases: 2, Shares: []Share{}}, s)
}
