package tabular

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assize/backend/domain"
)

// Role is what a column holds.
type Role string

// The roles of a column.
const (
	RoleInput     Role = "input"
	RoleOutput    Role = "output"
	RoleReference Role = "reference"
	RoleMetadata  Role = "metadata"
	RoleLabel     Role = "label"
	RoleScore     Role = "score"
	RoleID        Role = "id"
	RoleCase      Role = "case"
	RoleSplit     Role = "split"
	RoleHistory   Role = "history"
	RoleToolCalls Role = "tool_calls"
	RoleIgnore    Role = "ignore"
	// RoleUndecided is for a column that some tools fill with the thing judged, and others with the reference.
	RoleUndecided Role = "undecided"
)

// Imported is the annotator or evaluator of answers that come without one.
const Imported = "imported"

// single reports whether only one column can have the role.
func (r Role) single() bool {
	return slices.Contains([]Role{RoleOutput, RoleReference, RoleID, RoleCase, RoleSplit, RoleHistory, RoleToolCalls}, r)
}

func (r Role) answers() bool { return r == RoleLabel || r == RoleScore }
func (r Role) field() bool   { return r == RoleInput || r == RoleMetadata }

// Column is one column of a table, and how to read it.
type Column struct {
	// Name is the header, made unique within the table.
	Name string `json:"name"`
	Role Role   `json:"role" enum:"input,output,reference,metadata,label,score,id,case,split,history,tool_calls,ignore,undecided"`
	// Criterion is what a label or score column answers.
	Criterion string `json:"criterion" required:"false"`
	// By is the annotator of a label column, or the evaluator of a score column.
	By string `json:"by" required:"false"`
	// Type is the user's choice for a criterion that does not exist yet. Left
	// empty, the values decide, and Preview.NewCriteria has the outcome.
	Type    domain.Type `json:"type,omitempty" required:"false" enum:"yes_no,scale,text,multi_select,number"`
	Samples []string    `json:"samples" required:"false"`
	// Problem says why the column cannot be read as planned.
	Problem string `json:"problem" required:"false"`
}

// Reading is all that a plan says but for its columns.
type Reading struct {
	// Sheet is a workbook's, or one of the lists in a JSON document.
	Sheet string `json:"sheet" required:"false"`
	// Encoding is empty for UTF-8.
	Encoding string `json:"encoding,omitempty"`
	// Cases says that the rows are test cases, which have no output yet.
	Cases    bool      `json:"cases,omitempty"`
	Meanings []Meaning `json:"meanings,omitempty"`
	// Skip leaves out the rows that have a fault of their own.
	Skip bool `json:"skip,omitempty"`
}

// Plan says how to read a file. Columns that it leaves out are read as proposed.
type Plan struct {
	Reading
	Columns []Column `json:"columns" required:"false"`
}

// forTable reports whether the plan has columns, other than those of a native file's preview.
func (p Plan) forTable() bool {
	same := func(a, b Column) bool { return a.Name == b.Name && a.Role == b.Role }
	return len(p.Columns) > 0 && !slices.EqualFunc(p.Columns, nativeColumns(), same)
}

// planned lays a plan over the proposal, giving one Column for each of the table's.
func (t *table) planned(plan Plan, known []domain.Criterion) ([]Column, error) {
	columns := t.propose(known, t.unplanned(), true, plan.Cases)
	for _, given := range plan.Columns {
		at, err := t.find(given.Name)
		if err != nil {
			return nil, err
		}
		c := &columns[at]
		c.Role, c.Criterion, c.By, c.Type = given.Role, "", "", ""
		if c.Role.answers() {
			c.Criterion, c.By, c.Type = cmp.Or(strings.TrimSpace(given.Criterion), criterionName(c.Name)), cmp.Or(strings.TrimSpace(given.By), Imported), given.Type
		}
	}
	return columns, nil
}

