package tabular_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"assize/backend/tabular"
)

func addSheet(t *testing.T, book *excelize.File, name string, rows ...[]any) {
	_, err := book.NewSheet(name)
	require.NoError(t, err)
	for i, row := range rows {
		require.NoError(t, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
	}
}

func saved(t *testing.T, book *excelize.File) string {
	data, err := book.WriteToBuffer()
	require.NoError(t, err)
	return data.String()
}

func TestAWorkbooksCellsAreReadAsItShowsThem(t *testing.T) {
	book := excelize.NewFile()
	addSheet(t, book, "Data", []any{"Spring review"}, nil,
		[]any{nil, "id", "answer", "day", "correct", "rating"},
		[]any{nil, 1234567890123, 0.1 + 0.2, time.Date(2026, 2, 3, 0, 0, 0, 0, time.UTC), true, 4.0, "unheaded"})
	shortDate, err := book.NewStyle(&excelize.Style{NumFmt: 14})
	require.NoError(t, err)
	require.NoError(t, book.SetCellStyle("Data", "D4", "D4", shortDate))

	rows := importBy(t, source(saved(t, book)), tabular.Plan{})
	assert.Equal(t, []string{`{"id":"1234567890123","output":"0.3","metadata":{"day":"2026-02-03","column 7":"unheaded"},` +
		`"labels":[{"criterion":"correct","annotator":"imported","value":true},{"criterion":"rating","annotator":"imported","value":4}]}`}, asLines(rows))
	assert.Equal(t, "row 4", rows[0].Place)
}

func TestAMergedCellBelongsToEachOfItsRows(t *testing.T) {
	book := excelize.NewFile()
	addSheet(t, book, "Data", []any{"answer", "question"}, []any{"a", "q"}, []any{"b"}, nil, []any{"c"})
	require.NoError(t, book.MergeCell("Data", "B2", "B4"))
	assert.Equal(t, []string{
		`{"inputs":{"question":"q"},"output":"a"}`, `{"inputs":{"question":"q"},"output":"b"}`, `{"inputs":{"question":""},"output":"c"}`,
	}, imported(t, saved(t, book)))
}

func TestTheFirstVisibleSheetWithAnOutputIsReadUnlessAnotherIsChosen(t *testing.T) {
	book := excelize.NewFile()
	addSheet(t, book, "Read me", []any{"How to label"}, []any{"Take your time"})
	for _, name := range []string{"Hidden", "May", "June"} {
		addSheet(t, book, name, []any{"output"}, []any{name})
	}
	require.NoError(t, book.SetSheetVisible("Hidden", false))
	text := saved(t, book)

	preview := inspect(t, text)
	assert.Equal(t, "May", preview.Sheet)
	assert.Equal(t, []string{"Sheet1", "Read me", "Hidden", "May", "June"}, preview.Sheets)
	assert.Equal(t, []string{`{"output":"June"}`}, asLines(importBy(t, source(text), tabular.Plan{Sheet: "june"})))
	_, err := tabular.Inspect(source(text), nil, tabular.Plan{Sheet: "July"})
	assert.ErrorContains(t, err, `no sheet "July". Its sheets are "Sheet1", "Read me"`)
}

func TestAWorkbookThatIsDamagedOrTooLargeIsRefused(t *testing.T) {
	archive := func(size uint64) string {
		var out strings.Builder
		w := zip.NewWriter(&out)
		_, err := w.CreateRaw(&zip.FileHeader{Name: "part.xml", UncompressedSize64: size})
		require.NoError(t, err)
		require.NoError(t, w.Close())
		return out.String()
	}
	assert.Contains(t, refusal(t, archive(tabular.MaxUnpackedBytes+1)), "unpacks to more than 1 GB")
	assert.Contains(t, refusal(t, archive(0)), "not an Excel workbook")
	assert.Contains(t, refusal(t, saved(t, excelize.NewFile())[:999]), "damaged")
}

// retyped is a workbook with other text in its XML.
func retyped(t *testing.T, book *excelize.File, from, to string) string {
	text := saved(t, book)
	parts, err := zip.NewReader(strings.NewReader(text), int64(len(text)))
	require.NoError(t, err)
	var out strings.Builder
	w := zip.NewWriter(&out)
	for _, part := range parts.File {
		data, unread := fs.ReadFile(parts, part.Name)
		copied, unmade := w.Create(part.Name)
		require.NoError(t, errors.Join(unread, unmade))
		_, err = io.WriteString(copied, strings.ReplaceAll(string(data), from, to))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return out.String()
}

func TestAFaultInAWorkbooksXMLLosesNoRowSilently(t *testing.T) {
	book := excelize.NewFile()
	addSheet(t, book, "Data", []any{"output"}, []any{"first"}, []any{424242}, []any{"shared"}, []any{"last"})
	addSheet(t, book, "Notes", []any{"output"}, []any{"another sheet"})
	for _, cell := range []string{"424242", "shared<"} {
		assert.Contains(t, refusal(t, retyped(t, book, ">"+cell, ">\x1b"+cell)), "damaged", cell)
	}
	assert.Regexp(t, `"one(\\r)?\\ntwo"`, imported(t, retyped(t, book, `><v>424242`, ` t="str"><v>one_x000D_`+"\ntwo"))[1])
}

func TestAnEmojiThatIsEscapedInAWorkbookIsKept(t *testing.T) {
	book := excelize.NewFile()
	addSheet(t, book, "Data", []any{"output"}, []any{"Thanks FACE!"}, []any{424242})

	assert.Equal(t, `{"output":"Thanks 😀👍!"}`, imported(t, retyped(t, book, "FACE", "_xD83D__xDE00__xd83d__xdc4d_"))[0])
	assert.Equal(t, `{"output":"𠮷"}`, imported(t, retyped(t, book, `><v>424242</v>`, ` t="inlineStr"><is><t>_xD842__xDFB7_</t></is>`))[1])
}
