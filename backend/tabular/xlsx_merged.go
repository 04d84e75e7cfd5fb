package tabular

import (
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"iter"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
)

// mergedRun is a cell that is merged with those below it, as when one question stands beside several answers.
type mergedRun struct{ column, lastRow int }

// mergedRuns lists a sheet's runs by their first row. They follow the rows in the sheet's XML, and excelize finds them
// only by holding all of it in memory. It also finds a fault in that XML, which excelize takes for the sheet's end.
func (w workbook) mergedRuns(sheet string) (map[int][]mergedRun, error) {
	part, err := w.archive.Open(w.partOf(sheet))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = part.Close() }()
	runs, decoder := map[int][]mergedRun{}, xml.NewDecoder(part)
	decoder.CharsetReader = w.CharsetReader
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return runs, nil
		} else if err != nil {
			return nil, err
		}
		if tag, ok := token.(xml.StartElement); ok && tag.Name.Local == "mergeCell" {
			for _, attribute := range tag.Attr {
				addRun(runs, attribute.Value)
			}
		}
	}
}

func addRun(runs map[int][]mergedRun, cells string) {
	start, end, _ := strings.Cut(cells, ":")
	column, first, badStart := excelize.CellNameToCoordinates(start)
	_, last, badEnd := excelize.CellNameToCoordinates(end)
	if badStart == nil && badEnd == nil && last > first {
		runs[first] = append(runs[first], mergedRun{column - 1, last})
	}
}

// partOf is the name of a sheet's XML in the archive, or empty if it is not where Excel puts it.
func (w workbook) partOf(sheet string) string {
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		}
	}
	data, err := fs.ReadFile(w.archive, "xl/_rels/workbook.xml.rels")
	if err != nil || xml.Unmarshal(data, &links) != nil {
		return ""
	}
	for _, listed := range w.WorkBook.Sheets.Sheet {
		for _, link := range links.Relationship {
			if listed.Name != sheet || listed.ID != link.ID {
				continue
			}
			if name, absolute := strings.CutPrefix(link.Target, "/"); absolute {
				return name
			}
			return path.Join("xl", link.Target)
		}
	}
	return ""
}

// fillMerged gives each row the merged cells that a reader sees beside it.
func fillMerged(rows iter.Seq2[tableRow, error], runs map[int][]mergedRun) iter.Seq2[tableRow, error] {
	type heldCell struct {
		text    string
		lastRow int
	}
	return func(yield func(tableRow, error) bool) {
		held := map[int]heldCell{}
		for row, err := range rows {
			// A row with nothing of its own only makes the one above it taller.
			hasOwn := row.filled() > 0
			for column, cell := range held {
				if row.number > cell.lastRow {
					delete(held, column)
				} else if hasOwn {
					row.cells = append(row.cells, make([]string, max(0, column+1-len(row.cells)))...)
					row.cells[column] = cell.text
				}
			}
			for _, run := range runs[row.number] {
				if text := row.cell(run.column); text != "" {
					held[run.column] = heldCell{text, run.lastRow}
				}
			}
			if !yield(row, err) {
				return
			}
		}
	}
}
