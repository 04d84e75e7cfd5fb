package workbook

import (
	"io"

	"github.com/xuri/excelize/v2"

	"assize/backend/domain"
	"assize/backend/tabular"
)

const instructionsSheet = "Instructions"

// Assignment is one annotator's part of a batch.
type Assignment struct {
	Batch, Annotator string
	Criteria         []domain.Criterion
	// Golden asks for a golden response to each item.
	Golden bool
	Rows   []AssignmentRow
}

// AssignmentRow is an item, and what the annotator has already said about it.
type AssignmentRow struct {
	// Key comes back with the row's answers. It starts with a letter, so no spreadsheet takes it for a number.
	Key     string
	Content domain.Content
	// Values follow the assignment's criteria. None is a blank cell.
	Values       []domain.Value
	Note, Golden string
	Unclear      bool
}

// WriteAssignment writes the xlsx file that an annotator fills in, and that
// tabular.ReadAssignment reads back. It leaves out the items' metadata.
func WriteAssignment(w io.Writer, a Assignment) error {
	content, answers := assignedContent(a), answerFields(a)
	if len(a.Rows) > excelize.TotalRows-assignmentHeaderRow {
		return domain.Errorf(domain.Invalid, "%s has more items than a sheet holds. Divide the batch among more annotators.", a.Annotator)
	}
	if columns := len(content) + len(answers) + 1; columns > tabular.MaxColumns {
		return domain.Errorf(domain.Invalid, "These items and criteria need %s columns, and a workbook with more than %s cannot be read back. Make smaller batches.",
			count(columns), count(tabular.MaxColumns))
	}

	// Saving as CSV keeps one sheet: the active one, or in some programs the first.
	b := newBook(itemsSheet, instructionsSheet)
	defer b.close()
	b.check(b.file.SetDocProps(&excelize.DocProperties{Title: cellText(a.Batch + ": " + a.Annotator), Creator: "Assize"}))
	for i, list := range b.instructions(a) {
		answers[i].list = list
	}
	b.assignedItems(a, content, answers)
	if b.err == nil {
		b.check(b.save(w))
	}
	return b.err
}
