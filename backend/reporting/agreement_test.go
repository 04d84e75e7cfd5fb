package reporting_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/labelling"
	"assize/backend/reporting"
)

// judged is n items with a label and a score for "correct". Each of those is the rest of a JSON object.
func judged(n int, split, label, score string) (lines []string) {
	for i := range n {
		lines = append(lines, fmt.Sprintf(`{"output": %q, "split": %q, "labels": [{"criterion": "correct", "annotator": "ana", %s}], `+
			`"scores": [{"criterion": "correct", "evaluator": "gpt", %s}]}`, fmt.Sprint(i, split, label, score), split, label, score))
	}
	return lines
}

const yes, no = `"value": true`, `"value": false`

// table is [[4, 1], [1, 4]], whose kappa is 0.6. Items 1 and 2 are its disagreements.
func table() []string {
	return slices.Concat(judged(1, "train", yes, no), judged(1, "train", no, yes), judged(4, "train", yes, yes), judged(4, "test", no, no))
}

func only(t *testing.T, b *at.Bench, q reporting.Query) reporting.Result {
	t.Helper()
	results := at.Must(reporting.Agreement(t.Context(), b.Store, q))
	require.Len(t, results, 1)
	return results[0]
}

func TestErrorsAndStaleScoresAreCountedBesideKappaAndLeftOutOfIt(t *testing.T) {
	b := at.New(t, slices.Concat(table(), judged(2, "train", no, `"error": "timed out"`), judged(3, "train", no, no+`, "stale": true`))...)
	r := only(t, b, reporting.Query{})
	assert.InDelta(t, 0.6, *r.Kappa, 1e-9)
	assert.Less(t, *r.Low, *r.Kappa)
	assert.Greater(t, *r.High, *r.Kappa)
	assert.Equal(t, []int{10, 2, 3}, []int{r.N, r.Errors, r.Stale})
}

func TestCorrectingOrWithdrawingDisputedLabelsDoesNotLiftTheHeadline(t *testing.T) {
	b := at.New(t, table()...)
	for item, value := range map[int64]domain.Value{1: domain.No, 2: domain.None} {
		b.Answer("ana", labelling.Answer{ItemID: item, CriterionID: at.Correct, Value: value, Pick: domain.ByScore, Reviewing: true})
	}
	r := only(t, b, reporting.Query{})
	assert.InDelta(t, 0.6, *r.Kappa, 1e-9)
	assert.InDelta(t, 1, *r.AllLabels.Kappa, 1e-9)
	assert.Contains(t, strings.Join(r.Caveats, " "), "affects 2 items")
}

func TestItemsPickedByScoreStayOutOfTheHeadline(t *testing.T) {
	r := only(t, at.New(t, append(table(), judged(5, "train", yes+`, "pick": "score"`, yes)...)...), reporting.Query{})
	assert.Equal(t, []int{10, 15}, []int{r.N, r.AllLabels.N})
}

func TestTiesAreCountedAndNotDropped(t *testing.T) {
	b := at.New(t, table()...)
	b.Label("ben", 1, at.Correct, domain.No)
	standing := at.Must(reporting.Overview(t.Context(), b.Store, filter.Scope{}))[0]
	assert.Equal(t, []int{10, 1, 10}, []int{standing.Labelled, standing.Unsettled, standing.Results[0].N})
}

func TestAnUndefinedKappaSaysWhy(t *testing.T) {
	r := only(t, at.New(t, table()...), reporting.Query{Split: "test"})
	assert.Nil(t, r.Kappa)
	assert.NotEmpty(t, r.Undefined)
	assert.Nil(t, r.Working, "the other splits were not asked for")
}

func TestATunedVersionIsHeadlinedOnTheTestSplit(t *testing.T) {
	b, query := at.New(t, table()...), reporting.Query{Evaluator: "judge"}
	e := b.Judge(at.Correct, "")
	b.Run(e)
	assert.Equal(t, 10, only(t, b, query).N)

	b.Run(b.Reword(e, "Better: {{output}}"))
	r := only(t, b, query)
	assert.Equal(t, domain.Test, r.Split)
	assert.Equal(t, []int{4, 6, 10}, []int{r.N, r.Working.N, r.AllLabels.N})

	at.Must(defining.EditCriterion(t.Context(), b.Store, at.Correct, defining.CriterionEdit{TestSeen: true}))
	assert.Contains(t, strings.Join(only(t, b, query).Caveats, " "), "no longer wholly held out")
	query.Split = "train"
	assert.Contains(t, strings.Join(only(t, b, query).Caveats, " "), "may flatter")
}
