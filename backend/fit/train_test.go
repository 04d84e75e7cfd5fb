package fit

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"assize/backend/domain"
)

func TestCalibrationMendsALenientJudge(t *testing.T) {
	assert.Greater(t, lenient(yesNo, 0.5).heldOut(t, Verdict), 0.65)
	assert.Greater(t, lenient(oneToFive, 0.5).heldOut(t, Verdict), 0.8)
}

func TestAJudgeThatCrowdsTheTopOfTheScaleKeepsItsOrder(t *testing.T) {
	crowded := world{oneToFive, func(quality float64, noise func() float64) Signals {
		return Signals{"verdict:": 1 + 4*logistic(7+4*(quality+0.5*noise()))}
	}}

	assert.InDelta(t, lenient(oneToFive, 0.5).heldOut(t, Verdict), crowded.heldOut(t, Verdict), 0.03)
}

func TestScoresThatAreAlreadyYesOrNoAreNotRecut(t *testing.T) {
	for _, bar := range []float64{-1.8, 0, 1.5} {
		ex := world{yesNo, func(quality float64, noise func() float64) Signals {
			return Signals{"evaluator:1": flag(quality+noise() > bar), "evaluator:12": quality}
		}}.draw(1, 100)
		for i, answer := range answersOf(t, yesNo, trained(t, yesNo, ex, "evaluator:1"), ex) {
			require.Equal(t, domain.BoolValue(ex[i].Signals["evaluator:1"] == 1), answer)
		}
	}
}

func TestIdleSignalsCostLittleAndTellingOnesAddUp(t *testing.T) {
	for _, r := range []domain.Rubric{yesNo, oneToFive} {
		both := func(verdict, text float64) world {
			return world{r, func(quality float64, noise func() float64) Signals {
				return Signals{"verdict:": verdict*quality + noise(), "text:length": -text*quality + noise()}
			}}
		}
		assert.Greater(t, both(2, 0).heldOut(t, Verdict, Text), both(2, 0).heldOut(t, Verdict)-0.02)
		assert.Greater(t, both(0, 1).heldOut(t, Verdict, Text), both(0, 1).heldOut(t, Text)-0.02)
		assert.Greater(t, both(1, 1.5).heldOut(t, Verdict, Text), both(1, 1.5).heldOut(t, Verdict)+0.05)
	}
}

func TestChecksWeighAlikeUntilLabelsTellThemApart(t *testing.T) {
	w := world{yesNo, func(quality float64, noise func() float64) Signals { return checks(quality, noise, 1, 1, 1, 0.3) }}
	weakest := func(n int) float64 {
		leans := Leans(trained(t, yesNo, w.draw(1, n), Checks))
		return leans[len(leans)-1].Share
	}

	assert.Greater(t, weakest(25), 0.12)
	assert.Less(t, weakest(2000), 0.08)
}

func TestACheckThatFindsAFaultCountsAgainst(t *testing.T) {
	for _, r := range []domain.Rubric{yesNo, oneToFive} {
		worded := func(way float64) world {
			return world{r, func(quality float64, noise func() float64) Signals {
				return Signals{"check:1": quality + noise(), "check:2": way * (2*quality + noise())}
			}}
		}
		virtue, fault := worded(1), worded(-1)
		f := trained(t, r, fault.draw(1, 100), Checks)

		require.NoError(t, Check(r, f))
		assert.Equal(t, "check:2", Leans(f)[0].Signal)
		assert.Equal(t, []bool{false, true}, []bool{Leans(f)[0].Positive, Leans(f)[1].Positive})
		assert.InDelta(t, virtue.heldOut(t, Checks), fault.heldOut(t, Checks), 0.005)
	}
}

func TestACheckCountsByWhatItAddsToTheVerdict(t *testing.T) {
	// A judge's liking for an item leaks into every answer, so yes to a fault may even go with good items.
	w := world{yesNo, func(quality float64, noise func() float64) Signals {
		liking := quality + noise()
		return Signals{"verdict:": liking, "check:1": liking - 0.7*quality + 0.2*noise()}
	}}

	assert.Greater(t, w.heldOut(t, Verdict, Checks), w.heldOut(t, Verdict)+0.1)
}

func TestAnInvertedJudgeIsReportedAndNeverTurnedRound(t *testing.T) {
	ex := world{yesNo, func(quality float64, noise func() float64) Signals {
		return Signals{"verdict:": noise() - 2*quality, "evaluator:1": quality + noise(), "evaluator:2": noise()}
	}}.draw(1, 100)

	assert.True(t, Inverted(yesNo, ex, Verdict))
	assert.False(t, Inverted(yesNo, ex, "evaluator:1"))
	assert.False(t, Inverted(yesNo, ex, "evaluator:2"))
	assert.Negative(t, CrossValidate(yesNo, ex, using(Verdict)).Kappa)
	assert.NotContains(t, trained(t, yesNo, ex, Verdict, Evaluator).Signals(), "verdict:")
}

