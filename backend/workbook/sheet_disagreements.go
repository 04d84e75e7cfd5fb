package workbook

import (
	"fmt"
	"slices"

	"assize/backend/domain"
)

// disagreementLines is more than an item gets, since these rows are meant to be read.
const disagreementLines = 16

// verdictColumns come before an item's content. shortlist.cells fills them.
var verdictColumns = []column{
	{name: "ID", width: 16}, {name: "Criterion", width: 17}, {name: "Evaluator", width: 15},
	{name: "Ground truth", width: 17}, {name: "Score", width: 15}, {name: "Agreement", width: 15}, {name: "Rationale", width: 38},
}

func (l *shortlist) cells(c Criterion, e Evaluator, row *Row, agreement float64) []cell {
	truth, score := row.Truth[c.ID], row.Scores[e.InUse.ID]
	cells := []cell{
		body.cell(itemID(row)), body.cell(c.Name), body.cell(e.Name),
		answerCell(c, truth.Value), answerCell(c, score.Value), agreementCell(agreement), rationaleCell(score),
	}
	for _, column := range l.content {
		cells = append(cells, column.cell(row))
	}
	if l.noted {
		cells = append(cells, body.in(grey).cell(truthNote(c, truth)))
	}
	return cells
}

func (b *book) disagreements(worst *shortlist) {
	l := layout{headerRow: 3, maxLines: disagreementLines}
	var head []cell
	columns := slices.Concat(verdictColumns, worst.content)
	if worst.noted {
		columns = append(columns, column{name: "Note", width: 15})
	}
	for _, c := range columns {
		l.widths, head = append(l.widths, c.width), append(head, header.cell(c.name))
	}
	s := b.newSheet(disagreementsSheet, l)
	defer s.finish()
	listed := worst.sorted()
	note := "No score disagrees with its ground truth."
	if worst.total > 0 {
		note = domain.Count(worst.total, "disagreement") + ", worst first."
		if len(listed) < worst.total {
			note += fmt.Sprintf(" Each evaluator's worst %d are here; Items has them all.", maxDisagreements)
		}
		note += " Agreement runs from 1, the same answer, to −1, the opposite."
	}
	s.row(title.across(len(verdictColumns), "Disagreements"))
	s.row(muted.across(len(verdictColumns), note))
	s.row(head...)
	for _, d := range listed {
		s.row(d.cells...)
	}
}
