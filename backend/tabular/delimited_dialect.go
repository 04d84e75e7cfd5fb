package tabular

import (
	"regexp"
	"slices"
	"strings"
)

var separators = []byte{'\t', ',', ';', '|'}

var declaredSeparator = regexp.MustCompile(`(?i)^"?sep=([,;|\t:^~])"?[,;\t]*[\r\n]`)

func openDelimited(src Source) (format string, t *table, err error) {
	d := findSeparator(src)
	format = "csv"
	if d.separator == '\t' {
		format, d.plain = "tsv", quotesAreText(src, d)
	}
	t, err = newTable(src, d.rows(src), true)
	return format, t, err
}

// findSeparator takes the separator under which the start of the file looks most like a table.
func findSeparator(src Source) dialect {
	start, _ := src.text().Peek(64)
	if match := declaredSeparator.FindSubmatch(start); match != nil {
		return dialect{separator: match[1][0], declared: true}
	}
	best, bestFit := dialect{separator: ','}, []int{0}
	for _, separator := range separators {
		d := dialect{separator: separator, plain: separator == '\t'}
		// A fault only ends the sample here. It is reported when the file is read.
		rows, _ := firstRows(d.rows(src), headerSearch)
		if len(rows) == 0 {
			continue
		}
		at := findHeader(rows)
		header := rows[at].cells
		d.plain, d.spaced = false, spacedOut(header)
		if fit := tableFit(rows, at); len(header) > 1 && slices.Compare(fit, bestFit) > 0 {
			best, bestFit = d, fit
		}
	}
	return best
}

// tableFit ranks a reading of the first rows. Known headers settle it only on
// the first row: further down they may be a Markdown table inside a cell. Then
// comes the share of rows that are as wide as the header.
func tableFit(rows []tableRow, header int) []int {
	width := len(rows[header].cells)
	alike := count(rows[header:], func(row tableRow) bool { return len(row.cells) == width })
	return []int{min(rows[0].knownNames()/2, 1), 100 * alike / len(rows), rows[header].knownNames(), width}
}

func spacedOut(header []string) bool {
	// A header that is padded on both sides says nothing about the rows below.
	return len(header) > 1 && header[0] == strings.TrimSpace(header[0]) &&
		!slices.ContainsFunc(header[1:], func(cell string) bool { return cell != " "+strings.TrimSpace(cell) })
}

// quotesAreText decides between the two kinds of TSV: spreadsheets quote cells
// as in CSV, and most scripts do not. One cell anywhere can settle it, so the
// whole file is read.
func quotesAreText(src Source, d dialect) bool {
	var broken, bare, spans bool
	for row, err := range d.rows(src) {
		broken, bare, spans = err != nil, bare || row.bareQuote, spans || row.spansLines
	}
	if !broken && !bare && !spans {
		return false
	}
	d.plain = true
	return everyLineIsARow(src, d) || bare && !spans && !broken
}

// everyLineIsARow reports whether all lines from the header on have as many cells as it has.
func everyLineIsARow(src Source, d dialect) bool {
	first, _ := firstRows(d.rows(src), headerSearch)
	if len(first) == 0 {
		return false
	}
	header := first[findHeader(first)]
	for row, err := range d.rows(src) {
		if err == nil && row.number > header.number && row.filled() > 0 && len(row.cells) != len(header.cells) {
			return false
		}
	}
	return true
}
