package reporting_test

import (
	"archive/zip"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/reporting"
	"assize/backend/slicing"
	"assize/backend/testruns"
)

// reviewed has two runs of 60 cases, of which the first fails every other, with two annotators, a client and slices.
func reviewed(t *testing.T) *at.Bench {
	var lines []string
	for i := range 120 {
		id, run := i%60, i/60+1
		good := run == 2 || id%2 == 0
		lines = append(lines, fmt.Sprintf(`{"id": "i%d", "split": %q, "inputs": {"q": "question %[1]d"}, "output": "answer %[3]d", "metadata": {"run": "v%[3]d", "third": "t%d"}, `+
			`"labels": [{"criterion": "correct", "annotator": "Anastasia", "value": %t, "note": "Checked.", "batch": "For Anastasia"}, {"criterion": "correct", "annotator": "Benedict", "value": %t}, `+
			`{"criterion": "quality", "annotator": "Benedict", "value": 2}], "scores": [{"criterion": "correct", "evaluator": "gpt", "value": %t}]}`,
			id, at.SplitOf(id), run, id/20, good, good != (i%30 == 7), good != (i%25 == 3)))
	}
	b := at.New(t, lines...)
	for name, f := range map[string]filter.Filter{
		"early":    filter.Operand{Field: filter.Metadata, Name: "third"}.Is(`"t0"`),
		"late":     filter.Operand{Field: filter.Metadata, Name: "third"}.Is(`"t2"`),
		"rejected": filter.Operand{Field: filter.Label, Criterion: at.Correct, Name: "benedict"}.Is(domain.No),
	} {
		at.Must(b.Slicer.Save(t.Context(), slicing.Draft{Name: name, Filter: f}))
	}
	at.Must(b.Tester.Divide(t.Context(), testruns.Division{Dataset: "items", By: "run"}))
	return b
}

func sheetOf(b *at.Bench, choice reporting.Choice, sheet string) [][]string {
	book := at.Must(excelize.OpenReader(strings.NewReader(b.ExportOf(reporting.Workbook, choice))))
	return at.Must(book.GetRows(sheet, excelize.Options{RawCellValue: true}))
}

// figuresOf is the numbers in the first row of a section that starts with a name.
func figuresOf(t *testing.T, rows [][]string, section, name string) (figures []float64) {
	t.Helper()
	for _, start := range []string{section, name} {
		found := slices.IndexFunc(rows, func(row []string) bool { return len(row) > 0 && row[0] == start })
		require.GreaterOrEqual(t, found, 0, "no row starts with %q", start)
		rows = rows[found:]
	}
	for _, text := range rows[0][1:] {
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			figures = append(figures, n)
		}
	}
	return figures
}

func TestTheWorkbooksSlicesRunsAndAnnotatorsHaveTheAppsFigures(t *testing.T) {
	b, all := reviewed(t), reporting.Choice{}

	slice := at.Must(reporting.Agreement(t.Context(), b.Store, reporting.Query{Slice: "early"}))[0]
	assert.InDeltaSlice(t, []float64{*slice.Scores.Mean, *slice.Scores.Low, *slice.Scores.High, 40, *slice.Kappa, *slice.Low, *slice.High, 40},
		figuresOf(t, sheetOf(b, all, "Slices"), "correct: gpt", "early"), 1e-12)

	line := at.Must(reporting.CompareRuns(t.Context(), b.Store, reporting.WantedRuns{From: 1, To: 2})).Lines[0]
	assert.InDeltaSlice(t, []float64{*line.Difference, *line.Low, *line.High, 60}, figuresOf(t, sheetOf(b, all, "Runs"), "correct: gpt", "v2")[4:], 1e-12)
	assert.Contains(t, fmt.Sprint(sheetOf(b, all, "Summary")), "“v2” against the first, “v1”: no clear change on “quality”; better on “correct”.")

	rater := at.Must(reporting.TeamOf(t.Context(), b.Store, reporting.WantedTeam{CriterionID: at.Correct})).Raters[0]
	assert.InDeltaSlice(t, []float64{*rater.Kappa, *rater.Low, *rater.High, 120}, figuresOf(t, sheetOf(b, all, "Annotators"), "correct", rater.Name), 1e-12)
}

