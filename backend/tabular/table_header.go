package tabular

import (
	"fmt"
	"slices"
	"strings"
)

// findHeader passes over titles, which fill fewer cells than the header does.
func findHeader(rows []tableRow) int {
	widest := 0
	for i, row := range rows {
		if row.filled() > widest && row.knownNames() >= 2 {
			return i
		}
		widest = max(widest, row.filled())
	}
	// One known word heads a table of one column, however many commas its text has.
	if first := rows[0]; first.knownNames() == 1 && len(words(strings.Join(first.cells, " "))) == 1 {
		return 0
	}
	return slices.IndexFunc(rows, func(row tableRow) bool { return 2*row.filled() > widest })
}

func (t *table) nameColumns() {
	width := len(t.header.cells)
	for _, row := range t.head {
		// A workbook leaves out blank headers at the end. In a text file, extra cells are a fault.
		if !t.delimited {
			width = max(width, len(row.cells))
		}
	}
	t.unused, t.export = make([]bool, width), findExportColumns(t.header.cells)
	taken := map[string]bool{}
	for at := range width {
		name := t.header.cell(at)
		if !t.export.exact() {
			name = tidy(name)
		}
		if name == "" {
			t.unused[at] = !slices.ContainsFunc(t.head, func(row tableRow) bool { return !blank(row.cell(at)) })
			name = fmt.Sprintf("column %d", at+1)
		}
		if t.unused[at] || t.export.holds(at) {
			continue
		}
		unique := name
		for n := 2; taken[unique]; n++ {
			unique = fmt.Sprintf("%s %d", name, n)
		}
		taken[unique] = true
		t.columns = append(t.columns, tableColumn{unique, at})
	}
}
