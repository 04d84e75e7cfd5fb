package collecting

import (
	"bytes"
	"context"
	"crypto/rand"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"assize/backend/domain"
	"assize/backend/store"
	"assize/backend/workbook"
)

// criteria are the seat's questions without the golden response, which has a column of its own.
func (s seat) criteria() []domain.Criterion {
	return slices.DeleteFunc(slices.Clone(s.questions), func(c domain.Criterion) bool { return c.ID == domain.GoldenID })
}

// rowNote is an item's notes in the one cell that its row has for them.
func rowNote(own []domain.Label) string { return strings.Join(notesOf(own), "\n") }

// SaveSheet is WriteSheet to a file, which is replaced only on success.
func (d Desk) SaveSheet(ctx context.Context, batchID int64, path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".xlsx") {
		return domain.Errorf(domain.Invalid, "An annotator's part is a workbook. End its name in .xlsx.")
	}
	var sheet bytes.Buffer
	if err := d.WriteSheet(ctx, batchID, &sheet); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, &sheet); err != nil {
		return domain.Errorf(domain.Invalid, "%s cannot be written (%w). Choose another place.", path, err)
	}
	return nil
}

// WriteSheet writes the annotator's part as a workbook, with their own answers so far.
func (d Desk) WriteSheet(ctx context.Context, batchID int64, w io.Writer) error {
	record := store.Sheet{Key: "k" + strings.ToLower(rand.Text()[:9]), Versions: map[int64]int{}, Unclear: map[int64]bool{}, Files: map[string]bool{}}
	var sheet workbook.Assignment
	err := d.Store.Snapshot(ctx, func(r store.Reader) error {
		s, err := d.seat(r, batchID)
		if err == nil {
			sheet, err = s.sheet(r, &record)
		}
		return err
	})
	if err == nil {
		err = d.Store.Write(ctx, func(tx *store.Tx) error { return tx.SaveSheet(record) })
	}
	if err != nil {
		return err
	}
	return workbook.WriteAssignment(w, sheet)
}

// sheet lays out the part, and records what it shows.
func (s seat) sheet(r store.Reader, record *store.Sheet) (workbook.Assignment, error) {
	sheet := workbook.Assignment{Batch: s.batch.Name, Annotator: s.member.Annotator, Criteria: s.criteria(), Golden: s.batch.Golden}
	record.Member = s.member
	for _, c := range s.questions {
		record.Versions[c.ID] = c.Version
	}
	assignments, err := r.Assignments(s.member.ID)
	if err != nil {
		return sheet, err
	}
	history, err := s.history(r, 0)
	if err != nil {
		return sheet, err
	}
	var ids []int64
	for _, a := range assignments {
		if ids = append(ids, a.ItemID); a.Unclear {
			record.Unclear[a.ItemID] = true
		}
	}
	items, err := r.Items(ids)
	for _, item := range items {
		for _, answer := range history[item.ID] {
			record.LastAnswer = max(record.LastAnswer, answer.ID)
		}
		own := latest(history[item.ID])
		item.Metadata, item.Target = nil, ""
		row := workbook.AssignmentRow{Key: record.RowKey(item.ID), Content: item.Content, Unclear: record.Unclear[item.ID],
			Note: rowNote(own), Golden: answerTo(domain.Golden, own).Value.Text()}
		for _, c := range sheet.Criteria {
			row.Values = append(row.Values, answerTo(c, own).Value)
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	return sheet, err
}
