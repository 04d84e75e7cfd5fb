package workbook

import (
	"strconv"
	"strings"

	"assize/backend/domain"
	"assize/backend/stats"
	"assize/backend/tabular"
)

// column is one column of a table of items.
type column struct {
	name  string
	width float64
	cell  func(*Row) cell
	// field is set for a column that a reviewer fills in.
	field *answerField
}

// table starts a sheet of columns. above writes the rows before their headers.
func (b *book) table(name string, l layout, columns []column, above func(*sheet)) *sheet {
	head := make([]cell, len(columns))
	for i, c := range columns {
		if l.widths, head[i] = append(l.widths, c.width), header.cell(c.name); c.field != nil {
			head[i].style = warning.strong()
		}
	}
	s := b.newSheet(name, l)
	above(s)
	s.row(head...)
	return s
}

// finishTable gives the reviewer's columns their prompts.
func (s *sheet) finishTable(columns []column) {
	for i, c := range columns {
		if c.field != nil && s.rows > s.headerRow {
			s.check(s.file.AddDataValidation(s.name, c.field.validation(cellName(i+1, s.headerRow+1)+":"+cellName(i+1, s.rows))))
		}
	}
	s.finish()
}

func newColumn(name string, width float64, cell func(*Row) cell) column {
	return column{name: name, width: width, cell: cell}
}

func textColumn(name string, width float64, text func(*Row) string) column {
	return newColumn(name, width, func(row *Row) cell { return body.cell(text(row)) })
}

func itemColumns(r Report) []column {
	columns := append([]column{textColumn("ID", 16, itemID)}, contentColumns(r)...)
	for _, c := range r.Criteria {
		columns = append(columns, answerColumns(c)...)
	}
	columns = append(columns,
		textColumn("Split", 9, func(row *Row) string { return string(row.Split) }),
		textColumn("Case", 20, func(row *Row) string { return row.Case }),
		textColumn("Datasets", 18, func(row *Row) string {
			return strings.Join(row.Datasets, ", ") + map[bool]string{true: " (synthetic)"}[row.Synthetic]
		}))
	for _, name := range r.Metadata {
		columns = append(columns, newColumn(tabular.MetadataHeader(name), 24, func(row *Row) cell {
			c := fieldCell(row.Metadata, name)
			c.maxLines = 2
			return c
		}))
	}
	return append(columns, itemReviewColumns(r)...)
}

func itemID(row *Row) string {
	if row.SourceID != "" {
		return row.SourceID
	}
	return "#" + strconv.FormatInt(row.ID, 10)
}

// contentColumns are what an item says, in the order in which it happened.
func contentColumns(r Report) (columns []column) {
	if r.History {
		columns = append(columns, textColumn(tabular.HistoryHeader, 46, transcript))
	}
	for _, name := range r.Inputs {
		columns = append(columns, newColumn(tabular.InputHeader(name), 38, func(row *Row) cell { return fieldCell(row.Inputs, name) }))
	}
	if r.ToolCalls {
		columns = append(columns, textColumn(tabular.ToolCallsHeader, 36, func(row *Row) string { return row.ToolCalls.Text() }))
	}
	return append(columns, outputColumns(r)...)
}

func outputColumns(r Report) []column {
	columns := []column{newColumn(tabular.OutputHeader, 46, func(row *Row) cell { return optionalCell(row.Output) })}
	if r.Reference {
		columns = append(columns, newColumn(tabular.ReferenceHeader, 36, func(row *Row) cell { return optionalCell(row.Reference) }))
	}
	return columns
}

func answerWidth(t domain.Type) float64 {
	switch t {
	case domain.MultiSelect:
		return 24
	case domain.Text:
		return 40
	}
	return 15
}

