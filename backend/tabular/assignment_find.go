package tabular

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"iter"
	"path"
	"slices"
	"strings"

	"assize/backend/domain"
)

const (
	// smallWorkbook is the size up to which opening a workbook costs too little to avoid.
	smallWorkbook = 256 << 10
	// How much of a larger one's parts is searched for the key's header. Shared
	// texts get more, since those of an added sheet can come first.
	sheetSearch  = 512 << 10
	sharedSearch = 8 << 20
)

// keyedSheet is a sheet, or a text file, that has a key column.
type keyedSheet struct {
	// name is set only where a workbook has several such sheets to tell apart.
	name   string
	all    iter.Seq2[tableRow, error]
	header tableRow
	keyAt  int
}

// AssignmentKey is the first row's key if the file is a returned assignment, and
// empty if it is any other file, readable or not. It reads only the start of a large one.
func AssignmentKey(src Source) string {
	if key, _ := firstKey(src); !strings.HasPrefix(key, reviewKeyPrefix) {
		return key
	}
	return ""
}

func firstKey(src Source) (string, error) {
	if src.Size > smallWorkbook {
		if archive, err := zip.NewReader(src.Data, src.Size); err == nil && !slices.ContainsFunc(archive.File, mentionsKey) {
			return "", nil
		}
	}
	sheets, done, err := keyedSheets(src)
	if err != nil {
		return "", err
	}
	defer done()
	for _, s := range sheets {
		for row, err := range s.body {
			if key := s.key(row); err == nil && key != "" {
				return key, nil
			}
		}
	}
	return "", nil
}

// mentionsKey looks at the start of a workbook's part. excelize would unpack all of them whole.
func mentionsKey(part *zip.File) bool {
	limit := int64(sheetSearch)
	if strings.EqualFold(path.Base(part.Name), "sharedStrings.xml") {
		limit = sharedSearch
	} else if path.Base(path.Dir(part.Name)) != "worksheets" {
		return false
	}
	xml, err := part.Open()
	if err != nil {
		return false
	}
	defer func() { _ = xml.Close() }()
	start, _ := io.ReadAll(io.LimitReader(xml, limit))
	first, _, _ := strings.Cut(domain.NameKey(KeyHeader), " ")
	for rest, found := bytes.ToLower(start), true; found; {
		_, rest, found = bytes.Cut(rest, []byte(first))
		if strings.HasPrefix(headerKey(first+string(rest[:min(len(rest), 20)])), headerKey(KeyHeader)) {
			return true
		}
	}
	return false
}

// keyedSheets finds at least one, or says why not. They can be read until done is called.
func keyedSheets(src Source) (sheets []keyedSheet, done func(), err error) {
	start, isWorkbook, err := src.sniff()
	if err != nil {
		return nil, nil, err
	}
	if !isWorkbook {
		s, err := keyedText(src, start)
		return []keyedSheet{s}, func() {}, err
	}
	book, err := unpackWorkbook(src)
	if err != nil {
		return nil, nil, err
	}
	// Only temporary files are left to remove.
	done = func() { _ = book.Close() }
	if sheets, err = book.keyedSheets(src); err != nil {
		done()
	}
	return sheets, done, err
}

// keyedSheets takes every sheet with keys, since the answers may be in a copy of the first.
func (w workbook) keyedSheets(src Source) (sheets []keyedSheet, err error) {
	for _, name := range w.GetSheetList() {
		// A fault in a sheet that someone added is no reason to refuse their answers.
		s, err := findKeys(sheetRows(src, w, name))
		if errors.Is(err, errKeyless) {
			return nil, err
		} else if s.all == nil {
			continue
		}
		merged, err := w.mergedRuns(name)
		if err != nil {
			return nil, damagedWorkbook(src)
		}
		s.name, s.all = name, fillMerged(s.all, merged)
		sheets = append(sheets, s)
	}
	if len(sheets) == 0 {
		return nil, noKeys(src)
	}
	return sheets, nil
}

// keyedText lets the key's header settle the separator, which long cells could otherwise outvote.
func keyedText(src Source, start string) (keyedSheet, error) {
	dialects := []dialect{findSeparator(src)}
	for _, separator := range separators {
		dialects = append(dialects, dialect{separator: separator})
	}
	for _, d := range dialects {
		// Spreadsheets save CSV in an old encoding unless told, which mostly touches only the items' texts.
		d.anyEncoding = true
		s, _ := findKeys(d.rows(src))
		if s.all == nil {
			continue
		}
		d.plain = d.separator == '\t' && quotesAreText(src, d)
		s.all = d.rows(src)
		return s, nil
	}
	if strings.HasPrefix(strings.TrimLeft(start, `"`), InstructionsTitle) {
		return keyedSheet{}, invalid("%s holds the Instructions sheet and no answers, since a CSV file keeps only the sheet that is showing. "+
			"Save the workbook as .xlsx, or go to its Items sheet and save that as CSV UTF-8.", src.Name)
	}
	if _, err := findKeys(dialects[0].rows(src)); err != nil {
		return keyedSheet{}, err
	}
	return keyedSheet{}, noKeys(src)
}

// findKeys looks for the header among the first rows. Without one, the sheet has no rows.
func findKeys(all iter.Seq2[tableRow, error]) (keyedSheet, error) {
	first, err := firstRows(all, headerSearch)
	for _, row := range first {
		if at := row.headed(KeyHeader); at != nil {
			return keyedSheet{all: all, header: row, keyAt: at[0]}, nil
		} else if isForReview(row) {
			return keyedSheet{}, errKeyless
		}
	}
	return keyedSheet{}, err
}

func noKeys(src Source) error {
	return invalid("%s has no column %q, which says whose answers these are and to which items. "+
		"Use the workbook that Assize exported for the annotator, with that column and its header kept.", src.Name, KeyHeader)
}

// body streams the rows below the header, without any repeat of it.
func (s keyedSheet) body(yield func(tableRow, error) bool) {
	for row, err := range s.all {
		if err == nil && (row.number <= s.header.number || headerKey(row.cell(s.keyAt)) == headerKey(KeyHeader)) {
			continue
		}
		if !yield(row, err) || err != nil {
			return
		}
	}
}

func (s keyedSheet) key(row tableRow) string { return domain.NameKey(tidy(row.cell(s.keyAt))) }
