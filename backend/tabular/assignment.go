package tabular

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"assize/backend/domain"
)

// Returned is what an annotator sent back for one key, which may be nothing.
type Returned struct {
	// Key is trimmed and in lower case. Place is its first row, such as "row 7".
	Key, Place string
	// Values follow the criteria. One that is blank or makes no sense is None.
	Values       []domain.Value
	Note, Golden string
	Unclear      bool
}

// CellProblem is a cell that could not be taken as an answer.
type CellProblem struct {
	// Cell is such as "F7", after its sheet's name if several sheets have answers.
	Cell    string `json:"cell"`
	Message string `json:"message"`
}

// Refusal says that a file was not imported, and lists its first problems.
func Refusal(file string, problems []CellProblem) error {
	const most = 20
	var lines []string
	for _, p := range problems[:min(len(problems), most)] {
		lines = append(lines, p.Cell+": "+p.Message)
	}
	return domain.Errorf(domain.Invalid, "%s has %s, so nothing was imported. Correct the cells, or choose to skip them.\n%s",
		file, domain.Count(len(problems), "problem"), strings.Join(lines, "\n"))
}

const saveAsUTF8 = "Save the workbook again, as .xlsx or as CSV UTF-8."

// field is one thing that an annotator can fill in for an item.
type field struct {
	header string
	domain.Rubric
}

// The fields that follow the criteria's.
var (
	goldenField  = field{GoldenHeader, domain.Rubric{Type: domain.Text}}
	noteField    = field{NoteHeader, domain.Rubric{Type: domain.Text}}
	unclearField = field{UnclearHeader, domain.Rubric{Type: domain.YesNo}}
)

// entry is what one key's cells have said about one field.
type entry struct {
	value      domain.Value
	cell, text string
	disputed   bool
}

// assignmentReader gathers entries by key, so that a copied row, column or sheet adds
// to the answers where it agrees with them.
type assignmentReader struct {
	criteria int
	fields   []field
	rows     []Returned
	entries  map[string][]entry
	problems []CellProblem
}

// ReadAssignment reads a returned assignment: one Returned for each key, in the
// file's order. A cell that makes no sense is a problem, and the rest is still read.
func ReadAssignment(src Source, criteria []domain.Criterion) ([]Returned, []CellProblem, error) {
	sheets, done, err := keyedSheets(src)
	if err != nil {
		return nil, nil, err
	}
	defer done()
	r := assignmentReader{criteria: len(criteria), entries: map[string][]entry{}}
	for i, header := range AnswerHeaders(criteria) {
		r.fields = append(r.fields, field{header, criteria[i].Rubric})
	}
	r.fields = append(r.fields, goldenField, noteField, unclearField)
	for _, s := range r.answerSheets(sheets) {
		if err := r.readSheet(s); err != nil {
			return nil, nil, err
		}
	}
	for i := range r.rows {
		r.fill(&r.rows[i])
	}
	return r.rows, r.problems, nil
}

// answerSheets passes over someone's own list of keys beside the sheet that they answered in.
func (r *assignmentReader) answerSheets(all []keyedSheet) []keyedSheet {
	sheets := slices.DeleteFunc(slices.Clone(all), func(s keyedSheet) bool {
		return !slices.ContainsFunc(r.fields[:r.criteria], func(f field) bool { return s.header.headed(f.header) != nil })
	})
	if len(sheets) == 0 {
		sheets = all[:1]
	}
	if len(sheets) == 1 {
		sheets[0].name = ""
	}
	return sheets
}

func (r *assignmentReader) readSheet(s keyedSheet) error {
	columns, remedy := make([][]int, len(r.fields)), "Put that header back above them."
	if !utf8.ValidString(strings.Join(s.header.cells, " ")) {
		remedy = saveAsUTF8
	}
	for i, f := range r.fields {
		if columns[i] = s.header.headed(f.header); columns[i] == nil && i < r.criteria {
			r.problem(s.cellName(s.header, 0), "There is no column %q, so its answers were not read. %s", f.header, remedy)
		}
	}
	answerColumns := slices.Concat(columns...)
	for row, err := range s.body {
		switch {
		case err != nil:
			return err
		case s.key(row) != "":
			r.readRow(s, row, columns)
		case !isTotals(row) && slices.ContainsFunc(answerColumns, func(at int) bool { return !blank(row.cell(at)) }):
			r.problem(s.cellName(row, s.keyAt), "Column %q is empty, so this row's answers belong to no item. Copy its key from the workbook that was sent out.", KeyHeader)
		}
	}
	return nil
}

func (r *assignmentReader) readRow(s keyedSheet, row tableRow, columns [][]int) {
	key := s.key(row)
	if r.entries[key] == nil {
		r.entries[key], r.rows = make([]entry, len(r.fields)), append(r.rows, Returned{Key: key, Place: s.placeOf(row)})
	}
	for i, positions := range columns {
		for _, at := range positions {
			if text := row.cell(at); !blank(text) {
				r.readCell(&r.entries[key][i], r.fields[i], s.cellName(row, at), text)
			}
		}
	}
}

func (r *assignmentReader) readCell(e *entry, f field, cell, text string) {
	// Programs differ in how they save a line break inside a cell.
	v, err := parseAnswer(f.Rubric, strings.ReplaceAll(text, "\r\n", "\n"))
	switch {
	case !utf8.ValidString(text):
		r.problem(cell, "In column %q, %q is not UTF-8 text. %s", f.header, domain.Excerpt(strings.ToValidUTF8(text, "?"), 40), saveAsUTF8)
	case err != nil:
		r.problem(cell, "In column %q, %s. %s", f.header, err, allowed(f.Rubric))
	case e.value == domain.None:
		*e = entry{value: v, cell: cell, text: text}
	case e.value != v:
		e.disputed = true
		r.problem(cell, "In column %q, %q differs from %q in %s, which has the same key, so neither was read. Keep one of them.",
			f.header, domain.Excerpt(text, 40), domain.Excerpt(e.text, 40), e.cell)
	}
}

func (r *assignmentReader) fill(row *Returned) {
	values := make([]domain.Value, len(r.fields))
	for i, e := range r.entries[row.Key] {
		if !e.disputed {
			values[i] = e.value
		}
	}
	rest := values[r.criteria:]
	row.Values, row.Golden, row.Note, row.Unclear = values[:r.criteria:r.criteria], rest[0].Text(), rest[1].Text(), rest[2] == domain.Yes
}

func (r *assignmentReader) problem(cell, format string, args ...any) {
	r.problems = append(r.problems, CellProblem{cell, fmt.Sprintf(format, args...)})
}

func (s keyedSheet) cellName(row tableRow, at int) string {
	// MaxColumns is well within what a sheet can name.
	column, _ := excelize.ColumnNumberToName(at + 1)
	if s.name != "" {
		column = s.name + "!" + column
	}
	return fmt.Sprint(column, row.number)
}

func (s keyedSheet) placeOf(row tableRow) string {
	if s.name == "" {
		return row.String()
	}
	return fmt.Sprintf("%s of sheet %q", row.place, s.name)
}