func TestEachTagLearnsFromItsOwnVerdict(t *testing.T) {
	w := world{threeTags, func(quality float64, noise func() float64) Signals {
		return Signals{"verdict:rude": noise() - 3*quality, "verdict:tone: flat": noise() + 3*quality, "verdict:unused": noise()}
	}}
	f := trained(t, threeTags, w.draw(1, 100), Verdict)

	assert.Equal(t, []Lean{{"verdict:rude", 0.5, true}, {"verdict:tone: flat", 0.5, true}}, Leans(f))
	assert.Greater(t, w.heldOut(t, Verdict), 0.7)
}

func TestOnlyRandomLabelsSetThePassRate(t *testing.T) {
	w := lenient(yesNo, 1)
	ex, fresh := w.draw(1, 200), w.draw(2, 500)
	for _, e := range w.draw(3, 1000) {
		if e.Random = false; e.Truth == domain.No {
			ex = append(ex, e)
		}
	}
	passed := slices.DeleteFunc(answersOf(t, yesNo, trained(t, yesNo, ex, Verdict), fresh), func(v domain.Value) bool { return v == domain.No })

	assert.InDelta(t, 0.65, float64(len(passed))/500, 0.07)
	assert.Equal(t, 200, CrossValidate(yesNo, ex, using(Verdict)).N)
}

func TestFailuresAreLeftOutAndScarceEvaluatorsAreNotNeeded(t *testing.T) {
	ex := lenient(yesNo, 0.5).draw(1, 100)
	for i := range 10 {
		ex[i].Signals["verdict:"] = math.NaN()
		ex[50+i].Signals["evaluator:3"] = float64(i)
	}
	f := trained(t, yesNo, ex, Verdict, Evaluator)

	assert.Equal(t, 90, f.Labels)
	assert.Equal(t, []string{"verdict:"}, f.Signals())
	_, err := Train(yesNo, ex, using(Evaluator))
	assert.Equal(t, domain.Conflict, domain.KindOf(err))
}

func TestWhateverIsTrainedCanBeStoredAndUsed(t *testing.T) {
	names := []string{"verdict:", "verdict:rude", "check:1", "check:2", "embedding:reference", "text:length", "text:found:reference"}
	rapid.Check(t, func(t *rapid.T) {
		r := rapid.SampledFrom([]domain.Rubric{yesNo, oneToFive, threeTags}).Draw(t, "rubric")
		number := rapid.OneOf(rapid.Float64Range(-1e9, 1e9), rapid.SampledFrom([]float64{0, 1, 1 + 1e-12}))
		ex := lenient(r, 1).draw(rapid.Uint64().Draw(t, "seed"), 30)
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(names), 1, 5).Draw(t, "names") {
			values := rapid.SliceOfN(number, 1, 30).Draw(t, name)
			for i := range ex {
				ex[i].Signals[name] = values[i%len(values)]
			}
		}
		f, err := Train(r, ex, using(rapid.SliceOfN(rapid.SampledFrom([]string{Verdict, Checks, Embedding, Text}), 1, 4).Draw(t, "kinds")...))
		if err != nil {
			require.Equal(t, domain.Conflict, domain.KindOf(err))
			return
		}
		var stored domain.Fit
		require.NoError(t, json.Unmarshal([]byte(domain.JSON(f)), &stored))
		require.Equal(t, f, stored)
		_, err = Predict(r, stored, ex[0].Signals)
		require.NoError(t, err)
	})
}

func TestEnoughSaysWhatIsLacking(t *testing.T) {
	many := func(v domain.Value, n int) []domain.Value { return slices.Repeat([]domain.Value{v}, n) }
	for want, err := range map[string]error{
		"Label 8 more.":                    Enough(yesNo, slices.Concat(many(domain.Yes, 6), many(domain.No, 6), many(domain.None, 9))),
		"Label 2 more whose answer is No.": Enough(yesNo, append(many(domain.Yes, 30), domain.No)),
		"Label 3 more at other levels.":    Enough(oneToFive, many("4", 30)),
		"Label 3 more with other tags.":    Enough(threeTags, many(`["rude"]`, 30)),
	} {
		assert.ErrorContains(t, err, want)
		assert.Equal(t, domain.Conflict, domain.KindOf(err))
	}
	assert.NoError(t, Enough(yesNo, slices.Concat(many(domain.Yes, 17), many(domain.No, 3))))
	assert.Equal(t, domain.Invalid, domain.KindOf(Enough(domain.Rubric{Type: domain.Text}, nil)))
}
