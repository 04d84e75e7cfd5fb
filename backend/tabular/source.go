// Package tabular turns the files that people have (CSV, TSV, xlsx, JSON and
// JSON Lines) into records, and writes records as CSV. It also reads the answers in
// a spreadsheet that an annotator sends back.
//
// An import takes two passes. Inspect proposes what each column is, works out
// the criteria that do not exist yet, and says what stands in the way. Read
// then streams the records. Every format but the native one is first made a
// table, so a new format needs only to supply rows of cells.
package tabular

import (
	"bufio"
	"cmp"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"assize/backend/domain"
	"assize/backend/foreign"
)

// The limits past which a file is refused.
const (
	MaxRowBytes      = 10 << 20 // one row, or one line of JSON
	MaxColumns       = 1000
	MaxUnpackedBytes = 1 << 30 // all parts of a workbook
	MaxNesting       = 64      // lists and objects inside each other
)

// Source is a file to import. Its content decides its format, whatever its name.
type Source struct {
	Name string
	Data io.ReaderAt
	Size int64
	// Checked, if set, is told now and then how many rows Inspect has read.
	Checked func(rows int)
	// encoding is nil for UTF-8.
	encoding encoding.Encoding
}

func (src Source) bytes() io.Reader { return io.NewSectionReader(src.Data, 0, src.Size) }

// text reads the file from its start, in its encoding unless a byte-order mark says otherwise.
func (src Source) text() *bufio.Reader {
	return bufio.NewReaderSize(transform.NewReader(src.bytes(), unicode.BOMOverride(cmp.Or(src.encoding, encoding.Nop).NewDecoder())), 64<<10)
}

// file is an opened Source.
type file struct {
	Source
	format string
	// table is nil for the native format, which has no columns to plan, and has native instead.
	table  *table
	native objects
	// sheets are a workbook's, or the lists of a JSON document. sheet is empty while the user has to choose one.
	sheets []string
	sheet  string
}

// sniff tells a workbook from text, whose start it returns, and refuses anything else.
func (src Source) sniff() (start string, isWorkbook bool, err error) {
	peeked, _ := src.text().Peek(4096)
	start = string(peeked)
	firstLine, _, _ := strings.Cut(start, "\n")
	switch {
	case strings.HasPrefix(start, "PK\x03\x04"):
		isWorkbook = true
	case strings.HasPrefix(start, "\xd0\xcf\x11\xe0"):
		err = invalid("%s is an old Excel file or has a password. Save it as .xlsx without a password.", src.Name)
	case strings.Contains(firstLine, "\x00"):
		err = invalid("%s is neither a workbook nor UTF-8 text. Save it as .xlsx or as CSV UTF-8, or name its encoding (--encoding utf-16le).", src.Name)
	}
	return start, isWorkbook, err
}

// open finds a file's format. With asTable, JSON that can be read either way is a table.
func open(src Source, how Reading, asTable bool) (f file, err error) {
	if name := domain.NameKey(how.Encoding); name != "" && name != "utf-8" && name != "utf8" {
		if src.encoding, err = htmlindex.Get(name); err != nil {
			return f, invalid("%q is not an encoding that Assize knows. Try windows-1252, windows-1251, macintosh or shift_jis.", how.Encoding)
		}
	}
	f.Source = src
	start, isWorkbook, err := src.sniff()
	switch {
	case err != nil:
	case isWorkbook:
		if f.table, err = openWorkbook(src, how.Sheet); err == nil {
			f.format, f.sheets, f.sheet = "xlsx", f.table.workbook.GetSheetList(), f.table.sheet
		}
	case jsonStart.MatchString(start):
		f.format, err = "jsonl", f.openJSON(how.Sheet, asTable)
	default:
		f.format, f.table, err = openDelimited(src)
	}
	if err == nil && how.Sheet != "" && f.sheet == "" {
		err = invalid("%s is not a workbook, so it has no sheet %q. Leave the sheet out.", src.Name, how.Sheet)
	}
	if err == nil && f.format != "jsonl" && !f.table.export.exact() {
		// Another tool's table is read as its JSON would be.
		if tool := foreign.Recognise(firstOf(f.table.asObjects)); tool.Name != "" {
			cells := f.table
			if f.table, err = objectTable(cells.src, cells.asObjects, tool); err == nil {
				f.table.workbook = cells.workbook
			}
		}
	}
	return f, err
}

func (f file) close() {
	if f.table != nil && f.table.workbook != nil {
		// Only temporary files are left to remove, and the import does not depend on that.
		_ = f.table.workbook.Close()
	}
}

func invalid(format string, args ...any) error { return domain.Errorf(domain.Invalid, format, args...) }

func (src Source) unreadable(err error) error {
	return domain.Errorf(domain.Unavailable, "%s could not be read: %w. Check that it is still there, and try again.", src.Name, err)
}

func (src Source) tooLong(at place) error {
	return invalid("In %s, %s is larger than %d MB, the most that one item can be. Shorten it or leave it out.", src.Name, at, MaxRowBytes>>20)
}

func (src Source) tooWide() error {
	return invalid("%s has more than %d columns. Remove those that you do not need.", src.Name, MaxColumns)
}

// checkText refuses another encoding, whose accents would otherwise be lost without a word.
func (src Source) checkText(text string, at place) error {
	if utf8.ValidString(text) {
		return nil
	}
	return invalid("%s is not UTF-8 text: %s has a character in another encoding. Say which; Excel's plain CSV in Western Europe and the Americas is Windows-1252 (--encoding windows-1252).", src.Name, at)
}
