package workbook

import (
	"fmt"

	"assize/backend/domain"
	"assize/backend/tabular"
)

const (
	// assignmentHeaderRow leaves a line above it to point at the instructions.
	assignmentHeaderRow = 2
	// widestColumn still leaves room for an answer beside it on a laptop's screen.
	widestColumn = 90
)

func (row *AssignmentRow) item() *Row { return &Row{Content: row.Content} }

// assignedContent has a column for whatever any item says. An annotator must read all
// of a text, so a column widens until its longest fits in a row.
func assignedContent(a Assignment) []column {
	var has Report
	seen := map[string]bool{}
	for _, row := range a.Rows {
		c := row.Content
		has.History, has.Reference = has.History || len(c.History) > 0, has.Reference || c.Reference != nil
		has.ToolCalls = has.ToolCalls || c.ToolCalls != domain.None
		for _, input := range c.Inputs {
			if !seen[input.Name] {
				seen[input.Name], has.Inputs = true, append(has.Inputs, input.Name)
			}
		}
	}
	columns := contentColumns(has)
	for _, row := range a.Rows {
		item := row.item()
		for i := range columns {
			c := &columns[i]
			text, _ := c.cell(item).value.(string)
			for c.width < widestColumn && linesOf(text, c.width, body, tallestRow) == tallestRow {
				c.width = min(widestColumn, c.width+10)
			}
		}
	}
	return columns
}

func (b *book) assignedItems(a Assignment, content []column, answers []answerField) {
	l := layout{headerRow: assignmentHeaderRow}
	var cells []cell
	for _, c := range content {
		l.widths, cells = append(l.widths, c.width), append(cells, header.cell(c.name))
	}
	for _, f := range answers {
		l.widths, cells = append(l.widths, f.width), append(cells, warning.strong().cell(f.header))
	}
	l.widths, cells = append(l.widths, 16), append(cells, muted.on(hairline).cell(tabular.KeyHeader))

	s := b.newSheet(itemsSheet, l)
	defer s.finish()
	s.line(subhead, fmt.Sprintf("For %s. Read the %s sheet first (its tab is below), then fill in the yellow columns on the right.", a.Annotator, instructionsSheet))
	s.row(cells...)
	for _, row := range a.Rows {
		item := row.item()
		cells = cells[:0]
		for _, c := range content {
			cells = append(cells, c.cell(item))
		}
		for _, f := range answers {
			cells = append(cells, f.cell(&row))
		}
		s.row(append(cells, rowKey.cell(row.Key))...)
	}
	if len(a.Rows) == 0 {
		return
	}
	for i, f := range answers {
		at := len(content) + i + 1
		b.check(b.file.AddDataValidation(itemsSheet, f.validation(cellName(at, assignmentHeaderRow+1)+":"+cellName(at, s.rows))))
	}
}
