package aligning_test

import (
	"testing"

	"github.com/ollama/ollama/api"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/aligning"
	at "assize/backend/assizetest"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/llm/llmtest"
	"assize/backend/reporting"
)

func TestNewLabelsRefitAsANewVersionWithoutAModelCall(t *testing.T) {
	b := bench{at.New(t, at.Population(150)...), t}
	label := func(from, to int) {
		for id := from; id <= to; id++ {
			b.Label("ana", int64(id), at.Correct, domain.BoolValue(at.IsCorrect(id)))
		}
	}
	b.Ollama.Answer(at.Skilled(6, at.Evenly(2)))
	e := b.Judge(at.Correct, "")
	b.Run(e)
	for round, upTo := range []int{45, 90} {
		label(upTo-44, upTo)
		require.NoError(t, do(b, b.Aligner.RefitJob, aligning.Refit{EvaluatorID: e.ID}))
		e = at.Must(b.Reader().Evaluator(e.ID))
		assert.Equal(t, round+2, e.InUse.Number)
		assert.Equal(t, upTo*2/3, e.InUse.Fit.Labels)
		assert.Equal(t, 150, b.Run(e).Reused)
	}
	assert.Equal(t, 150, b.Ollama.Calls())
}

func TestAFitCanBeReweighedAndIsDroppedWithThePromptThatItWasMadeFor(t *testing.T) {
	b := newBench(t)
	b.Ollama.Answer(at.Skilled(6, at.Evenly(2)))
	e := b.Judge(at.Correct, "")
	edited := *e.InUse.Judge
	edited.Checks = []string{"Is it to the point?"}
	require.NoError(t, do(b, b.Aligner.RefitJob, aligning.Refit{EvaluatorID: e.ID, Judge: &edited}))
	e = at.Must(b.Reader().Evaluator(e.ID))
	leaning := at.Must(reporting.LeaningOf(t.Context(), b.Store, e.InUse.ID))
	assert.Contains(t, leaning.String(), "the check “Is it to the point?”")

	calls, f := b.Ollama.Calls(), *e.InUse.Fit
	f.Heads[0].Cuts[0] = 1000
	e = at.Must(defining.EditEvaluator(t.Context(), b.Store, e.ID, defining.EvaluatorEdit{Fit: &f}))
	b.Run(e)
	assert.Zero(t, *b.onTest(&aligning.Ref{VersionID: e.InUse.ID}).Scores.Mean)
	assert.Equal(t, calls, b.Ollama.Calls())

	f.Heads[0].Terms[0].Signal = "evaluator:99"
	_, err := defining.EditEvaluator(t.Context(), b.Store, e.ID, defining.EvaluatorEdit{Fit: &f})
	assert.Equal(t, domain.Invalid, domain.KindOf(err))
	assert.Nil(t, b.Reword(e, "{{output}}").InUse.Fit)
}

func TestAJudgeMayNotLearnFromTheTestSplit(t *testing.T) {
	b := newBench(t)
	e := b.Judge(at.Correct, "")
	spec := *e.InUse.Judge
	spec.Notes = []domain.Note{{Text: "Be strict.", Cases: []string{"c3"}}}
	_, err := defining.EditEvaluator(t.Context(), b.Store, e.ID, defining.EvaluatorEdit{Judge: &spec})
	assert.ErrorContains(t, err, "test split")
}

func TestPatternsGroupDisagreementsOutsideTheTestSplit(t *testing.T) {
	b := newBench(t)
	e := b.Judge(at.Correct, "")
	review := aligning.Review{VersionID: e.InUse.ID}
	assert.ErrorContains(t, do(b, b.Aligner.PatternsJob, review), "three disagreements")
	b.Run(e)
	require.NoError(t, do(b, b.Aligner.PatternsJob, review))
	patterns := at.Must(b.Aligner.Patterns(t.Context(), e.InUse.ID))
	require.NotEmpty(t, patterns)
	for _, pattern := range patterns {
		assert.Len(t, pattern.Note.Cases, len(pattern.ItemIDs))
		for _, id := range pattern.ItemIDs {
			assert.NotEqual(t, domain.Test, at.SplitOf(int(id)))
			assert.Equal(t, domain.BoolValue(!at.IsCorrect(int(id))), b.Score(e, id).Value)
			assert.Equal(t, llmtest.Rationale, b.Score(e, id).Rationale)
		}
	}
}

func TestSplittingProposesCriteriaAndAddsNone(t *testing.T) {
	b := newBench(t)
	e := b.Judge(at.Correct, "")
	require.NoError(t, do(b, b.Aligner.SplitJob, aligning.Review{VersionID: e.InUse.ID}))
	assert.GreaterOrEqual(t, len(at.Must(b.Aligner.Parts(t.Context(), e.InUse.ID))), 2)
	assert.Len(t, at.Must(b.Reader().Criteria()), 4)
}

func TestModelsAreComparedOnAgreementAndSpeed(t *testing.T) {
	b := newBench(t)
	b.Ollama.Install(api.ListModelResponse{Name: "wise:1b", Digest: "wise"})
	b.Ollama.Answer(skilledWhen("wise"))
	e := b.Judge(at.Correct, "")
	require.NoError(t, do(b, b.Aligner.ModelsJob, aligning.Contest{VersionID: e.InUse.ID, Models: []string{llmtest.Model, "absent", "wise:1b"}}))
	entrants := at.Must(b.Aligner.Entrants(t.Context(), e.ID))
	require.Len(t, entrants, 3)
	assert.Less(t, *entrants[0].Kappa, 0.4)
	assert.Contains(t, entrants[1].Problem, "absent")
	assert.Greater(t, *entrants[2].Kappa, 0.8)
	assert.Equal(t, 100, entrants[2].N)
	assert.Positive(t, *entrants[2].PerMinute)
}
