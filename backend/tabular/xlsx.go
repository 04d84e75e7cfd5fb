package tabular

import (
	"archive/zip"
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Cells are read as Excel shows them, but for its default dates, which depend on the computer's region.
var workbookOptions = excelize.Options{
	UnzipSizeLimit:    MaxUnpackedBytes,
	UnzipXMLSizeLimit: 128 << 20,
	ShortDatePattern:  "yyyy-mm-dd",
}

// workbook is an xlsx file, both as excelize reads it and as its parts.
type workbook struct {
	*excelize.File
	archive *zip.Reader
}

func unpackWorkbook(src Source) (book workbook, err error) {
	if book.archive, err = zip.NewReader(src.Data, src.Size); err != nil {
		return book, damagedWorkbook(src)
	}
	if err := checkUnpackedSize(src, book.archive); err != nil {
		return book, err
	}
	if book.File, err = excelize.OpenReader(src.bytes(), workbookOptions); err != nil {
		return book, damagedWorkbook(src)
	}
	book.joinEscapedPairs()
	return book, nil
}

func openWorkbook(src Source, sheet string) (*table, error) {
	book, err := unpackWorkbook(src)
	if err != nil {
		return nil, err
	}
	t, err := chooseSheet(src, book, sheet)
	if err != nil {
		_ = book.Close()
		return nil, err
	}
	t.workbook = book.File
	return t, nil
}

// checkUnpackedSize goes by the archive's own list, so nothing is unpacked to
// refuse it. archive/zip holds each part to the size that is listed.
func checkUnpackedSize(src Source, archive *zip.Reader) error {
	room := uint64(MaxUnpackedBytes)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return invalid("%s unpacks to more than %d GB. Save the sheet as CSV UTF-8, which can be of any size.", src.Name, MaxUnpackedBytes>>30)
		}
		room -= part.UncompressedSize64
	}
	return nil
}

var errDamaged = errors.New("is not an Excel workbook, or it is damaged")

func damagedWorkbook(src Source) error {
	return invalid("%s %w. Save it again as .xlsx or as CSV UTF-8.", src.Name, errDamaged)
}

// chooseSheet takes the sheet that is asked for, or else the first visible one
// that has an output column, or else the first with any rows.
func chooseSheet(src Source, book workbook, wanted string) (*table, error) {
	sheets := book.GetSheetList()
	if wanted != "" {
		at := slices.IndexFunc(sheets, func(name string) bool { return strings.EqualFold(tidy(name), tidy(wanted)) })
		if at < 0 {
			return nil, invalid("%s has no sheet %q. Its sheets are %s.", src.Name, wanted, quoted(sheets))
		}
		return sheetTable(src, book, sheets[at])
	}
	var first *table
	var fault error
	for _, sheet := range sheets {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		t, err := sheetTable(src, book, sheet)
		if errors.Is(err, errDamaged) {
			return nil, err
		}
		if err == nil && len(t.head) > 0 && slices.ContainsFunc(t.propose(nil, t.unplanned(), false, false), func(c Column) bool { return c.Role == RoleOutput || c.Role == RoleUndecided }) {
			return t, nil
		}
		first, fault = cmp.Or(first, t), cmp.Or(fault, err)
	}
	if first == nil {
		return nil, cmp.Or(fault, damagedWorkbook(src))
	}
	return first, nil
}

func sheetTable(src Source, book workbook, sheet string) (*table, error) {
	src.Name = "Sheet \"" + sheet + "\" of " + src.Name
	merged, err := book.mergedRuns(sheet)
	if err != nil {
		return nil, damagedWorkbook(src)
	}
	t, err := newTable(src, fillMerged(sheetRows(src, book, sheet), merged), false)
	if err != nil {
		return nil, err
	}
	t.sheet = sheet
	return t, nil
}

func sheetRows(src Source, book workbook, sheet string) iter.Seq2[tableRow, error] {
	return func(yield func(tableRow, error) bool) {
		rows, err := book.Rows(sheet)
		if err != nil {
			yield(tableRow{}, damagedWorkbook(src))
			return
		}
		defer func() { _ = rows.Close() }()
		for number := 1; rows.Next(); number++ {
			row, err := sheetRow(src, rows, number)
			if !yield(row, err) || err != nil {
				return
			}
		}
		if rows.Error() != nil {
			yield(tableRow{}, damagedWorkbook(src))
		}
	}
}

func sheetRow(src Source, rows *excelize.Rows, number int) (tableRow, error) {
	cells, err := rows.Columns()
	row, size := tableRow{place: rowAt(number), cells: cells}, 0
	for i, cell := range cells {
		// excelize leaves this escape in a formula's result.
		cells[i] = strings.ReplaceAll(cell, "_x000D_\n", "\r\n")
		size += len(cell)
	}
	switch {
	case err != nil:
		return row, damagedWorkbook(src)
	case len(cells) > MaxColumns:
		return row, src.tooWide()
	case size > MaxRowBytes:
		return row, src.tooLong(row.place)
	}
	return row, nil
}
