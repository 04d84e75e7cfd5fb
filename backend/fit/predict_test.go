package fit

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
)

func storedFit(t *testing.T) (f domain.Fit) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(`{"labels": 100, "heads": [{"base": 3, "cuts": [1.5, 2.5, 3.5, 4.5], "terms": [
		{"signal": "verdict:", "mean": 2, "scale": 2, "weight": 1, "steps": [1, 4, 4.5, 5, 5]},
		{"signal": "text:length", "mean": 3, "scale": 0.5, "weight": -0.2}]}]}`), &f))
	return f
}

func TestAStoredFitAlwaysScoresTheSame(t *testing.T) {
	for name, c := range map[string]struct {
		signals Signals
		raw     float64
		value   domain.Value
	}{
		"between steps":            {Signals{"verdict:": 2.5, "text:length": 2.5}, 2.45, "2"},
		"on equal steps":           {Signals{"verdict:": 5, "text:length": 3}, 3.75, "4"},
		"on a cut, no text signal": {Signals{"verdict:": 4}, 2.5, "3"},
		"far out of range":         {Signals{"verdict:": -9, "text:length": 90}, 1.4, "1"},
	} {
		v, err := Predict(oneToFive, storedFit(t), c.signals)

		require.NoError(t, err, name)
		assert.InDelta(t, c.raw, *v.Raw, 1e-9, name)
		assert.Equal(t, c.value, v.Value, name)
	}
}

func TestAMissingVerdictIsAFailure(t *testing.T) {
	v, err := Predict(oneToFive, storedFit(t), Signals{"text:length": 3})

	assert.ErrorContains(t, err, "lacks the judge's verdict")
	assert.Equal(t, domain.None, v.Value)
}

func TestAnEditThatCannotAnswerIsRefused(t *testing.T) {
	for want, edit := range map[string]func(f *domain.Fit){
		"needs one head":  func(f *domain.Fit) { f.Heads = nil },
		"has 2 heads":     func(f *domain.Fit) { f.Heads = append(f.Heads, f.Heads[0]) },
		"has 1 cut":       func(f *domain.Fit) { f.Heads[0].Cuts = []float64{1} },
		"cuts in order":   func(f *domain.Fit) { f.Heads[0].Cuts[0] = 9 },
		"is not a signal": func(f *domain.Fit) { f.Heads[0].Terms[1].Signal = "text:size" },
		"a scale above 0": func(f *domain.Fit) { f.Heads[0].Terms[1].Scale = 0 },
		"The steps of":    func(f *domain.Fit) { f.Heads[0].Terms[0].Steps[0] = 9 },
		"upside down":     func(f *domain.Fit) { f.Heads[0].Terms[0].Weight = -1 },
	} {
		f := storedFit(t)
		edit(&f)
		_, err := Predict(oneToFive, f, Signals{"verdict:": 3})

		assert.ErrorContains(t, err, want)
		assert.Equal(t, domain.Invalid, domain.KindOf(err))
	}
	assert.ErrorContains(t, Check(threeTags, storedFit(t)), `no head for the tag "rude"`)
}

func TestVerdictSignalsTakeTheFinestFigureThereIs(t *testing.T) {
	assert.Equal(t, Signals{"verdict:": 0.2}, VerdictSignals(Verdict, yesNo, domain.Verdict{Value: domain.Yes, Raw: new(0.2)}))
	assert.Equal(t, Signals{"check:1": 0}, VerdictSignals("check:1", yesNo, domain.Verdict{Value: domain.Yes, Probabilities: []float64{0.5, 0.5}}))
	assert.Equal(t, Signals{"verdict:": 4.5}, VerdictSignals(Verdict, oneToFive, domain.Verdict{Value: "5", Probabilities: []float64{0, 0, 0, 0.5, 0.5}}))
	assert.Equal(t, Signals{"evaluator:7": 2}, VerdictSignals("evaluator:7", oneToFive, domain.Verdict{Value: "2"}))
	assert.Equal(t, Signals{"evaluator:7:rude": 3, "evaluator:7:tone: flat": -3, "evaluator:7:unused": -3},
		VerdictSignals("evaluator:7", threeTags, domain.Verdict{Value: `["rude"]`}))
	assert.Empty(t, VerdictSignals(Verdict, yesNo, domain.Verdict{}))
}