func TestAChoiceNarrowsEverySheet(t *testing.T) {
	b := reviewed(t)
	choice := reporting.Choice{Datasets: []string{"V1"}, Slices: []string{"early", "late"}, Splits: []string{"train", "valid"}, Criteria: []string{"Correct"}}
	const items = 27

	assert.Len(t, sheetOf(b, choice, "Items"), 1+items)
	assert.Contains(t, sheetOf(b, choice, "Summary")[1][0], "Items of dataset V1; slice early or late; split train or valid")
	assert.Equal(t, float64(items), figuresOf(t, sheetOf(b, choice, "Summary"), "How far each evaluator can be trusted", "correct")[3])
	assert.Equal(t, float64(items), figuresOf(t, sheetOf(b, choice, "Annotators"), "correct", "Benedict")[3])
	for _, sheet := range []string{"Summary", "Criteria", "Slices", "Runs", "Items"} {
		assert.NotRegexp(t, "quality|rejected|v2", fmt.Sprint(sheetOf(b, choice, sheet)), sheet)
	}
	for _, format := range []reporting.Format{reporting.CSV, reporting.JSONLines} {
		copied := at.Empty(t)
		result := copied.Import("out."+string(format), b.ExportOf(format, choice))
		assert.Equal(t, []any{items, []string{"correct"}}, []any{result.Items, result.Criteria})
	}
}

func TestAChoiceThatCannotBeMetIsRefused(t *testing.T) {
	b := reviewed(t)
	for want, c := range map[string]struct {
		format reporting.Format
		reporting.Choice
	}{
		`no criterion called "polite"`: {reporting.Workbook, reporting.Choice{Criteria: []string{"correct", "polite"}}},
		`no slice called "middle"`:     {reporting.CSV, reporting.Choice{Slices: []string{"early", "middle"}}},
		"End the name in .json":        {reporting.Workbook, reporting.Choice{NoData: true}},
		"holds every criterion":        {reporting.Portable, reporting.Choice{Criteria: []string{"correct"}}},
	} {
		_, err := reporting.Export(t.Context(), b.Store, io.Discard, c.format, c.Choice)
		assert.ErrorContains(t, err, want)
	}
}

func TestHiddenNamesAreInNoPartOfAnyFormat(t *testing.T) {
	b := reviewed(t)
	everything := func(format reporting.Format, hide bool) string {
		text := b.ExportOf(format, reporting.Choice{HideAnnotators: hide})
		if archive, err := zip.NewReader(strings.NewReader(text), int64(len(text))); err == nil {
			for _, part := range archive.File {
				text += string(at.Must(io.ReadAll(at.Must(part.Open()))))
			}
		}
		return strings.ToLower(text)
	}
	for _, format := range []reporting.Format{reporting.Workbook, reporting.CSV, reporting.JSONLines, reporting.Portable} {
		shown, hidden := everything(format, false), everything(format, true)
		for name, alias := range map[string]string{"anastasia": "annotator 1", "benedict": "annotator 2"} {
			assert.True(t, strings.Contains(shown, name), "%s shows %s", format, name)
			assert.True(t, !strings.Contains(hidden, name) && strings.Contains(hidden, alias), "%s hides %s", format, name)
		}
	}
	assert.Contains(t, sheetOf(b, reporting.Choice{HideAnnotators: true}, "Items")[1], "Annotator 1: Yes “Checked.”\nAnnotator 2: Yes")

	copied := at.Empty(t)
	copied.Import("out.json", b.ExportOf(reporting.Portable, reporting.Choice{HideAnnotators: true}))
	size := func(b *at.Bench) int {
		return at.Must(b.Reader().Count(at.Must(b.Reader().SliceNamed("rejected")).Members()))
	}
	assert.Equal(t, size(b), size(copied), "a slice follows its annotator")
}
