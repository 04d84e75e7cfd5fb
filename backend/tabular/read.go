package tabular

import (
	"cmp"
	"iter"

	"assize/backend/domain"
)

// Row is a record, and where in its file it stands.
type Row struct {
	// Place is "row 12" or "line 12", as the user's editor numbers it.
	Place string
	// Answers is set where it has only an id and answers, for an item that was imported before.
	Answers bool
	domain.Record
}

// Read streams a file's records, and ends at the first error that the plan does not skip. Criteria must
// include those that Inspect found to be new. Each label and score comes
// checked, in its stored spelling and with its criterion's own name.
func Read(src Source, known []domain.Criterion, plan Plan) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		f, err := open(src, plan.Reading, plan.forTable())
		defer f.close()
		if err == nil {
			plan, err = f.settle(plan, known)
		}
		if err == nil && f.table != nil {
			if problem := f.table.checkRoles(plan.Columns, plan.Cases); problem != "" {
				err = invalid("%s", problem)
			}
		}
		if err != nil {
			yield(Row{}, err)
			return
		}
		for row := range f.records(plan, existingCriteria(known, plan.Meanings...), false) {
			if fault := cmp.Or(row.faults...); (!plan.Skip || fault == nil || isFatal(fault)) && (!yield(row.Row, fault) || fault != nil) {
				return
			}
		}
	}
}

// settle fills in what a plan leaves to the file.
func (f file) settle(plan Plan, known []domain.Criterion) (_ Plan, err error) {
	if plan.Sheet = f.sheet; f.table == nil {
		return plan, f.refuseColumns(plan.forTable())
	}
	plan.Columns, err = f.table.planned(plan, known)
	plan.Cases = f.table.holdsCases(plan.Columns, plan.Cases)
	return plan, err
}

// checked is a row with all its faults, and a way to show its cells.
type checked struct {
	Row
	faults []error
	cell   func(column int) string
}

// records streams the rows that are items. With lightly, a table's lack their inputs and metadata.
func (f file) records(plan Plan, criteria *criteria, lightly bool) iter.Seq[checked] {
	return func(yield func(checked) bool) {
		if f.table == nil {
			for line, err := range f.native {
				row, isItem := checked{Place: line.String()}, false
				if err == nil {
					row.Record, isItem, err = nativeRecord(line, criteria)
				}
				if row.cell = func(i int) string { return nativeCells(row.Record)[i] }; err != nil {
					row.faults = []error{err}
				}
				if (isItem || err != nil) && !yield(row) {
					return
				}
			}
			return
		}
		reader := newTableReader(f.table, plan.Columns, criteria)
		reader.skipFields = lightly
		for cells, err := range reader.rows {
			row := checked{Row{Place: cells.String(), Answers: f.table.tool.Answers}, []error{err}, func(i int) string { return reader.text(cells, reader.columns[i].at) }}
			if err == nil {
				row.Record, row.faults = reader.record(cells)
			}
			if !yield(row) {
				return
			}
		}
	}
}

// refuseColumns keeps choices that the native format has no use for from being ignored without a word.
func (f file) refuseColumns(named bool) error {
	if !named {
		return nil
	}
	return invalid("%s is in Assize's own format, which says itself what each part is. Import it without naming columns.", f.Name)
}