func answerColumns(c Criterion) []column {
	width := answerWidth(c.Type)
	var columns []column
	if !c.Measure || c.Labelled > 0 {
		columns = []column{newColumn(c.Name+"\nGround truth", width, func(row *Row) cell { return answerCell(c, row.Truth[c.ID].Value) })}
	}
	if len(c.Annotators) > 0 {
		columns = append(columns, newColumn(c.Name+"\nLabels and notes", 30, func(row *Row) cell { return labelsCell(c, row) }))
	}
	for _, e := range c.Evaluators {
		name, version := c.Name+"\n"+e.Name, e.InUse.ID
		columns = append(columns, newColumn(name+" score", width, func(row *Row) cell { return answerCell(c, row.Scores[version].Value) }))
		if c.HasKappa() {
			columns = append(columns, newColumn(name+" agreement", 17, func(row *Row) cell {
				if agreement, ok := agreementOf(c, row, version); ok {
					return agreementCell(agreement)
				}
				return body.cell(nil)
			}))
		}
		columns = append(columns, newColumn(name+" rationale or error", 38, func(row *Row) cell { return rationaleCell(row.Scores[version]) }))
	}
	return columns
}

func transcript(row *Row) string {
	turns := make([]string, len(row.History))
	for i, turn := range row.History {
		turns[i] = strings.TrimSpace(turn.Role + ": " + turn.Content + " " + turn.ToolCalls.Text())
	}
	return strings.Join(turns, "\n")
}

func optionalCell(text *string) cell {
	if text == nil {
		return body.cell(nil)
	}
	return body.cell(*text)
}

// fieldCell keeps a number a number, unless Excel's 15 digits would change it, as they would a long id.
func fieldCell(fields domain.Fields, name string) cell {
	v, _ := fields.Get(name)
	if v.IsText() {
		return body.cell(v.Text())
	}
	if n, ok := v.Number(); ok && (len(v) <= 15 || strings.Contains(string(v), ".")) {
		return body.cell(n)
	}
	return body.cell(v.Text())
}

func answerCell(c Criterion, v domain.Value) cell {
	return body.cell(answerValue(c.Rubric, v))
}

// labelsCell has what each annotator said, under whatever qualifies the ground truth.
func labelsCell(c Criterion, row *Row) cell {
	lines := []string{truthNote(c, row.Truth[c.ID])}
	for _, l := range row.Labels {
		if l.CriterionID != c.ID || l.Value == domain.None && l.Note == "" {
			continue
		}
		who, said := l.Annotator, c.Format(l.Value)
		if l.Decision {
			who += " (decision)"
		} else if !l.Blind {
			who += " (not blind)"
		}
		if l.Note != "" {
			said += " “" + l.Note + "”"
		}
		lines = append(lines, who+": "+strings.TrimSpace(said))
	}
	return body.in(grey).cell(strings.TrimSpace(strings.Join(lines, "\n")))
}

// truthNote says why an item's ground truth deserves less weight, or is not the headline's.
func truthNote(c Criterion, truth domain.GroundTruth) string {
	var notes []string
	if truth.Unsettled {
		notes = append(notes, "Unsettled tie")
	}
	if truth.Value != domain.None && truth.Blind == domain.None {
		notes = append(notes, "No blind label")
	} else if truth.Blind != truth.Value {
		notes = append(notes, "Blind: "+c.Format(truth.Blind))
	}
	return strings.Join(notes, "; ")
}

func agreementOf(c Criterion, row *Row, version int64) (agreement float64, ok bool) {
	truth, score := row.Truth[c.ID].Value, row.Scores[version]
	if truth == domain.None || score.Value == domain.None || score.Stale {
		return 0, false
	}
	return stats.ItemAgreement(c.Rubric, truth, score.Value), true
}

func agreementCell(agreement float64) cell {
	look := body.as(decimal).aligned("left")
	switch {
	case agreement <= 0:
		look = look.strong().in(red).on(redDim)
	case agreement < 1:
		look = look.in(amber).on(amberDim)
	}
	return look.cell(agreement)
}

func rationaleCell(score domain.Score) cell {
	switch {
	case score.Error != "":
		return body.in(red).cell("Error: " + score.Error)
	case score.Stale:
		return body.in(grey).cell(strings.TrimSpace("Stale: something that the evaluator read has changed since. " + score.Rationale))
	case score.Abstained:
		return body.in(grey).cell(strings.TrimSpace("Abstained. " + score.Rationale))
	}
	return body.cell(score.Rationale)
}
