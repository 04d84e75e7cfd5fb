package fit

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"assize/backend/domain"
)

var (
	yesNo     = domain.Rubric{Type: domain.YesNo, Answers: []domain.Answer{{Name: "No"}, {Name: "Yes"}}}
	oneToFive = domain.Rubric{Type: domain.Scale, Min: 1, Answers: make([]domain.Answer, 5)}
	threeTags = domain.Rubric{Type: domain.MultiSelect, Answers: []domain.Answer{{Name: "rude"}, {Name: "tone: flat"}, {Name: "unused"}}}
)

func using(kinds ...string) Recipe { return Recipe{Kinds: kinds} }

// world makes examples whose truth follows a hidden, normal quality. Besides its
// own signals, each has forty text signals that are pure noise.
type world struct {
	rubric  domain.Rubric
	signals func(quality float64, noise func() float64) Signals
}

func (w world) draw(seed uint64, n int) []Example {
	random, ex := rand.New(rand.NewPCG(seed, 1)), make([]Example, n)
	for i := range ex {
		quality := random.NormFloat64()
		ex[i] = Example{Case: strconv.Itoa(i), Random: true, Signals: w.signals(quality, random.NormFloat64)}
		for idle := range 40 {
			ex[i].Signals["text:copied:input:"+strconv.Itoa(idle)] = random.NormFloat64()
		}
		switch w.rubric.Type {
		case domain.YesNo:
			ex[i].Truth = domain.BoolValue(quality > -0.4)
		case domain.Scale:
			ex[i].Truth = w.rubric.LevelValue(levelOf(quality, []float64{-1.5, -0.5, 0.5, 1.5}))
		default:
			ex[i].Truth = w.rubric.SelectedValue([]bool{quality < -0.5, quality > 0, false})
		}
	}
	return ex
}

// lenient is a judge that ranks items well and scores them all too high.
func lenient(r domain.Rubric, errs float64) world {
	return world{r, func(quality float64, noise func() float64) Signals {
		return Signals{"verdict:": 4.6 + 0.1*(quality+errs*noise())}
	}}
}

func answersOf(t *testing.T, r domain.Rubric, f domain.Fit, ex []Example) []domain.Value {
	t.Helper()
	answers := make([]domain.Value, len(ex))
	for i, e := range ex {
		v, err := Predict(r, f, e.Signals)
		require.NoError(t, err)
		answers[i] = v.Value
	}
	return answers
}

func trained(t *testing.T, r domain.Rubric, ex []Example, kinds ...string) domain.Fit {
	t.Helper()
	f, err := Train(r, ex, using(kinds...))
	require.NoError(t, err)
	return f
}

// heldOut is a recipe's kappa on fresh examples, over several draws of 100 labels.
func (w world) heldOut(t *testing.T, kinds ...string) (kappa float64) {
	t.Helper()
	const draws = 8
	fresh := w.draw(1000, 500)
	for seed := range uint64(draws) {
		f := trained(t, w.rubric, w.draw(seed, 100), kinds...)
		kappa += Fixed(w.rubric, fresh, answersOf(t, w.rubric, f, fresh)).Kappa / draws
	}
	return kappa
}

func checks(quality float64, noise func() float64, strengths ...float64) Signals {
	signals := Signals{}
	for i, strength := range strengths {
		signals[fmt.Sprint("check:", i)] = strength*quality + noise()
	}
	return signals
}
