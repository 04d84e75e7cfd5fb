package tabular

import (
	"cmp"
	"strings"

	"assize/backend/domain"
)

// Choices are the command line's flags that say what columns are.
type Choices struct {
	Inputs                      []string
	Output, Reference, ID, Case string
	// Labels are each COL=CRITERION[:ANNOTATOR].
	Labels []string
	Reading
}

// Plan lays the choices over the proposal. No one sees a preview on the command
// line, so a column is a label only when a choice or its own header says so.
func (ch Choices) Plan(src Source, known []domain.Criterion) (Plan, error) {
	chosen, err := ch.columns()
	if err != nil {
		return Plan{}, err
	}
	f, err := open(src, ch.Reading, len(chosen) > 0)
	if err != nil {
		return Plan{}, err
	}
	defer f.close()
	if f.table == nil {
		return Plan{Reading: ch.Reading}, f.refuseColumns(len(chosen) > 0)
	}
	columns := f.table.unplanned()
	for _, c := range chosen {
		at, err := f.table.find(c.Name)
		if err != nil {
			return Plan{}, err
		}
		if columns[at].Role != "" {
			return Plan{}, invalid("Column %q is named twice, as %s and as %s. Name it once.", columns[at].Name, columns[at].Role, c.Role)
		}
		columns[at].Role, columns[at].Criterion, columns[at].By = c.Role, c.Criterion, c.By
	}
	nameAnnotators(columns)
	return Plan{ch.Reading, f.table.propose(known, columns, false, ch.Cases)}, nil
}

// Check refuses choices that no file could meet.
func (ch Choices) Check() error {
	_, err := ch.columns()
	return err
}

func (ch Choices) columns() (chosen []Column, err error) {
	for _, name := range ch.Inputs {
		chosen = append(chosen, Column{Name: name, Role: RoleInput})
	}
	for _, c := range []Column{
		{Name: ch.Output, Role: RoleOutput}, {Name: ch.Reference, Role: RoleReference},
		{Name: ch.ID, Role: RoleID}, {Name: ch.Case, Role: RoleCase},
	} {
		if c.Name != "" {
			chosen = append(chosen, c)
		}
	}
	for _, label := range ch.Labels {
		// A header is likelier than a criterion's name to hold an equals sign, as in "ok (1=yes)".
		at := strings.LastIndex(label, "=")
		criterion, by, _ := strings.Cut(label[at+1:], ":")
		if at <= 0 || blank(criterion) {
			return nil, invalid("--label %q does not name a column and a criterion. Write it as COLUMN=CRITERION or COLUMN=CRITERION:ANNOTATOR.", label)
		}
		chosen = append(chosen, Column{Name: label[:at], Role: RoleLabel, Criterion: strings.TrimSpace(criterion), By: strings.TrimSpace(by)})
	}
	return chosen, nil
}

// nameAnnotators fills in missing annotators. Several such columns for one
// criterion go by their headers, or each would overrule the one before.
func nameAnnotators(columns []Column) {
	unnamed := map[string]int{}
	for _, c := range columns {
		if c.Role == RoleLabel && c.By == "" {
			unnamed[domain.NameKey(c.Criterion)]++
		}
	}
	for i := range columns {
		c := &columns[i]
		if c.Role != RoleLabel {
			continue
		}
		if unnamed[domain.NameKey(c.Criterion)] > 1 {
			c.By = cmp.Or(c.By, c.Name)
		}
		c.By = cmp.Or(c.By, Imported)
	}
}
