package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/stat"
)

func TestMeanDifferenceOfEqualRoundsIsThatOfOne(t *testing.T) {
	items := population{rubric: sixTags, shares: mixed, noise: 1, perCase: 3}.draw(rand.New(rand.NewPCG(19, 0)), 30)
	once, errorOnce := MeanDifference(sixTags, [][]Triple{items})
	thrice, errorThrice := MeanDifference(sixTags, [][]Triple{items, items, items})

	assert.InDelta(t, *Compare(sixTags, items).Difference, once, 1e-9)
	assert.InDelta(t, once, thrice, 1e-9)
	assert.InDelta(t, errorOnce, errorThrice, 1e-9)
}

func TestMeanDifferencesErrorIsItsSpreadBetweenSamples(t *testing.T) {
	random, p := rand.New(rand.NewPCG(19, 1)), population{rubric: scale(1, 5), shares: middle, noise: 1, perCase: 5}
	var differences, variances []float64
	for range 400 {
		difference, standardError := MeanDifference(p.rubric, [][]Triple{p.draw(random, 20)})
		differences, variances = append(differences, difference), append(variances, standardError*standardError)
	}

	assert.InEpsilon(t, stat.StdDev(differences, nil), math.Sqrt(stat.Mean(variances, nil)), 0.15)
}
