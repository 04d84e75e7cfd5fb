package tabular

import (
	"regexp"
	"slices"
	"strings"

	"assize/backend/domain"
)

// tableReader turns a table's rows into records, by a plan whose roles have been checked.
type tableReader struct {
	*table
	plan     []Column
	criteria *criteria
	// fields holds each column's name as an input or as metadata.
	fields []string
	// skipFields saves encoding what cannot be at fault, when records are only checked.
	skipFields bool
}

func newTableReader(t *table, plan []Column, criteria *criteria) *tableReader {
	r := &tableReader{table: t, plan: plan, criteria: criteria}
	for _, c := range plan {
		r.fields = append(r.fields, fieldName(c))
	}
	return r
}

// rows streams the rows that are items.
func (r *tableReader) rows(yield func(tableRow, error) bool) {
	output := slices.IndexFunc(r.plan, func(c Column) bool { return c.Role == RoleOutput })
	for row, err := range r.body {
		if err == nil && !r.export.exact() && (output < 0 || blank(row.cell(r.columns[output].at))) && isTotals(row) {
			continue
		}
		if !yield(row, err) {
			return
		}
	}
}

// totalsPattern is a row that sums up the others, or the fence that ends a table copied from a chat, with its cells joined by tabs.
var totalsPattern = regexp.MustCompile(`(?i)^\s*((grand |sub)?totals?|sum|average|mean):?\s*\t[\s\d.,%-]*$|^\x60{3}\s*$`)

func isTotals(row tableRow) bool {
	return row.values == nil && totalsPattern.MatchString(strings.Join(row.cells, "\t"))
}

// record reads a row, and lists its faults: one at most for each column.
func (r *tableReader) record(row tableRow) (record domain.Record, faults []error) {
	notes, err := r.export.notesOf(row)
	if err == nil {
		err = r.criteria.define(notes.Criteria, spot{row.place, notesHeader})
	}
	if err != nil {
		return record, []error{err}
	}
	record.Target, record.Synthetic = notes.Target, notes.Synthetic
	for i := range r.plan {
		if err := r.readCell(&record, row, i, notes); err != nil {
			faults = append(faults, err)
		}
	}
	return record, faults
}

func (r *tableReader) readCell(record *domain.Record, row tableRow, i int, notes rowNotes) (err error) {
	c, text := r.plan[i], r.text(row, r.columns[i].at)
	at := spot{row.place, c.Name}
	switch c.Role {
	case RoleInput, RoleMetadata:
		r.readField(record, row, i, text, notes)
	case RoleOutput:
		if r.delimited && r.columns[i].at >= len(row.cells) {
			return at.errorf("the row ends before this column. Put quote marks around any cell that holds a line break, or remove the row.")
		}
		// A tool that gives no output has had none, which is not an empty one.
		if lacking := r.tool.Name != "" && text == "" && row.values[r.columns[i].at] == domain.None; !lacking && !notes.absent(c.Name, text) {
			record.Output = new(text)
		}
	case RoleReference:
		if !blank(text) || notes.present(c.Name) {
			record.Reference = new(text)
		}
	case RoleID:
		record.ID = r.key(text)
	case RoleCase:
		record.Case = r.key(text)
	case RoleSplit:
		record.Split, err = readSplit(text, at)
	case RoleHistory:
		record.History, err = readHistory(text, at)
	case RoleToolCalls:
		if record.ToolCalls = jsonValue(text); record.ToolCalls == domain.None && !blank(text) {
			return at.errorf("tool calls must be JSON, which %q is not. Mend the cell, or make the column metadata.", domain.Excerpt(text, 40))
		}
	case RoleLabel:
		label := notes.label(c, text)
		if note, _ := r.export.beside(r.columns[i].at); note >= 0 {
			label.Note = r.text(row, note)
		}
		if err = r.criteria.checkLabel(&label, at); err == nil && label.Value != domain.None {
			record.Labels = append(record.Labels, label)
		}
	case RoleScore:
		score := notes.score(c, text)
		rationale, failure := r.export.beside(r.columns[i].at)
		score.Rationale, score.Error = r.text(row, rationale), r.text(row, failure)
		if err = r.criteria.checkScore(&score, at); err == nil && !score.Empty() {
			record.Scores = append(record.Scores, score)
		}
	}
	return err
}

// readField keeps a blank input, which a judge's prompt may name, and drops blank metadata.
func (r *tableReader) readField(record *domain.Record, row tableRow, i int, text string, notes rowNotes) {
	c := r.plan[i]
	if r.skipFields || notes.absent(c.Name, text) || c.Role == RoleMetadata && blank(text) && !notes.present(c.Name) {
		return
	}
	field := domain.Field{Name: r.fields[i]}
	if at := r.columns[i].at; at < len(row.values) && row.values[at] != domain.None {
		field.Value = row.values[at]
	} else {
		field.Value = notes.value(c.Name, text)
	}
	if c.Role == RoleInput {
		record.Inputs = append(record.Inputs, field)
	} else {
		record.Metadata = append(record.Metadata, field)
	}
}

// text is a cell's text, the same whichever system's line breaks the file was saved with.
func (t *table) text(row tableRow, at int) string {
	switch cell := row.cell(at); {
	case t.export.exact():
		return unguard(cell)
	case row.values == nil && strings.Contains(cell, "\r"):
		return lineBreaks.Replace(cell)
	default:
		return cell
	}
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (t *table) key(text string) string {
	if t.export.exact() {
		return text
	}
	return strings.TrimSpace(text)
}

func readSplit(text string, at spot) (domain.Split, error) {
	if blank(text) {
		return "", nil
	}
	split, err := domain.ParseSplit(domain.Excerpt(text, 40))
	if err != nil {
		return "", at.errorf("%w", err)
	}
	return split, nil
}
