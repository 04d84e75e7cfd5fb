package tabular

import (
	"iter"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"assize/backend/domain"
	"assize/backend/foreign"
)

const (
	// headerSearch is how many rows that are not empty are searched for the header.
	headerSearch = 40
	// Proposals rest on the first rows: this many, or as many as fit in headBytes.
	headRows  = 1000
	headBytes = 4 << 20
)

// tableRow is one row of cells, in any format.
type tableRow struct {
	place
	cells []string
	// values stand beside cells in a format that has types of its own.
	values []domain.Value
	// bareQuote and spansLines tell how a delimited row was written.
	bareQuote, spansLines bool
}

func (r tableRow) cell(at int) string {
	if at < 0 || at >= len(r.cells) {
		return ""
	}
	return r.cells[at]
}

func (r tableRow) filled() int { return count(r.cells, func(cell string) bool { return !blank(cell) }) }

func (r tableRow) knownNames() int {
	return count(r.cells, func(cell string) bool { return len(cell) < 60 && roleByName(cell) != "" })
}

// tableColumn is a column that a plan can give a role.
type tableColumn struct {
	name string
	// at is its position among a row's cells.
	at int
}

// table is a file of any format that has a header and rows.
type table struct {
	src     Source
	all     iter.Seq2[tableRow, error]
	header  tableRow
	columns []tableColumn
	// head holds the first rows below the header.
	head []tableRow
	// delimited is set where a row can lose or gain cells by a stray separator or line break.
	delimited bool
	// unused marks the positions that have neither a header nor, in head, a value.
	unused []bool
	export exportColumns
	// tool is the one whose export it is, if that is known.
	tool foreign.Tool

	workbook *excelize.File
	sheet    string
}

// newTable finds the header among the first rows.
func newTable(src Source, all iter.Seq2[tableRow, error], delimited bool) (*table, error) {
	// A fault further down is met again, and reported, when the rows are read.
	first, err := firstRows(all, headRows)
	switch {
	case err != nil && len(first) < headerSearch:
		return nil, err
	case len(first) == 0:
		return nil, invalid("%s is empty. Choose a file with a header and a row for each item.", src.Name)
	}
	at := findHeader(first[:min(len(first), headerSearch)])
	t := &table{src: src, all: all, header: first[at], head: first[at+1:], delimited: delimited}
	t.head = slices.DeleteFunc(t.head, t.repeatsHeader)
	// The totals of a column would make it look like another kind.
	if last := len(t.head) - 1; last > 0 && isTotals(t.head[last]) {
		t.head = t.head[:last]
	}
	t.nameColumns()
	return t, nil
}

// firstRows collects rows that are not empty, up to a number or the first fault.
func firstRows(all iter.Seq2[tableRow, error], most int) (rows []tableRow, err error) {
	size := 0
	for row, err := range all {
		if isFatal(err) {
			return rows, err
		}
		if err != nil || row.filled() == 0 {
			continue
		}
		rows = append(rows, row)
		for _, cell := range row.cells {
			size += len(cell)
		}
		if len(rows) == most || size > headBytes && len(rows) > 1 {
			break
		}
	}
	return rows, nil
}

// body streams the rows below the header that are not empty.
func (t *table) body(yield func(tableRow, error) bool) {
	for row, err := range t.all {
		if err == nil && (row.number <= t.header.number || row.filled() == 0 || t.repeatsHeader(row)) {
			continue
		}
		if err == nil {
			err = t.checkWidth(row)
		}
		if !yield(row, err) || isFatal(err) {
			return
		}
	}
}

// repeatsHeader recognises the seam between two files that were joined.
func (t *table) repeatsHeader(row tableRow) bool {
	same := func(cell, name string) bool { return strings.TrimPrefix(cell, "\ufeff") == name }
	return row.values == nil && len(row.cells) > 1 && slices.EqualFunc(row.cells, t.header.cells, same)
}

func (t *table) checkWidth(row tableRow) error {
	for at, cell := range row.cells {
		if (at < len(t.unused) && !t.unused[at]) || blank(cell) {
			continue
		}
		remedy := "Give its column a header."
		if t.delimited {
			remedy = "Put quote marks around any cell that holds the separator, or add the header."
		}
		return spotError{"", invalid("In %s, cell %d of %s (%q) has no header above it. %s", t.src.Name, at+1, row.place, domain.Excerpt(cell, 40), remedy)}
	}
	return nil
}

func (t *table) names() []string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.name
	}
	return names
}

// find takes the column of exactly that name, or else one that differs only in case and spaces.
func (t *table) find(name string) (int, error) {
	at := slices.IndexFunc(t.columns, func(c tableColumn) bool { return c.name == name })
	if at < 0 {
		at = slices.IndexFunc(t.columns, func(c tableColumn) bool { return strings.EqualFold(c.name, tidy(name)) })
	}
	if at < 0 {
		return 0, invalid("%s has no column %q. Its columns are %s.", t.src.Name, name, quoted(t.names()))
	}
	return at, nil
}

// values lists a column's cells in the first rows, without the blank ones.
func (t *table) values(column int) (values []string) {
	for _, row := range t.head {
		if cell := row.cell(t.columns[column].at); !blank(cell) {
			values = append(values, cell)
		}
	}
	return values
}

func count[T any](all []T, counts func(T) bool) (n int) {
	for _, one := range all {
		if counts(one) {
			n++
		}
	}
	return n
}
