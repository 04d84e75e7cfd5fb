package workbook

import (
	"cmp"
	"fmt"
	"math"

	"github.com/xuri/excelize/v2"
)

const (
	lineSpacing = 1.3
	rowPadding  = 5
	// tallestRow is the most lines of body text that Excel lets a row show.
	tallestRow = 28
	// pageWidth is how many units of column width stay readable on a landscape page.
	pageWidth = 280
)

// cell is a value, which is nil, a string or a number, over one or more columns.
type cell struct {
	value any
	style style
	span  int
	// maxLines, if set, replaces the sheet's.
	maxLines int
}

func (s style) cell(value any) cell { return cell{value: value, style: s, span: 1} }

func (s style) across(span int, value any) cell { return cell{value: value, style: s, span: span} }

// layout is what must be known about a sheet before its first row.
type layout struct {
	widths []float64
	// headerRow makes the sheet a table with a frozen, filtered header in that row.
	// Without one the sheet is a document, and prints upright.
	headerRow     int
	frozenColumns int
	// unprinted is how many of a table's last columns are left off the page.
	unprinted int
	// maxLines limits a row's height. The cell still holds all of its text.
	maxLines int
}

// sheet streams rows from top to bottom.
type sheet struct {
	*book
	layout
	name   string
	stream *excelize.StreamWriter
	rows   int
	// height is that of the rows so far, in points, and pageTop how much of it is on earlier pages.
	height, pageTop float64
	values          []any
}

