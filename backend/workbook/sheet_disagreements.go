package workbook

import (
	"fmt"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/tabular"
)

// disagreementLines is more than an item gets, since these rows are meant to be read.
const disagreementLines = 20

// verdictColumns come before an item's content, and reasonColumns after it. shortlist.cells fills them.
var (
	verdictColumns = []column{
		{name: "ID", width: 13}, {name: tabular.CriterionHeader, width: 15}, {name: "Evaluator", width: 13},
		{name: "Ground truth", width: 11}, {name: "Score", width: 10}, {name: "Agreement", width: 14},
	}
	reasonColumns = []column{{name: "Evaluator's rationale", width: 32}, {name: "Labels and notes", width: 28}}
)

// readingColumns have all that came before the output in one column, so that a row fits across a page.
func readingColumns(r Report) []column {
	outputs := outputColumns(r)
	before := contentColumns(r)
	if before = before[:len(before)-len(outputs)]; len(before) == 0 {
		return outputs
	}
	return slices.Insert(outputs, 0, textColumn("Input", 66, func(row *Row) string {
		var parts []string
		for _, c := range before {
			switch value := c.cell(row).value; {
			case value == nil || value == "":
			case len(before) == 1 || c.name == tabular.HistoryHeader:
				parts = append(parts, fmt.Sprint(value))
			default:
				parts = append(parts, fmt.Sprint(strings.TrimPrefix(c.name, tabular.InputHeader("")), ": ", value))
			}
		}
		return strings.Join(parts, "\n\n")
	}))
}

func (l *shortlist) cells(c Criterion, e Evaluator, row *Row, agreement float64) []cell {
	score := row.Scores[e.InUse.ID]
	cells := []cell{
		body.cell(itemID(row)), body.cell(c.Name), body.cell(e.Name),
		answerCell(c, row.Truth[c.ID].Value), answerCell(c, score.Value), agreementCell(agreement),
	}
	for _, column := range l.content {
		cells = append(cells, column.cell(row))
	}
	cells = append(cells, rationaleCell(score), labelsCell(c, row))
	for _, column := range l.review {
		cells = append(cells, column.cell(row))
	}
	return cells
}

func (b *book) disagreements(worst *shortlist) {
	listed := worst.sorted()
	note := "No score disagrees with its ground truth."
	if worst.total > 0 {
		note = domain.Count(worst.total, "disagreement") + ", worst first."
		if len(listed) < worst.total {
			note += fmt.Sprintf(" Each evaluator's worst %d are here; Items has them all.", maxDisagreements)
		}
		note += " Agreement runs from 1, the same answer, to −1, the opposite. To correct or comment, type in the yellow columns on the right."
	}
	columns := slices.Concat(verdictColumns, worst.content, reasonColumns, worst.review)
	s := b.table(disagreementsSheet, layout{headerRow: 3, maxLines: disagreementLines, unprinted: len(worst.review)}, columns, func(s *sheet) {
		s.row(title.across(len(verdictColumns)+1, "Disagreements"))
		s.row(muted.across(len(verdictColumns)+1, note))
	})
	for _, d := range listed {
		s.row(d.cells...)
	}
	s.finishTable(columns)
}
