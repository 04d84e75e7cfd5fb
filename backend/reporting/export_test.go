package reporting_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	at "assize/backend/assizetest"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/labelling"
	"assize/backend/reporting"
)

// worked is a benchmark with awkward text and a history: corrections, versions, an error and reordered criteria.
func worked(t *testing.T) *at.Bench {
	b := at.New(t,
		`{"id": "007", "inputs": {"q": "=1+1", "n": {"a": [1, 2]}}, "output": "é \"x\", <b>\nline", "reference_output": "r", "metadata": {"system": "v2", "ms": 12}}`,
		`{"history": [{"role": "user", "content": "Hi"}], "output": "", "scores": [{"criterion": "correct", "evaluator": "gpt", "error": "timed out"}]}`,
		`{"inputs": {"q": "a test case"}}`)
	e := b.Judge(at.Correct, "{{output}}")
	b.Run(e)
	b.Run(b.Reword(e, "Better: {{output}}"))
	b.Label("ana", 1, at.Correct, domain.Yes)
	b.Answer("ana", labelling.Answer{ItemID: 1, CriterionID: at.Correct, Value: domain.No, Note: "On reflection.", Pick: domain.ByScore, Reviewing: true})
	b.Label("ben", 1, at.Faults, `["rude", "vague"]`)
	b.Label("ben", 2, at.Faults, `[]`)
	b.Label("ben", 2, at.Comment, `"-so, so"`)
	b.Label("ana", 2, at.Quality, "2")
	b.Label("ana", 2, at.Quality, domain.None)
	require.NoError(t, defining.OrderCriteria(t.Context(), b.Store, []int64{at.Comment, at.Faults}))
	return b
}

func TestTheNativeFormatSurvivesExportImportAndExport(t *testing.T) {
	b, copied := worked(t), at.Empty(t)
	first := b.Export(reporting.JSONLines)
	assert.Contains(t, first, `é \"x\", <b>`)
	copied.Import("out.jsonl", first)
	assert.Equal(t, first, copied.Export(reporting.JSONLines))

	again := b.Import("out.jsonl", first)
	assert.Zero(t, again.Items+again.Labels+again.Scores, "its own export holds nothing new")
}

func TestCSVKeepsItemsAndGroundTruth(t *testing.T) {
	b, copied, ids := worked(t), at.Empty(t), []int64{1, 2, 3}
	text := b.Export(reporting.CSV)
	assert.Contains(t, text, "'=1+1")
	copied.Import("out.csv", text)
	assert.Equal(t, at.Must(b.Reader().Items(ids)), at.Must(copied.Reader().Items(ids)))
	for _, c := range at.Must(b.Reader().Criteria()) {
		same := at.Must(copied.Reader().CriterionNamed(c.Name))
		assert.Equal(t, c.Rubric, same.Rubric)
		for _, id := range ids {
			assert.Equal(t, b.Truth(id, c.ID).Value, copied.Truth(id, same.ID).Value)
		}
	}
}

func TestCSVDoesNotPassATunedVersionOffAsAFirstOne(t *testing.T) {
	copied := at.Empty(t)
	copied.Import("out.csv", worked(t).Export(reporting.CSV))
	assert.Equal(t, domain.Test, only(t, copied, reporting.Query{Evaluator: "judge"}).Split)
}

func TestTheWorkbookHoldsTheJudgesPromptAndTheItemsAsText(t *testing.T) {
	book := at.Must(excelize.OpenReader(strings.NewReader(worked(t).Export(reporting.Workbook))))
	var text string
	for _, sheet := range book.GetSheetList() {
		text += fmt.Sprint(at.Must(book.GetRows(sheet)))
	}
	for _, want := range []string{"Better: {{output}}", "=1+1", "timed out"} {
		assert.Contains(t, text, want)
	}
}

func TestAFailedExportLeavesTheEarlierFileAndNoOther(t *testing.T) {
	b, folder := at.New(t, at.Items(1)...), t.TempDir()
	path := filepath.Join(folder, "out.csv")
	require.NoError(t, os.WriteFile(path, []byte("earlier"), 0o600))
	_, err := reporting.ExportFile(t.Context(), b.Store, path, reporting.Choice{Datasets: []string{"missing"}})
	assert.Equal(t, domain.NotFound, domain.KindOf(err))
	assert.Equal(t, "earlier", string(at.Must(os.ReadFile(path))))
	assert.Len(t, at.Must(os.ReadDir(folder)), 1)
}
