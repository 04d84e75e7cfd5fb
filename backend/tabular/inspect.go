package tabular

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"assize/backend/domain"
)

const (
	previewRows   = 8
	excerptLength = 200
	// MostFaults is how many are listed.
	MostFaults = 100
)

// Preview is what importing a file by a plan would do.
type Preview struct {
	// Plan is the one given, with all that it left to the file.
	Plan Plan `json:"-"`
	// Tool names the one whose export it is, if that is known. Answers is as in a Row.
	Tool    string `json:"tool"`
	Answers bool   `json:"answers"`
	Cases   bool   `json:"cases"`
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
	Words       []Words                 `json:"words"`
	// BadRows counts those with a fault of their own, which the other counts leave out. Faults lists the first.
	BadRows int      `json:"bad_rows"`
	Faults  []string `json:"faults"`
	// Problem is what stops the import as planned, and is empty if nothing does.
	Problem string `json:"problem"`
}

// Inspect proposes what each column is, or checks the plan's own roles, against
// the whole file. It fails only for a file or plan that gives no columns to
// show. All other faults are the preview's Problem.
func Inspect(src Source, known []domain.Criterion, plan Plan) (Preview, error) {
	f, err := open(src, plan.Reading, plan.forTable())
	defer f.close()
	if err != nil {
		return Preview{}, err
	}
	plan, err = f.settle(plan, known)
	if err != nil && f.table != nil {
		return Preview{}, err
	}
	p, slips := f.inspect(known, plan, err)
	if slips {
		// Only once a new criterion has its type can each value that does not fit it be named.
		created, words := p.NewCriteria, p.Words
		for _, entry := range created {
			c, _ := entry.Criterion()
			known = append(slices.Clip(known), c)
		}
		p, _ = f.inspect(known, plan, err)
		p.NewCriteria, p.Words = created, words
	}
	return p, nil
}

func (f file) inspect(known []domain.Criterion, plan Plan, refusal error) (_ Preview, slips bool) {
	plan.Columns = slices.Clone(plan.Columns)
	p := Preview{Plan: plan, Native: f.table == nil, Format: f.format, Sheets: append([]string{}, f.sheets...), Sheet: f.sheet,
		Cases: plan.Cases, Columns: nativeColumns(), Rows: [][]string{}, Faults: []string{}}
	criteria := learningCriteria(known, plan.Meanings...)
	if p.note(refusal); len(f.sheets) > 0 && f.sheet == "" {
		p.note(invalid("%s has several lists that could hold the items: %s. Choose one (--sheet).", f.Name, quoted(f.sheets)))
	}
	if !p.Native {
		p.Columns, p.Tool, p.Answers = plan.Columns, f.table.tool.Name, f.table.tool.Answers
		p.Problem = cmp.Or(p.Problem, f.table.checkRoles(p.Columns, p.Cases))
		p.chooseTypes(criteria)
	}
	hasText := p.Native || p.Answers
	for row := range f.records(plan, criteria, true) {
		for i := 0; i < len(p.Columns) && !hasText; i++ {
			role := p.Columns[i].Role
			hasText = (role == RoleOutput || p.Cases && (role == RoleInput || role == RoleHistory)) && !blank(row.cell(i))
		}
		if p.add(row); f.Checked != nil && (p.Count+p.BadRows)%1000 == 0 {
			f.Checked(p.Count + p.BadRows)
		}
	}
	if p.Count > 0 && !hasText && p.Cases {
		p.note(invalid("The inputs are empty in every row. Choose the column that holds them (--input) from %s.", quoted(f.table.names())))
	} else if p.Count > 0 && !hasText && !f.table.export.exact() {
		p.note(invalid("The output column is empty in every row. Choose the one with the text to judge (--output) from %s.", quoted(f.table.names())))
	}
	slips = p.defineCriteria(criteria)
	if p.Words = criteria.asked(p.NewCriteria); p.Count == 0 && len(criteria.defined) == 0 {
		p.note(invalid("%s holds no items. Choose a file with a row for each item.", f.Name))
	}
	return p, slips
}

func (p *Preview) chooseTypes(criteria *criteria) {
	for _, c := range p.Columns {
		if c.Type == "" || criteria.has(c.Criterion) {
			continue
		}
		seen := criteria.tally(c.Criterion)
		if seen.chosen = cmp.Or(seen.chosen, c.Type); seen.chosen != c.Type {
			p.note(spotError{c.Name, invalid("The columns that answer %q are given different types. Choose one.", c.Criterion)})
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

func (p *Preview) add(row checked) {
	for _, fault := range row.faults {
		if !isFatal(fault) && len(p.Faults) < MostFaults {
			p.Faults = append(p.Faults, fault.Error())
		}
		if isFatal(fault) {
			// It is the one to mend first, since skipping rows will not help.
			p.Problem = cmp.Or(map[bool]string{true: p.Problem}[p.BadRows == 0], fault.Error())
			return
		} else if !p.Plan.Skip {
			p.note(fault)
		}
	}
	if len(row.faults) > 0 {
		p.BadRows++
		return
	}
	p.Count, p.Labels, p.Scores = p.Count+1, p.Labels+len(row.Labels), p.Scores+len(row.Scores)
	if len(p.Rows) == previewRows {
		return
	}
	cells := make([]string, len(p.Columns))
	for i := range cells {
		cells[i] = domain.Excerpt(row.cell(i), excerptLength)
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

// defineCriteria reports whether any answer does not fit the type that the others give its criterion.
func (p *Preview) defineCriteria(criteria *criteria) (slips bool) {
	p.NewCriteria = append([]domain.CriterionEntry{}, criteria.defined...)
	for _, seen := range criteria.named {
		// The file may define a criterion below its first use, as when an export was sorted.
		if criteria.has(seen.name) {
			continue
		}
		entry, odd, err := seen.entry()
		if err == nil {
			criteria.nameLevels(&entry)
			p.NewCriteria, slips = append(p.NewCriteria, entry), slips || odd
			continue
		}
		p.note(err)
		for _, c := range p.Columns {
			if domain.NameKey(c.Criterion) == domain.NameKey(seen.name) {
				p.note(spotError{c.Name, err})
			}
		}
	}
	return slips
}
