package workbook

import (
	"cmp"
	"fmt"

	"github.com/xuri/excelize/v2"
)

// itemLines keeps several items on the screen at once, however long their texts.
const itemLines = 8

// sheetItems is how many items fit on a sheet below its header.
var sheetItems = excelize.TotalRows - 1

// items streams every item, onto as many sheets as that takes, and offers each to the shortlist on the way.
func (b *book) items(r Report, columns []column, worst *shortlist) error {
	l := layout{headerRow: 1, frozenColumns: 1, maxLines: itemLines, unprinted: len(itemReviewColumns(r))}
	s, cells, written := b.table(itemsSheet, l, columns, func(*sheet) {}), make([]cell, len(columns)), 0
	if r.Items != nil {
		for row, err := range r.Items {
			if err != nil || b.err != nil {
				return cmp.Or(err, b.err)
			}
			if s.rows > sheetItems {
				s.finishTable(columns)
				name := fmt.Sprint(itemsSheet, " ", written/sheetItems+1)
				b.addSheet(name)
				s = b.table(name, l, columns, func(*sheet) {})
			}
			for i, c := range columns {
				cells[i] = c.cell(&row)
			}
			s.row(cells...)
			written++
			worst.offer(&row, written)
		}
	}
	s.finishTable(columns)
	return nil
}
