package tabular_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"assize/backend/domain"
	"assize/backend/tabular"
)

func exported(t require.TestingT, layout tabular.CSVLayout, records ...domain.Record) string {
	var out strings.Builder
	require.NoError(t, tabular.WriteCSV(&out, layout, func(yield func(domain.Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}))
	return out.String()
}

func TestAnExportIsPlainToReadAndHoldsNoFormula(t *testing.T) {
	layout := tabular.CSVLayout{
		Inputs: []string{"q"}, Criteria: []domain.Criterion{criterion(t, domain.CriterionEntry{Name: "ok", Type: domain.YesNo})},
		Labels: []tabular.Answerer{{Criterion: "ok", By: "ana"}}, Scores: []tabular.Answerer{{Criterion: "ok", By: "j"}},
	}
	record := domain.Record{
		ID: "-1", Inputs: domain.Fields{{Name: "q", Value: `"@é"`}}, Output: new("=1+1"),
		Labels: []domain.RecordLabel{{Criterion: "ok", Annotator: "ana", Value: domain.No}, {Criterion: "ok", Annotator: "ana", Value: domain.Yes}},
		Scores: []domain.RecordScore{
			{Criterion: "ok", Evaluator: "j", Value: domain.Yes, Superseded: true},
			{Criterion: "ok", Evaluator: "j", Value: domain.No, Rationale: "- wrong"},
		},
	}
	lines := strings.Split(exported(t, layout, record, record), "\n")
	assert.Equal(t, "\ufeffid,case,split,inputs.q,output,label.ok.ana,score.ok.j,rationale.ok.j,error.ok.j,assize.notes", lines[0])
	assert.Equal(t, "-1,,,'@é,'=1+1,Yes,No,'- wrong,,", lines[2])
}

func TestAnExportStopsAtItsSourcesError(t *testing.T) {
	broken := errors.New("broken")
	assert.ErrorIs(t, tabular.WriteCSV(io.Discard, tabular.CSVLayout{}, func(yield func(domain.Record, error) bool) {
		yield(domain.Record{}, broken)
	}), broken)
}

var anyText = rapid.OneOf(
	rapid.String(),
	rapid.StringOf(rapid.SampledFrom([]rune("a1 \",;|\t\r\n'=-[]"))),
	rapid.SampledFrom([]string{"", " ", "5", "null", "true", "[1]", "'=1", "-1", "'-1", "output"}),
)

func drawFields(t *rapid.T, names []string) (fields domain.Fields) {
	text := rapid.Map(anyText, domain.TextValue)
	other := rapid.SampledFrom([]domain.Value{"5", "-1e-7", "true", `["a"]`, `{"k":null}`, domain.None})
	for _, name := range names {
		if rapid.Bool().Draw(t, "has field") {
			fields = append(fields, domain.Field{Name: name, Value: rapid.OneOf(text, other).Draw(t, name)})
		}
	}
	return fields
}

func drawAnswer(t *rapid.T, c domain.Criterion) domain.Value {
	switch c.Type {
	case domain.MultiSelect:
		return c.SelectedValue(rapid.SliceOfN(rapid.Bool(), len(c.Answers), len(c.Answers)).Draw(t, "tags"))
	case domain.Text:
		return domain.TextValue(anyText.Draw(t, "comment") + ".")
	case domain.Number:
		return domain.NumberValue(rapid.Float64Range(-1e9, 1e9).Draw(t, "number"))
	}
	return c.LevelValue(rapid.IntRange(0, len(c.Answers)-1).Draw(t, "level"))
}

func drawRecord(t *rapid.T, layout tabular.CSVLayout) domain.Record {
	r := domain.Record{ID: anyText.Draw(t, "id"), Case: anyText.Draw(t, "case"), Split: rapid.SampledFrom([]domain.Split{"", domain.Test}).Draw(t, "split")}
	r.Inputs, r.Metadata = drawFields(t, layout.Inputs), drawFields(t, layout.Metadata)
	r.Output, r.Reference = rapid.Ptr(anyText, true).Draw(t, "output"), rapid.Ptr(anyText, true).Draw(t, "reference")
	if rapid.Bool().Draw(t, "is a conversation") {
		r.History, r.ToolCalls = []domain.Message{{Role: "user", Content: anyText.Draw(t, "turn")}}, `[{"name":"f"}]`
	}
	for i, c := range layout.Criteria {
		label := domain.RecordLabel{Criterion: c.Name, Annotator: layout.Labels[i].By, Value: drawAnswer(t, c)}
		score := domain.RecordScore{Criterion: c.Name, Evaluator: layout.Scores[i].By}
		switch rapid.IntRange(0, 2).Draw(t, "answers") {
		case 0:
			continue
		case 1:
			label.Blind, label.Pick, label.Note, score.Error = new(false), domain.ByScore, anyText.Draw(t, "note"), "timed out"
		case 2:
			score.Value, score.Rationale, score.Tuned = drawAnswer(t, c), anyText.Draw(t, "rationale"), true
		}
		r.Labels, r.Scores = append(r.Labels, label), append(r.Scores, score)
	}
	return r
}

func TestImportingAnExportWithNoFlagsChangesNothing(t *testing.T) {
	layout := tabular.CSVLayout{Inputs: []string{"Q", "q", "a.b "}, Metadata: []string{"output", "x,\ny"}, History: true, Reference: true, ToolCalls: true}
	for _, entry := range []domain.CriterionEntry{
		{Name: `v1.2\ok`, Type: domain.YesNo},
		{Name: "two  spaces", Type: domain.Scale, Min: new(-1), Max: new(1)},
		{Name: "tags", Type: domain.MultiSelect, Options: []string{"a", "b", "a, b", "none", "(none)", "[1]"}},
		{Name: "comment", Type: domain.Text},
		{Name: "cost", Type: domain.Number},
	} {
		layout.Criteria = append(layout.Criteria, criterion(t, entry))
		layout.Labels = append(layout.Labels, tabular.Answerer{Criterion: entry.Name, By: "a.b@example.com"})
		layout.Scores = append(layout.Scores, tabular.Answerer{Criterion: entry.Name, By: "gpt-4.1"})
	}
	rapid.Check(t, func(t *rapid.T) {
		var records []domain.Record
		var want []string
		for range rapid.IntRange(1, 4).Draw(t, "records") {
			record := drawRecord(t, layout)
			records, want = append(records, record), append(want, domain.JSON(record))
		}
		src := source(exported(t, layout, records...))
		plan, err := tabular.Choices{}.Plan(src, nil)
		require.NoError(t, err)
		require.Equal(t, want, asLines(importBy(t, src, plan)))
	})
}
