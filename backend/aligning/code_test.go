package aligning_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/aligning"
	at "assize/backend/assizetest"
	"assize/backend/domain"
)

// clues has a number that is low for a correct item, and for a wrong one says which of three faults it has.
func clues(id int) string {
	fault, cost := 1+id/3%3, 100+id
	if at.IsCorrect(id) {
		fault, cost = 0, id%20
	}
	return fmt.Sprintf(`, "metadata": {"fault": %d, "cost": %d}`, fault, cost)
}

func TestLabellingFunctionsThatMostlyAbstainAreTrainedIntoOneEvaluator(t *testing.T) {
	b := newBench(t, clues)
	for fault := 1; fault <= 3; fault++ {
		b.Code(fmt.Sprint("fault ", fault), at.Correct, domain.Code{Source: fmt.Sprintf("const evaluate = ({ metadata }) => metadata.fault === %d ? false : null", fault)})
	}
	params := only("evaluators")
	params.NoModel, params.Accept = true, true
	report := b.align(params)
	assert.Len(t, b.version(report.Best).Fit.Sources(), 3)
	result := b.onTest(report.Best)
	assert.Equal(t, []any{50, 0, 1.0}, []any{result.N, result.Errors, *result.Kappa})
	assert.Empty(t, report.Warnings)
	assert.Zero(t, b.Ollama.Calls())

	b.Import("new.jsonl", `{"output": "new", "metadata": {"fault": 2}}`)
	trained := at.Must(b.Reader().Evaluator(report.Best.EvaluatorID))
	b.Run(trained)
	assert.Equal(t, domain.No, b.Score(trained, 151).Value, "its functions are run first")
}

func TestAThresholdIsFittedWithItsDirectionAndMeasuredOnTheTestSplit(t *testing.T) {
	b := newBench(t, clues)
	e := b.Code("cost", at.Correct, domain.Code{Result: domain.Float, Source: "const evaluate = ({ metadata }) => metadata.cost"})
	require.NoError(t, do(b, b.Aligner.RefitJob, aligning.Refit{EvaluatorID: e.ID}))
	fitted := at.Must(b.Reader().Evaluator(e.ID)).InUse
	assert.True(t, fitted.Tuned && fitted.Code.LowerIsBetter)
	assert.Equal(t, []float64{60}, fitted.Code.Thresholds)
	assert.Equal(t, 1.0, *b.onTest(&aligning.Ref{VersionID: fitted.ID}).Kappa)

	flat := b.Code("flat", at.Correct, domain.Code{Result: domain.Float, Source: "const evaluate = () => 1"})
	assert.ErrorContains(t, do(b, b.Aligner.RefitJob, aligning.Refit{EvaluatorID: flat.ID}), "all get the same number")
}
