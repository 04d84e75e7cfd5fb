package tabular

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"
)

// dialect is how a text file sets its cells apart.
type dialect struct {
	separator byte
	// declared is set when the first line is Excel's "sep=;", which is not a row.
	declared bool
	// plain is set when quote marks are text, as in most TSV that scripts write.
	plain bool
	// spaced is set when a space follows each separator, as people type it.
	spaced bool
	// anyEncoding is set by a reader that takes only some cells, and checks those itself.
	anyEncoding bool
}

// rows streams a delimited file. encoding/csv cannot serve: it has no limit on
// a row's size, drops the empty rows that a spreadsheet counts, rewrites line
// breaks inside cells, and cannot take quote marks as text.
func (d dialect) rows(src Source) iter.Seq2[tableRow, error] {
	return func(yield func(tableRow, error) bool) {
		s := cellScanner{dialect: d, src: src, lines: lineScanner(src)}
		if d.declared {
			s.lines.Scan()
		}
		for {
			row, err := s.row()
			if errors.Is(err, io.EOF) || !yield(row, err) || err != nil {
				return
			}
		}
	}
}

type cellScanner struct {
	dialect
	src   Source
	lines *bufio.Scanner
	// rest is what is unread of the current line, with its ending.
	rest    string
	current tableRow
	size    int
	quoted  bytes.Buffer
}

func (s *cellScanner) row() (tableRow, error) {
	s.current = tableRow{place: rowAt(s.current.number + 1), cells: make([]string, 0, len(s.current.cells))}
	s.size = 0
	if err := s.nextLine(); err != nil {
		return tableRow{}, err
	}
	for {
		cell, err := s.cell()
		if err != nil {
			return tableRow{}, err
		}
		// A spreadsheet may pad rows with thousands of empty cells.
		if len(s.current.cells) < MaxColumns {
			s.current.cells = append(s.current.cells, cell)
		} else if !blank(cell) {
			return tableRow{}, s.src.tooWide()
		}
		if s.rest == "" || s.rest[0] != s.separator {
			return s.current, nil
		}
		if s.rest = s.rest[1:]; s.spaced {
			s.rest = strings.TrimLeft(s.rest, " ")
		}
	}
}

func (s *cellScanner) nextLine() error {
	if !s.lines.Scan() {
		return s.src.scanError(s.lines, s.current.place)
	}
	s.rest = s.lines.Text()
	if s.size += len(s.rest); s.size > MaxRowBytes {
		return s.src.tooLong(s.current.place)
	}
	if s.anyEncoding {
		return nil
	}
	return s.src.checkText(s.rest, s.current.place)
}

func (s *cellScanner) cell() (string, error) {
	end := strings.IndexByte(s.rest, s.separator)
	if end < 0 {
		end = len(strings.TrimRight(s.rest, "\r\n"))
	}
	cell := s.rest[:end]
	if !s.plain && strings.HasPrefix(cell, `"`) && !opensWithQuotation(cell) {
		return s.quotedCell()
	}
	s.current.bareQuote = s.current.bareQuote || strings.Contains(cell, `"`)
	s.rest = s.rest[end:]
	return cell, nil
}

// opensWithQuotation recognises text such as `"Jaws" is a film`, which no quoting can produce.
func opensWithQuotation(cell string) bool {
	if strings.Count(cell, `"`)%2 != 0 {
		return false
	}
	_, after, closed := strings.Cut(strings.ReplaceAll(cell[1:], `""`, ""), `"`)
	return closed && !blank(after)
}

func (s *cellScanner) quotedCell() (string, error) {
	cell := &s.quoted
	cell.Reset()
	s.rest = s.rest[1:]
	for {
		text, after, found := strings.Cut(s.rest, `"`)
		cell.WriteString(text)
		switch {
		case !found:
			s.current.spansLines = true
			if err := s.nextLine(); errors.Is(err, io.EOF) {
				return "", s.badQuote()
			} else if err != nil {
				return "", err
			}
		case strings.HasPrefix(after, `"`):
			cell.WriteByte('"')
			s.rest = after[1:]
		default:
			s.rest = strings.TrimLeft(after, " ")
			if strings.TrimRight(s.rest, "\r\n") != "" && s.rest[0] != s.separator {
				return "", s.badQuote()
			}
			return cell.String(), nil
		}
	}
}

func (s *cellScanner) badQuote() error {
	return invalid(`In %s, cell %d of %s opens with a quote mark that does not close at the cell's end. Close it, and double any quote mark inside it ("").`,
		s.src.Name, len(s.current.cells)+1, s.current.place)
}
