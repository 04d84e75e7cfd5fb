package workbook

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"assize/backend/domain"
	"assize/backend/tabular"
)

func asked(t *testing.T, entry domain.CriterionEntry) domain.Criterion {
	if entry.Question == "" {
		entry.Question = "What about its " + entry.Name + "?"
	}
	c, err := entry.Criterion()
	require.NoError(t, err)
	return c
}

func forAna(t *testing.T) Assignment {
	return Assignment{
		Batch: "Spring", Annotator: "Ana", Golden: true,
		Criteria: []domain.Criterion{
			asked(t, domain.CriterionEntry{Name: "correct", Type: domain.YesNo, Guidance: "Ignore typos.", Rubric: map[string]string{"yes": "Nothing in it is false."}}),
			asked(t, domain.CriterionEntry{Name: "tone", Type: domain.Scale, Min: new(-1), Levels: []string{"cold, curt", "2 faults", `"warm"`}}),
			asked(t, domain.CriterionEntry{Name: "percent", Type: domain.Scale, Min: new(0), Max: new(100), Question: strings.Repeat("How good 🙂? ", 40)}),
			asked(t, domain.CriterionEntry{Name: "faults", Type: domain.MultiSelect, Options: []string{"long", "dull", "long, dull", `says "hi"`, "=1+1"}}),
			asked(t, domain.CriterionEntry{Name: "summary", Type: domain.Text}),
		},
		Rows: []AssignmentRow{{
			Key: "k3f9a1c2e-1",
			Content: domain.Content{
				Inputs: domain.Fields{{Name: "question", Value: `"=1+1"`}}, Output: new("Two.\nOr, in Köln; \"zwei\"."), Reference: new("2"),
				History: []domain.Message{{Role: "user", Content: "Hello"}}, ToolCalls: `[{"name":"add"}]`,
				Metadata: domain.Fields{{Name: "system", Value: `"secret-model"`}},
			},
			Values: []domain.Value{domain.No, "-1", "100", `["dull","long"]`, `"=2+2"`}, Note: "Unsure", Golden: "It is two.", Unclear: true,
		}, {
			Key: "k3f9a1c2e-2", Content: domain.Content{Inputs: domain.Fields{{Name: "context", Value: `"None given"`}}, Output: new("")},
		}},
	}
}

func handedOut(t *testing.T, a Assignment) *excelize.File {
	var out bytes.Buffer
	require.NoError(t, WriteAssignment(&out, a))
	file, err := excelize.OpenReader(&out)
	require.NoError(t, err)
	return file
}

func handedBack(t *testing.T, file *excelize.File, a Assignment) []tabular.Returned {
	data, err := file.WriteToBuffer()
	require.NoError(t, err)
	src := tabular.Source{Name: "ana.xlsx", Data: bytes.NewReader(data.Bytes()), Size: int64(data.Len())}
	rows, problems, err := tabular.ReadAssignment(src, a.Criteria)
	require.NoError(t, err)
	require.Empty(t, problems)
	assert.Equal(t, a.Rows[0].Key, tabular.AssignmentKey(src))
	return rows
}

func TestAnAssignmentOpensOnItsItemsWithAFrozenHeader(t *testing.T) {
	file := handedOut(t, forAna(t))
	rows := rowsOf(t, file, itemsSheet)
	panes, err := file.GetPanes(itemsSheet)
	require.NoError(t, err)

	assert.Equal(t, []string{"Items", "Instructions"}, file.GetSheetList())
	assert.Zero(t, file.GetActiveSheetIndex())
	assert.Equal(t, 2, panes.YSplit)
	assert.Contains(t, rows[0][0], "Read the Instructions sheet first")
	assert.Equal(t, []string{
		"History", "Input: question", "Input: context", "Tool calls", "Output", "Reference output",
		"correct", "tone", "percent", "faults", "summary", "Golden response", "Note", "Question unclear", "Assize key",
	}, rows[1])
	assert.NotContains(t, fmt.Sprint(rows), "secret-model")
}

func TestAnAssignmentsTextsStayText(t *testing.T) {
	file := handedOut(t, forAna(t))
	for cell, want := range map[string]string{"B3": "=1+1", "K3": "=2+2"} {
		text, _ := file.GetCellValue(itemsSheet, cell)
		formula, _ := file.GetCellFormula(itemsSheet, cell)
		assert.Equal(t, []string{want, ""}, []string{text, formula})
	}
}

