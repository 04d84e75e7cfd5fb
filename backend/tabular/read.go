package tabular

import (
	"iter"

	"assize/backend/domain"
)

// Row is a record, and where in its file it stands.
type Row struct {
	// Place is "row 12" or "line 12", as the user's editor numbers it.
	Place string
	domain.Record
}

// Read streams a file's records, and ends at the first error. Criteria must
// include those that Inspect found to be new. Each label and score comes
// checked, in its stored spelling and with its criterion's own name.
func Read(src Source, criteria []domain.Criterion, plan Plan) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		f, err := open(src, plan.Sheet, plan.forTable())
		if err != nil {
			yield(Row{}, err)
			return
		}
		defer f.close()
		if f.table == nil {
			err = f.readNative(criteria, plan, yield)
		} else {
			err = f.readTable(criteria, plan, yield)
		}
		if err != nil {
			yield(Row{}, err)
		}
	}
}

func (f file) readNative(known []domain.Criterion, plan Plan, yield func(Row, error) bool) error {
	if err := f.refuseColumns(plan.forTable()); err != nil {
		return err
	}
	criteria := existingCriteria(known)
	for line, err := range jsonLines(f.Source) {
		if err != nil {
			return err
		}
		record, isItem, err := nativeRecord(line, criteria)
		if err != nil || isItem && !yield(Row{line.String(), record}, nil) {
			return err
		}
	}
	return nil
}

func (f file) readTable(known []domain.Criterion, plan Plan, yield func(Row, error) bool) error {
	columns, err := f.table.planned(plan, known)
	if err != nil {
		return err
	}
	if problem := f.table.checkRoles(columns, plan.Cases); problem != "" {
		return invalid("%s", problem)
	}
	reader := newTableReader(f.table, columns, existingCriteria(known))
	for row, err := range reader.rows {
		if err != nil {
			return err
		}
		record, faults := reader.record(row)
		if len(faults) > 0 {
			return faults[0]
		}
		if !yield(Row{row.String(), record}, nil) {
			break
		}
	}
	return nil
}

// refuseColumns keeps choices that the native format has no use for from being ignored without a word.
func (f file) refuseColumns(named bool) error {
	if !named {
		return nil
	}
	return invalid("%s is in Assize's own format, which says itself what each part is. Import it without naming columns.", f.Name)
}
