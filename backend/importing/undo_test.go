package importing_test

import (
	"database/sql"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/importing"
	"assize/backend/reporting"
	"assize/backend/testruns"
)

func TestUndoingAnImportLeavesTheBenchmarkAsItWas(t *testing.T) {
	const old = `{"id": "a", "inputs": {"q": "1"}, "output": "x", `
	b := at.New(t, old+`"reference_output": "r", "labels": [{"criterion": "correct", "annotator": "ana", "value": true}], "scores": [{"criterion": "correct", "evaluator": "e", "value": true}]}`)
	state := func() []any {
		r := b.Reader()
		return []any{b.Export(reporting.JSONLines), at.Must(r.Inventory()), at.Must(r.Datasets()), at.Must(r.Criteria()), at.Must(r.Evaluators()), b.Truth(1, at.Correct)}
	}
	before := state()
	file := []string{old + `"reference_output": "new", "datasets": ["items", "more"], "labels": [{"criterion": "correct", "annotator": "ana", "value": false}, {"criterion": "fresh", "value": true}],
		"scores": [{"criterion": "correct", "evaluator": "e", "value": false}, {"criterion": "fresh", "evaluator": "f", "value": true}]}`,
		`{"inputs": {"other": "2"}, "output": "y", "datasets": ["items"], "labels": [{"criterion": "correct", "value": true}]}`}
	file[0] = domain.JSON(domain.Value(file[0]))
	first := b.Import("more.jsonl", file...)
	require.NotEqual(t, before, state())
	assert.Zero(t, b.Import("more.jsonl", file...).ID, "one that adds nothing is not in the way")

	at.Must(importing.Undo(t.Context(), b.Store, first.ID))
	assert.Equal(t, before, state())
	db, broken := at.Must(sql.Open("sqlite", b.Path())), -1
	require.NoError(t, db.QueryRowContext(t.Context(), `SELECT count(*) FROM pragma_foreign_key_check`).Scan(&broken))
	require.NoError(t, db.Close())
	assert.Zero(t, broken)
	again := b.Import("more.jsonl", file...)
	again.ID = first.ID
	assert.Equal(t, first, again)
}

func TestAnUndoThatWouldLoseWorkIsRefused(t *testing.T) {
	for name, work := range map[string]func(*at.Bench){
		"a label": func(b *at.Bench) { b.Label("ana", 1, at.Correct, domain.Yes) },
		"a run": func(b *at.Bench) {
			at.Must(b.Tester.Create(t.Context(), testruns.Wanted{Name: "r", Source: domain.FromProgram, Dataset: "items"}))
		},
	} {
		b := at.New(t, at.Items(2)...)
		work(b)
		_, err := importing.Undo(t.Context(), b.Store, 0)
		assert.ErrorContains(t, err, "would lose later work", name)
		assert.Equal(t, 2, at.Must(b.Reader().Inventory()).Items)
	}
	b := at.New(t, at.Items(1)...)
	b.Import("later.jsonl", `{"output": "x"}`)
	_, err := importing.Undo(t.Context(), b.Store, 1)
	assert.ErrorContains(t, err, "Only the latest")
}

func TestFeedbackRowsGoToTheItemsThatHaveTheirIDs(t *testing.T) {
	b := at.New(t, at.Items(2)...)
	req := at.Request("feedback.csv", "run_id,key,score", "i1,correct,1", "i1,correct,0", "i1,correct,0", "gone,correct,1", "i2,correct,1")
	_, err := importing.Import(t.Context(), b.Store, req)
	assert.ErrorContains(t, err, `row 5: its answers are for the id "gone"`)
	req.Choices.Skip = true
	result := at.Must(importing.Import(t.Context(), b.Store, req))
	assert.Equal(t, []any{0, 4, 1, domain.No, domain.Yes}, []any{result.Items, result.Labels, result.Skipped, b.Truth(1, at.Correct).Value, b.Truth(2, at.Correct).Value})
	assert.Zero(t, at.Must(importing.Import(t.Context(), b.Store, req)).Labels)
}