func TestTheInstructionsSayWhatEachAnswerMeans(t *testing.T) {
	a := forAna(t)
	file := handedOut(t, a)
	for _, text := range []string{"Ana", "Spring, 2 items", "What about its tone?", "Ignore typos.", "0 - 2 faults", `1 - "warm"`, "Golden response"} {
		rowWith(t, file, instructionsSheet, text)
	}
	assert.Equal(t, []string{"Yes", "Nothing in it is false."}, rowWith(t, file, instructionsSheet, "Yes"))

	a.Golden = false
	file = handedOut(t, a)
	assert.NotContains(t, fmt.Sprint(rowsOf(t, file, itemsSheet), rowsOf(t, file, instructionsSheet)), "Golden")
}

func TestEarlierAnswersComeBackUnchanged(t *testing.T) {
	a := forAna(t)

	assert.Equal(t, []tabular.Returned{
		{Key: "k3f9a1c2e-1", Place: "row 3", Values: a.Rows[0].Values, Note: "Unsure", Golden: "It is two.", Unclear: true},
		{Key: "k3f9a1c2e-2", Place: "row 4", Values: make([]domain.Value, 5)},
	}, handedBack(t, handedOut(t, a), a))
}

func TestEveryEntryOfADropDownIsReadAsItsAnswer(t *testing.T) {
	a := forAna(t)
	a.Rows = nil
	for i := range 101 {
		a.Rows = append(a.Rows, AssignmentRow{Key: fmt.Sprint("k", i)})
	}
	file := handedOut(t, a)
	validations, err := file.GetDataValidations(itemsSheet)
	require.NoError(t, err)
	instructions := rowsOf(t, file, instructionsSheet)
	for column, v := range validations[:4] {
		var first, last int
		_, err := fmt.Sscanf(v.Formula1, "Instructions!$A$%d:$A$%d", &first, &last)
		require.NoError(t, err)
		assert.Equal(t, cellName(column+2, 3)+":"+cellName(column+2, 103), v.Sqref)
		assert.LessOrEqual(t, len(utf16.Encode([]rune(*v.Prompt))), 255)
		for i, row := range instructions[first-1 : last] {
			require.NoError(t, file.SetCellValue(itemsSheet, cellName(column+2, i+3), row[0]))
		}
	}
	assert.Contains(t, *validations[0].Prompt, "What about its correct?")
	assert.False(t, validations[3].ShowErrorMessage, "several tags can be typed")

	rows := handedBack(t, file, a)
	for at, c := range a.Criteria[:4] {
		for i, answer := range c.Answers {
			want := c.LevelValue(i)
			if c.Type == domain.MultiSelect {
				want = domain.TagsValue([]string{answer.Name})
			}
			assert.Equal(t, want, rows[i].Values[at])
		}
	}
	assert.Equal(t, domain.TagsValue(nil), rows[5].Values[3])
}

func TestNoNameMakesTwoColumnsAlike(t *testing.T) {
	a := Assignment{Golden: true, Rows: []AssignmentRow{{Key: "k1", Note: "mine", Content: domain.Content{
		Inputs: domain.Fields{{Name: "Note", Value: `"in"`}, {Name: "Assize key", Value: `"in"`}}, Output: new("out"),
	}}}}
	for _, name := range []string{"Output", "note", "Answer: note", "Input: Note", "assize_key", "Golden  response", "a b", "ab", "ab (2)", "=1+1", "_"} {
		a.Criteria = append(a.Criteria, asked(t, domain.CriterionEntry{Name: name, Type: domain.Text}))
		a.Rows[0].Values = append(a.Rows[0].Values, domain.TextValue("for "+name))
	}
	file := handedOut(t, a)
	headers := rowsOf(t, file, itemsSheet)[1]

	assert.Subset(t, headers, []string{"Input: Note", "Answer: Output", "Answer: note", "Note"})
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(headers))), len(headers))
	assert.Equal(t, []tabular.Returned{{Key: "k1", Place: "row 3", Values: a.Rows[0].Values, Note: "mine"}}, handedBack(t, file, a))
}

func TestAColumnWidensToShowALongText(t *testing.T) {
	file := handedOut(t, Assignment{Rows: []AssignmentRow{{Key: "k1", Content: domain.Content{Output: new(strings.Repeat("word ", 450))}}}})
	width, err := file.GetColWidth(itemsSheet, "A")
	require.NoError(t, err)

	assert.Greater(t, width, 70.0)
}
