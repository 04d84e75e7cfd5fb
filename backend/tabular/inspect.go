package tabular

import (
	"cmp"
	"errors"
	"strings"

	"assize/backend/domain"
)

const (
	previewRows   = 8
	excerptLength = 200
)

// Preview is what importing a file by a plan would do.
type Preview struct {
	// Cases is as in the Plan.
	Cases bool `json:"-"`
	// Native is set for Assize's own JSON Lines. Its Columns then only head the
	// Rows, and their roles cannot be changed.
	Native  bool     `json:"native"`
	Format  string   `json:"format" enum:"csv,tsv,xlsx,jsonl"`
	Sheets  []string `json:"sheets"`
	Sheet   string   `json:"sheet"`
	Columns []Column `json:"columns"`
	// Rows are the first few, with an excerpt for each of Columns.
	Rows        [][]string              `json:"rows"`
	Count       int                     `json:"count"`
	Labels      int                     `json:"labels"`
	Scores      int                     `json:"scores"`
	NewCriteria []domain.CriterionEntry `json:"new_criteria"`
	// Problem is what stops the import as planned, and is empty if nothing does.
	Problem string `json:"problem"`
}

// Inspect proposes what each column is, or checks the plan's own roles, against
// the whole file. It fails only for a file or plan that gives no columns to
// show. All other faults are the preview's Problem.
func Inspect(src Source, known []domain.Criterion, plan Plan) (Preview, error) {
	f, err := open(src, plan.Sheet, plan.forTable())
	if err != nil {
		return Preview{}, err
	}
	defer f.close()
	p := Preview{Cases: plan.Cases, Native: f.table == nil, Format: f.format, Sheets: []string{}, Rows: [][]string{}}
	criteria := learningCriteria(known)
	if p.Native {
		p.note(f.refuseColumns(plan.forTable()))
		p.inspectNative(src, criteria)
	} else {
		if p.Columns, err = f.table.planned(plan, known); err != nil {
			return Preview{}, err
		}
		p.inspectTable(f.table, criteria)
	}
	p.defineCriteria(criteria)
	if p.Count == 0 && len(criteria.defined) == 0 {
		p.note(invalid("%s holds no items. Choose a file with a row for each item.", src.Name))
	}
	return p, nil
}

func (p *Preview) inspectTable(t *table, criteria *criteria) {
	p.Sheets, p.Sheet, p.Problem = append(p.Sheets, t.sheets...), t.sheet, t.checkRoles(p.Columns, p.Cases)
	for _, c := range p.Columns {
		if c.Type == "" || criteria.has(c.Criterion) {
			continue
		}
		seen := criteria.tally(c.Criterion)
		if seen.chosen = cmp.Or(seen.chosen, c.Type); seen.chosen != c.Type {
			p.note(spotError{c.Name, invalid("The columns that answer %q are given different types. Choose one.", c.Criterion)})
		}
	}
	reader := newTableReader(t, p.Columns, criteria)
	reader.skipFields = true
	hasText := false
	for row, err := range reader.rows {
		if err != nil {
			p.note(err)
			return
		}
		record, faults := reader.record(row)
		for _, fault := range faults {
			p.note(fault)
		}
		for i, c := range p.Columns {
			hasText = hasText || (c.Role == RoleOutput || p.Cases && (c.Role == RoleInput || c.Role == RoleHistory)) && !blank(row.cell(t.columns[i].at))
		}
		p.add(record, func(i int) string { return t.text(row, t.columns[i].at) })
	}
	if p.Count > 0 && !hasText && p.Cases {
		p.note(invalid("The inputs are empty in every row. Choose the column that holds them (--input) from %s.", quoted(t.names())))
	} else if p.Count > 0 && !hasText && !t.export.exact() {
		p.note(invalid("The output column is empty in every row. Choose the one with the text to judge (--output) from %s.", quoted(t.names())))
	}
}

func (p *Preview) inspectNative(src Source, criteria *criteria) {
	p.Columns = nativeColumns()
	for line, err := range jsonLines(src) {
		if err != nil {
			p.note(err)
			return
		}
		record, isItem, err := nativeRecord(line, criteria)
		if p.note(err); isItem {
			p.add(record, func(i int) string { return nativeCells(record)[i] })
		}
	}
}

func nativeColumns() []Column {
	return []Column{
		{Name: "id", Role: RoleID, Samples: []string{}},
		{Name: "inputs", Role: RoleInput, Samples: []string{}},
		{Name: "output", Role: RoleOutput, Samples: []string{}},
		{Name: "reference_output", Role: RoleReference, Samples: []string{}},
	}
}

func nativeCells(record domain.Record) []string {
	var inputs []string
	for _, input := range record.Inputs {
		inputs = append(inputs, input.Name+": "+input.Value.Text())
	}
	return []string{record.ID, strings.Join(inputs, "\n"), textOrNothing(record.Output), textOrNothing(record.Reference)}
}

func (p *Preview) add(record domain.Record, cell func(column int) string) {
	p.Count, p.Labels, p.Scores = p.Count+1, p.Labels+len(record.Labels), p.Scores+len(record.Scores)
	if len(p.Rows) == previewRows {
		return
	}
	cells := make([]string, len(p.Columns))
	for i := range cells {
		cells[i] = domain.Excerpt(cell(i), excerptLength)
	}
	p.Rows = append(p.Rows, cells)
}

// note keeps the first fault of the file, and of each column.
func (p *Preview) note(err error) {
	if err == nil {
		return
	}
	p.Problem = cmp.Or(p.Problem, err.Error())
	if fault, ok := errors.AsType[spotError](err); ok {
		for i := range p.Columns {
			if c := &p.Columns[i]; c.Name == fault.column {
				c.Problem = cmp.Or(c.Problem, err.Error())
			}
		}
	}
}

func (p *Preview) defineCriteria(criteria *criteria) {
	p.NewCriteria = append([]domain.CriterionEntry{}, criteria.defined...)
	for _, seen := range criteria.named {
		// The file may define a criterion below its first use, as when an export was sorted.
		if criteria.has(seen.name) {
			continue
		}
		entry, err := seen.entry()
		if err == nil {
			p.NewCriteria = append(p.NewCriteria, entry)
			continue
		}
		p.note(err)
		if _, placed := errors.AsType[spotError](err); placed {
			continue
		}
		for _, c := range p.Columns {
			if domain.NameKey(c.Criterion) == domain.NameKey(seen.name) {
				p.note(spotError{c.Name, err})
			}
		}
	}
}
