package collecting

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"assize/backend/domain"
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
	r := d.Store.Read(ctx)
	s, err := d.seat(r, batchID)
	if err != nil {
		return err
	}
	assignments, err := r.Assignments(s.member.ID)
	if err != nil {
		return err
	}
	sheet := workbook.Assignment{Batch: s.batch.Name, Annotator: s.member.Annotator, Criteria: s.criteria(), Golden: s.batch.Golden}
	for _, a := range assignments {
		task, err := s.task(r, a)
		if err != nil {
			return err
		}
		row := workbook.AssignmentRow{Key: fmt.Sprint(s.member.Key, "-", a.ItemID), Content: task.Item, Unclear: a.Unclear,
			Note: rowNote(task.Own), Golden: answerTo(domain.Golden, task.Own).Value.Text()}
		for _, c := range sheet.Criteria {
			row.Values = append(row.Values, answerTo(c, task.Own).Value)
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	return workbook.WriteAssignment(w, sheet)
}
