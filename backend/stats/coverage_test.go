package stats

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"assize/backend/domain"
)

var samples = flag.Int("samples", 25, "how many samples the coverage test draws from each population")

// tally counts how often intervals miss the true figure.
type tally struct{ n, tooHigh, tooLow, width float64 }

func (t *tally) add(truth float64, low, high *float64) {
	if low == nil {
		return
	}
	t.n++
	t.width += *high - *low
	if *low > truth {
		t.tooHigh++
	} else if *high < truth {
		t.tooLow++
	}
}

func (t *tally) join(other tally) {
	t.n, t.tooHigh, t.tooLow = t.n+other.n, t.tooHigh+other.tooHigh, t.tooLow+other.tooLow
}

func (t *tally) covered() float64 { return 1 - (t.tooHigh+t.tooLow)/t.n }

// atLeast allows three standard errors, so that the bar rises with -samples.
func (t *tally) atLeast(share float64) bool {
	return t.n == 0 || t.covered() >= share-3*math.Sqrt(share*(1-share)/t.n)
}

func (t *tally) String() string {
	if t.n == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f%%", 100*t.covered())
}

func (p population) simulate(random *rand.Rand) (trueKappa float64, kappa, difference, mean tally) {
	// The true figures must be known far better than any one sample knows them.
	everything := p.draw(random, max(600/p.perCase, p.cases/2)**samples)
	whole := Compare(p.rubric, everything)
	trueMean := Summarise(p.rubric, truthsOf(everything)).Mean
	for range *samples {
		items := p.draw(random, p.cases)
		a := Measure(p.rubric, pairsOf(items))
		kappa.add(*whole.KappaA, a.Low, a.High)
		d := Compare(p.rubric, items)
		difference.add(*whole.Difference, d.Low, d.High)
		if p.rubric.Type != domain.MultiSelect {
			s := Summarise(p.rubric, truthsOf(items))
			mean.add(*trueMean, s.Low, s.High)
		}
	}
	return *whole.KappaA, kappa, difference, mean
}

// With -v this prints the rows of the table in docs/agreement.md.
func TestIntervalsHoldTheTrueFigure(t *testing.T) {
	results := make([][3]tally, len(populations))
	t.Run("in each population", func(t *testing.T) {
		for i, p := range populations {
			t.Run(fmt.Sprintf("%s %dx%d", p.name, p.cases, p.perCase), func(t *testing.T) {
				t.Parallel()
				truth, kappa, difference, mean := p.simulate(rand.New(rand.NewPCG(7, uint64(i))))
				t.Logf("| %s | %d × %d | %.2f | %s | %.1f%% | %.2f | %s | %s |", p.name, p.cases, p.perCase,
					truth, &kappa, 100*kappa.tooHigh/kappa.n, kappa.width/kappa.n, &difference, &mean)
				results[i] = [3]tally{kappa, difference, mean}
				// The kappa of a tag that has been seen once or never runs low, and so does a mean over such tags.
				floor := 0.92
				if p.rubric.Type == domain.MultiSelect && p.cases < MinLabels {
					floor = 0.85
				}
				for _, result := range results[i] {
					assert.True(t, result.atLeast(floor), "covered %s", &result)
				}
			})
		}
	})
	for figure, name := range []string{"kappa", "difference", "mean"} {
		var all tally
		for _, result := range results {
			all.join(result[figure])
		}
		t.Logf("%s: covered %.1f%%, wholly above the truth %.1f%%", name, 100*all.covered(), 100*all.tooHigh/all.n)
		assert.True(t, all.atLeast(0.95), "%s is covered %s of the time", name, &all)
		assert.Less(t, all.covered(), 0.995, "intervals for %s are needlessly wide", name)
		if name == "kappa" {
			assert.Less(t, all.tooHigh/all.n, 0.025, "intervals flatter")
		}
	}
}
