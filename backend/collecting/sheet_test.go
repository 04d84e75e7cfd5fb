package collecting_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	at "assize/backend/assizetest"
	"assize/backend/collecting"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/importing"
	"assize/backend/tabular"
)

// filled types into a workbook's first rows, by the columns' headers.
func filled(t *testing.T, sheet []byte, rows ...map[string]string) tabular.Source {
	file := at.Must(excelize.OpenReader(bytes.NewReader(sheet)))
	headers := at.Must(file.GetRows("Items"))[1]
	for i, row := range rows {
		for header, text := range row {
			require.NoError(t, file.SetCellStr("Items", at.Must(excelize.CoordinatesToCellName(slices.Index(headers, header)+1, i+3)), text))
		}
	}
	return at.Source("back.xlsx", at.Must(file.WriteToBuffer()).String())
}

func (m team) take(src tabular.Source, how collecting.Return) (collecting.Returned, error) {
	return collecting.TakeSheet(m.t.Context(), m.Store, src, how)
}

func (m team) own(name string, item int64) map[int64]string {
	said := map[int64]string{}
	for _, label := range at.Must(m.desk(name).Task(m.t.Context(), collecting.Place{BatchID: m.batch.ID, ItemID: item})).Own {
		said[label.CriterionID] = label.Value.Text() + "|" + label.Note
	}
	return said
}

func sheetTeam(t *testing.T) team {
	w := everyone("ana", "ben")
	w.Criteria, w.Golden = []int64{at.Correct, at.Quality, at.Faults}, true
	return newTeam(t, at.New(t, at.Items(4)...), w)
}

func TestAHalfFilledWorkbookComesBackOnceAndNeverUndoesALaterAnswer(t *testing.T) {
	m := sheetTeam(t)
	ids := m.sit("ana").IDs
	back := filled(t, m.sheet("ana"),
		map[string]string{"correct": "YES ", "quality": "3.0", "faults": "none", "Golden response": "=1+1", "Note": "Fine."},
		map[string]string{"correct": "n"},
		map[string]string{"Question unclear": "y", "Note": "Which policy?"})
	assert.Equal(t, 6, at.Must(m.take(back, collecting.Return{Preview: true})).Answers)
	assert.Empty(t, m.own("ana", ids[0]))

	assert.Equal(t, 6, at.Must(m.take(back, collecting.Return{})).Answers)
	assert.Equal(t, map[int64]string{at.Correct: "true|Fine.", at.Quality: "3|Fine.", at.Faults: "[]|Fine.", domain.GoldenID: "=1+1|"}, m.own("ana", ids[0]))
	assert.Equal(t, []collecting.Flag{{ItemID: ids[2], Annotator: "ana", Notes: []string{"Which policy?"}}}, m.review().Unclear)
	assert.Equal(t, 2, m.sit("ana").Start)
	assert.Empty(t, m.own("ben", ids[0]))

	m.say("ana", ids[1], at.Correct, domain.Yes)
	assert.Zero(t, at.Must(m.take(back, collecting.Return{})).Answers)
	assert.Equal(t, "true|", m.own("ana", ids[1])[at.Correct])
	assert.Zero(t, at.Must(m.take(filled(t, m.sheet("ana")), collecting.Return{})).Answers, "a new workbook holds the answers so far")
}

func TestABadCellIsNamedAndNothingIsImportedUnlessItIsSkipped(t *testing.T) {
	m := sheetTeam(t)
	back := filled(t, m.sheet("ana"), map[string]string{"correct": "yes"}, map[string]string{"correct": "maybe"}, map[string]string{"correct": "no", "Assize key": "kzzzzzzzzz-1"})
	_, err := m.take(back, collecting.Return{})
	assert.Regexp(t, `(?s)C4: .*"maybe".*row 5: The key`, err.Error())
	assert.Zero(t, m.review().Labels)
	assert.Len(t, at.Must(m.take(back, collecting.Return{SkipProblems: true})).Problems, 2)
	assert.Equal(t, 1, m.review().Labels)
}

func TestAWorkbookGoesToItsOwnBatchOrNowhere(t *testing.T) {
	m, other := sheetTeam(t), sheetTeam(t)
	back := filled(t, m.sheet("ana"), map[string]string{"correct": "yes"})
	_, err := other.take(back, collecting.Return{})
	assert.ErrorContains(t, err, "another benchmark")
	_, err = importing.Import(t.Context(), m.Store, importing.Request{Source: back})
	assert.ErrorContains(t, err, "part of a batch")
	assert.Empty(t, at.Must(m.take(at.Source("plain.csv", "question,answer", "Why?,So."), collecting.Return{})).Batch)
}

func TestOnlyWhatWasChangedInAWorkbookCounts(t *testing.T) {
	m := sheetTeam(t)
	id := m.sit("ana").IDs[0]
	m.say("ana", id, at.Correct, domain.Yes)
	m.say("ana", id, at.Correct, domain.No)
	m.say("ana", id, at.Quality, "1")
	sent := m.sheet("ana")
	m.say("ana", id, at.Quality, "2")
	first := filled(t, sent, map[string]string{"correct": "yes", "Question unclear": "yes"})
	at.Must(m.take(first, collecting.Return{}))
	assert.Equal(t, map[int64]string{at.Correct: "true|", at.Quality: "2|"}, m.own("ana", id))

	require.NoError(t, m.desk("ana").Mark(t.Context(), collecting.Mark{Place: m.answer(id, 0, "").Place, Unclear: new(false)}))
	at.Must(m.take(filled(t, sent, map[string]string{"correct": "no", "Question unclear": "yes"}), collecting.Return{}))
	assert.Zero(t, at.Must(m.take(first, collecting.Return{})).Answers)
	assert.Equal(t, "false|", m.own("ana", id)[at.Correct])
	assert.Empty(t, m.review().Unclear)
}

func TestAChangedOrArchivedCriterionIsFollowedByAnOpenBatch(t *testing.T) {
	w := everyone("ana")
	w.Criteria = []int64{at.Correct, at.Quality}
	m := newTeam(t, at.New(t, at.Items(1)...), w)
	edit := func(id int64, edit defining.CriterionEdit) int {
		at.Must(defining.EditCriterion(t.Context(), m.Store, id, edit))
		return m.sit("ana").Start
	}
	old := filled(t, m.sheet("ana"), map[string]string{"correct": "no"})
	m.say("ana", 1, at.Correct, domain.Yes)
	assert.Equal(t, 1, edit(at.Quality, defining.CriterionEdit{Archived: new(true)}))
	assert.Zero(t, edit(at.Correct, defining.CriterionEdit{Rubric: &domain.Rubric{Type: domain.YesNo, Question: "Is it kind?"}, LabelsHold: new(false)}))
	assert.Zero(t, m.review().Labels)
	_, err := m.take(old, collecting.Return{})
	assert.ErrorContains(t, err, "has changed since")
}

func TestAWorkbookWithADamagedKeyOrNoneIsNotTakenForSomethingElse(t *testing.T) {
	m := sheetTeam(t)
	back := filled(t, m.sheet("ana"), map[string]string{"correct": "no", "Assize key": "kbroken-1"}, map[string]string{"correct": "yes"})
	assert.Equal(t, 1, at.Must(m.take(back, collecting.Return{SkipProblems: true})).Answers)
	_, err := importing.Import(t.Context(), m.Store, at.Request("keyless.csv", "Input: question,Output,correct,Note,Question unclear", "Why?,So.,yes,,"))
	assert.ErrorContains(t, err, "Assize key")
}
