package workbook

// itemLines keeps several items on the screen at once, however long their texts.
const itemLines = 8

// items streams every item, and offers each to the shortlist on the way.
func (b *book) items(r Report, columns []column, worst *shortlist) error {
	l := layout{headerRow: 1, frozenColumns: 1, maxLines: itemLines}
	cells := make([]cell, len(columns))
	for i, c := range columns {
		l.widths, cells[i] = append(l.widths, c.width), header.cell(c.name)
	}
	s := b.newSheet(itemsSheet, l)
	s.row(cells...)
	if r.Items != nil {
		for row, err := range r.Items {
			switch {
			case err != nil:
				return err
			case b.err != nil:
				return b.err
			case s.rows > MaxItems:
				return errTooManyItems()
			}
			for i, c := range columns {
				cells[i] = c.cell(&row)
			}
			s.row(cells...)
			worst.offer(&row, s.rows)
		}
	}
	s.finish()
	return nil
}