// holdsCases reports whether the rows are test cases: because the user says so, or the tool has no outputs, or the only candidate was called the reference.
func (t *table) holdsCases(columns []Column, said bool) bool {
	calledReference := func(c Column) bool { return c.Role == RoleReference && roleByName(c.Name) == RoleOutput }
	fromTool := t.tool.Name != "" && !t.tool.Answers && (hasRole(columns, RoleReference) || hasRole(columns, RoleHistory)) && !hasRole(columns, RoleLabel)
	return said || !hasRole(columns, RoleOutput) && (fromTool || slices.ContainsFunc(columns, calledReference))
}

// checkRoles notes on each column why its role cannot stand, and returns what stops the import.
func (t *table) checkRoles(columns []Column, cases bool) string {
	problem, taken := "", map[[3]string]string{}
	for i := range columns {
		c := &columns[i]
		if c.Problem = c.ownProblem(); c.Problem == "" && c.Role != RoleIgnore {
			if other, clash := taken[c.target()]; clash {
				c.Problem = c.clash(other)
			}
			taken[c.target()] = c.Name
		}
		problem = cmp.Or(problem, c.Problem)
	}
	switch output := slices.IndexFunc(columns, func(c Column) bool { return c.Role == RoleOutput }); {
	case hasRole(columns, RoleUndecided), t.tool.Answers:
	case !cases && output < 0:
		return fmt.Sprintf("No column is clearly the output, the text to judge. Choose it (--output) from %s, or say that the rows are test cases (--cases).", quoted(t.names()))
	case cases && output >= 0:
		return fmt.Sprintf("Test cases have no output. Make %q the reference (--reference) or an input (--input), or import the rows as items.", columns[output].Name)
	case cases && !hasRole(columns, RoleInput) && !hasRole(columns, RoleHistory):
		return fmt.Sprintf("Test cases need an input. Choose it (--input) from %s.", quoted(t.names()))
	}
	return problem
}

func (c Column) ownProblem() string {
	if c.Role == RoleUndecided {
		return fmt.Sprintf("Column %q could be the output to judge (--output), or the reference of a test case, as in a dataset from Freeplay or LangSmith (--reference). Choose which.", c.Name)
	}
	if !c.Role.answers() {
		if c.Role.single() || c.Role.field() || c.Role == RoleIgnore {
			return ""
		}
		return fmt.Sprintf("Column %q has the unknown role %q. Choose input, output, reference, metadata, label, score or ignore.", c.Name, c.Role)
	}
	_, badCriterion := domain.CleanName("the criterion", c.Criterion)
	_, badBy := domain.CleanName(c.Role.answerer(), c.By)
	if err := cmp.Or(badCriterion, badBy); err != nil {
		return fmt.Sprintf("Column %q: %v", c.Name, err)
	}
	return ""
}

func (r Role) answerer() string {
	if r == RoleScore {
		return "the evaluator"
	}
	return "the annotator"
}

// target is the part of a record that the column fills.
func (c Column) target() [3]string {
	if c.Role.field() {
		return [3]string{string(c.Role), fieldName(c)}
	}
	return [3]string{string(c.Role), domain.NameKey(c.Criterion), domain.NameKey(c.By)}
}

func (c Column) clash(other string) string {
	switch {
	case c.Role.answers():
		return fmt.Sprintf("Columns %q and %q both answer %q as %q. Change the criterion or %s of one.", other, c.Name, c.Criterion, c.By, c.Role.answerer())
	case c.Role.field():
		return fmt.Sprintf("Columns %q and %q would both be called %q. Rename or ignore one.", other, c.Name, fieldName(c))
	case c.Role == RoleOutput || c.Role == RoleReference:
		return fmt.Sprintf("Columns %q and %q could both be the %s. Choose one (--%[3]s).", other, c.Name, c.Role)
	}
	return fmt.Sprintf("Columns %q and %q cannot both be the %s. Choose one.", other, c.Name, c.Role)
}

func hasRole(columns []Column, role Role) bool {
	return slices.ContainsFunc(columns, func(c Column) bool { return c.Role == role })
}