func (b *book) newSheet(name string, l layout) *sheet {
	s := &sheet{book: b, layout: l, name: name}
	if s.maxLines == 0 {
		s.maxLines = tallestRow
	}
	// The stream writer ignores whatever of this is set after it has started.
	b.check(b.file.SetSheetProps(name, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	b.check(b.file.SetSheetView(name, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	s.setUpPrinting()
	stream, err := b.file.NewStreamWriter(name)
	if b.check(err); b.err != nil {
		return s
	}
	s.stream = stream
	// Excel wants columns in rising order, and the stream writer puts the latest first.
	// Each call is slow on a wide sheet, so equal neighbours share one.
	for first, last := len(l.widths), len(l.widths); first > 0; first-- {
		if first == 1 || l.widths[first-2] != l.widths[first-1] {
			b.check(stream.SetColWidth(first, last, l.widths[first-1]))
			last = first - 1
		}
	}
	if l.headerRow > 0 {
		pane := "bottomLeft"
		if l.frozenColumns > 0 {
			pane = "bottomRight"
		}
		b.check(stream.SetPanes(&excelize.Panes{
			Freeze: true, XSplit: l.frozenColumns, YSplit: l.headerRow, ActivePane: pane, TopLeftCell: cellName(l.frozenColumns+1, l.headerRow+1),
		}))
	}
	return s
}

func (s *sheet) setUpPrinting() {
	const a4, margin = 9, 0.5
	orientation, pagesWide := "portrait", 1
	if s.headerRow > 0 {
		orientation = "landscape"
		titles := fmt.Sprintf("'%s'!$%d:$%[2]d", s.name, s.headerRow)
		if s.frozenColumns > 0 {
			// Only a table that repeats its first columns can be followed across pages.
			pagesWide = int(math.Ceil(s.width(0, len(s.widths)-s.unprinted) / pageWidth))
			titles = fmt.Sprintf("'%s'!$A:$%c,%s", s.name, 'A'+s.frozenColumns-1, titles)
		}
		s.check(s.file.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: titles, Scope: s.name}))
	}
	s.check(s.file.SetPageLayout(s.name, &excelize.PageLayoutOptions{
		Size: new(a4), Orientation: &orientation, FitToHeight: new(0), FitToWidth: &pagesWide, PageOrder: new("overThenDown"),
	}))
	s.check(s.file.SetPageMargins(s.name, &excelize.PageLayoutMarginsOptions{
		Left: new(margin), Right: new(margin), Top: new(margin), Bottom: new(0.7), Footer: new(0.3), Horizontally: new(s.headerRow == 0),
	}))
	s.check(s.file.SetHeaderFooter(s.name, &excelize.HeaderFooterOptions{OddFooter: `&L&"Calibri"&8&A&R&"Calibri"&8Page &P of &N`}))
}

func (s *sheet) width(first, span int) (total float64) {
	for _, width := range s.widths[first : first+span] {
		total += width
	}
	return total
}

// row writes cells from the left, as tall as the longest needs.
func (s *sheet) row(cells ...cell) { s.write(cells, false) }

func (s *sheet) write(cells []cell, hidden bool) {
	if s.err != nil {
		return
	}
	s.rows++
	s.values = s.values[:0]
	height := bodySize * lineSpacing
	for _, c := range cells {
		// A table's long texts are clipped, and must show their start.
		c.style.top = c.style.top || s.headerRow > 0 && s.rows > s.headerRow
		first, id := len(s.values), s.styleID(c.style)
		if text, ok := c.value.(string); ok && text == "" {
			c.value = nil
		} else if ok {
			text = cellText(text)
			lines := linesOf(text, s.width(first, c.span), c.style, cmp.Or(c.maxLines, s.maxLines))
			c.value, height = literal(text), max(height, float64(lines)*c.style.fontSize()*lineSpacing)
		}
		s.values = append(s.values, excelize.Cell{StyleID: id, Value: c.value})
		for range c.span - 1 {
			s.values = append(s.values, excelize.Cell{StyleID: id})
		}
		if c.span > 1 {
			s.check(s.stream.MergeCell(cellName(first+1, s.rows), cellName(first+c.span, s.rows)))
		}
	}
	height = min(math.Ceil(height+rowPadding), excelize.MaxRowHeight)
	s.height += height
	s.check(s.stream.SetRow(cellName(1, s.rows), s.values, excelize.RowOpts{Height: height, Hidden: hidden}))
}

// line writes a text across the whole sheet, unless it is empty.
func (s *sheet) line(look style, text string) {
	if text != "" {
		s.row(look.across(len(s.widths), text))
	}
}

// gap leaves an empty row.
func (s *sheet) gap() { s.row() }

// pageHeight is about how many points of a document fit on a page, once its width is fitted.
func (s *sheet) pageHeight() float64 {
	const pointsPerUnit, upright = 5.6, 1.42
	return max(523, s.width(0, len(s.widths))*pointsPerUnit) * upright
}

// keep starts a new page unless so many more plain rows fit on this one, or would not fit on any.
func (s *sheet) keep(rows int) {
	const plainRow = 20
	page := s.pageHeight()
	used, needed := math.Mod(s.height-s.pageTop, page), float64(rows*plainRow)
	if used+needed > page && needed < page/2 && s.err == nil {
		s.check(s.stream.InsertPageBreak(cellName(1, s.rows+1)))
		s.pageTop = s.height
	}
}

// section starts a part of a document.
func (s *sheet) section(name string) {
	s.gap()
	s.line(heading, name)
}

// fact writes a name and its text, unless that is empty. A text too tall for one
// row goes on in the next, at a line break.
func (s *sheet) fact(name string, look style, text string) {
	if text == "" {
		return
	}
	span, label := len(s.widths)-1, muted
	label.top, look.top = true, true
	for _, piece := range pieces(text, s.width(1, span), look) {
		s.row(label.cell(name), look.across(span, piece))
		name = ""
	}
}

func (s *sheet) finish() {
	if s.err != nil {
		return
	}
	if s.headerRow > 0 {
		s.check(s.file.AutoFilter(s.name, cellName(1, s.headerRow)+":"+cellName(len(s.widths), s.rows), nil))
	}
	if s.unprinted > 0 {
		last, _ := excelize.CoordinatesToCellName(len(s.widths)-s.unprinted, s.rows, true)
		s.check(s.file.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Area", RefersTo: fmt.Sprintf("'%s'!$A$1:%s", s.name, last), Scope: s.name}))
	}
	s.check(s.stream.Flush())
}

// cellName cannot fail, since Write has checked the sheets' limits.
func cellName(column, row int) string {
	name, _ := excelize.CoordinatesToCellName(column, row)
	return name
}
