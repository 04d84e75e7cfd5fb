package collecting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/store"
	"assize/backend/tabular"
)

// news is what a returned workbook says that it did not say before: when it was written, or
// when it last came back. So a cell that was left alone never undoes a later answer.
type news struct {
	seat
	Returned
	sheet store.Sheet
	// file is a hash of the copy in hand.
	file    string
	answers []store.BatchAnswer
	flagged []domain.Assignment
}

func (n *news) find(r store.Reader, rows []tabular.Returned) error {
	assignments, err := r.Assignments(n.member.ID)
	if err != nil {
		return err
	}
	assigned := map[string]domain.Assignment{}
	for _, a := range assignments {
		assigned[n.sheet.RowKey(a.ItemID)] = a
	}
	history, err := n.history(r, 0)
	for _, row := range rows {
		a, found := assigned[row.Key]
		if !found {
			n.Problems = append(n.Problems, tabular.CellProblem{Cell: row.Place,
				Message: fmt.Sprintf("The key %q is not one of this workbook's. Put back the key that the row had.", domain.Excerpt(row.Key, 40))})
			continue
		}
		if a.Unclear = true; row.Unclear && !n.sheet.Unclear[a.ItemID] {
			n.sheet.Unclear[a.ItemID], n.flagged = true, append(n.flagged, a)
		}
		n.findInRow(row, a.ItemID, history[a.ItemID])
	}
	n.Answers = len(n.answers)
	return err
}

func (n *news) findInRow(row tabular.Returned, itemID int64, history []store.BatchAnswer) {
	current := latest(history)
	shown := latest(slices.DeleteFunc(history, func(a store.BatchAnswer) bool { return a.ID > n.sheet.LastAnswer && a.SheetID != n.sheet.ID }))
	golden, _ := domain.Golden.Parse(row.Golden)
	values, note := append(slices.Clone(row.Values), golden), strings.TrimSpace(row.Note)
	answered := slices.ContainsFunc(row.Values, func(v domain.Value) bool { return v != domain.None })
	for i, c := range n.questions {
		now, before := answerTo(c, current), answerTo(c, shown)
		answer := Answer{Place{n.batch.ID, itemID}, c.ID, n.sheet.Versions[c.ID], now.Value, now.Note}
		if values[i] != domain.None && values[i] != before.Value {
			answer.Value = values[i]
		}
		// A note goes with each of the row's answers, or else with the first question.
		noted := c.ID != domain.GoldenID && (values[i] != domain.None || !answered && i == 0)
		if noted && note != "" && note != before.Note && note != rowNote(shown) {
			answer.Note = note
		}
		checked, err := answer.checked(n.questions, n.member.Annotator)
		switch checked.SheetID = n.sheet.ID; {
		case n.sheet.Files[n.file] || answer.Value == now.Value && answer.Note == now.Note:
			if values[i] != domain.None {
				n.Known++
			}
		case err != nil:
			n.Problems = append(n.Problems, tabular.CellProblem{Cell: row.Place, Message: err.Error()})
		default:
			n.answers = append(n.answers, checked)
		}
	}
}

func (n *news) store(tx *store.Tx) error {
	// The batch may have been committed while the file was read.
	_, err := Desk{Annotator: n.member.Annotator}.seat(tx.Reader, n.batch.ID)
	for _, answer := range n.answers {
		err = cmp.Or(err, tx.AppendBatchAnswer(answer))
	}
	for _, a := range n.flagged {
		err = cmp.Or(err, tx.SaveMarks(a))
	}
	n.sheet.Files[n.file] = len(n.Problems) == 0
	return cmp.Or(err, tx.SaveSheet(n.sheet), tx.Recount(n.batch, n.member, 0))
}
