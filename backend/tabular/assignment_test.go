package tabular_test

import (
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"assize/backend/domain"
	"assize/backend/tabular"
)

func assigned(t *testing.T) []domain.Criterion {
	return []domain.Criterion{
		criterion(t, domain.CriterionEntry{Name: "correct", Type: domain.YesNo}),
		criterion(t, domain.CriterionEntry{Name: "tone", Type: domain.Scale, Levels: []string{"awful", "poor", "fair", "good", "great"}}),
		criterion(t, domain.CriterionEntry{Name: "faults", Type: domain.MultiSelect, Options: []string{"rude", "vague", "long, dull"}}),
	}
}

const assignedHeader = "Output,correct,tone,faults,Note,Question unclear,Assize key\n"

func returned(t *testing.T, text string) ([]tabular.Returned, []tabular.CellProblem) {
	rows, problems, err := tabular.ReadAssignment(source(text), assigned(t))
	require.NoError(t, err)
	return rows, problems
}

func values(all ...domain.Value) []domain.Value { return all }

func TestRetypedAnswersAreUnderstood(t *testing.T) {
	for cells, want := range map[string][]domain.Value{
		`YES ,4.0,"rude, vague"`:          {domain.Yes, "4", `["rude","vague"]`},
		`y,4 - good,Vague; RUDE`:          {domain.Yes, "4", `["rude","vague"]`},
		`n,Good,rude / vague`:             {domain.No, "4", `["rude","vague"]`},
		`FALSE,"1,0",None`:                {domain.No, "1", `[]`},
		`, ,"long, dull and rude"`:        {domain.None, domain.None, `["long, dull","rude"]`},
		`no,5,"[""vague"", ""rude""]"`:    {domain.No, "5", `["rude","vague"]`},
		"no,5,\"rude\r\nlong, dull\r\n\"": {domain.No, "5", `["long, dull","rude"]`},
	} {
		rows, problems := returned(t, assignedHeader+"text,"+cells+",,,k1\n")
		assert.Empty(t, problems, cells)
		assert.Equal(t, want, rows[0].Values, cells)
	}
}

func TestAnAssignmentSurvivesBeingRearranged(t *testing.T) {
	const long = "a, b, c\n| question | answer |\n\"quoted\";\tmore\n"
	for _, separator := range ",;\t" {
		var out strings.Builder
		w := csv.NewWriter(&out)
		w.Comma = separator
		require.NoError(t, w.WriteAll([][]string{
			{"Ana's answers, second try"}, {""},
			{"mine", " ASSIZE  KEY", "Faults ", "question unclear", "Output", "TONE", "note", "Correct", "Golden Response"},
			{"x", " K2 ", "", "y", strings.Repeat(long, 200), "2", "hard\nto say", "", "Better."},
			{"", "", "", "", "", "", "", "", ""},
			{"", "k1", "", "", long, "", "", "", ""},
			{"Total", "", "", "", "", "2", "", "", ""},
		}))
		rows, problems := returned(t, out.String())

		assert.Empty(t, problems)
		assert.Equal(t, []tabular.Returned{
			{Key: "k2", Place: "row 4", Values: values("", "2", ""), Note: "hard\nto say", Golden: "Better.", Unclear: true},
			{Key: "k1", Place: "row 6", Values: values("", "", "")},
		}, rows)
		assert.Equal(t, "k2", tabular.AssignmentKey(source(out.String())))
	}
}

func TestEachBadCellIsReportedAndTheRestIsRead(t *testing.T) {
	rows, problems := returned(t, assignedHeader+"a,maybe,4,,,,k1\nb,yes,7,rudeness,,,k2\nc,yes,,,,,\nd,,,,,,\n")

	assert.Equal(t, []tabular.CellProblem{
		{Cell: "B2", Message: `In column "correct", "maybe" is neither yes nor no. Choose Yes or No.`},
		{Cell: "C3", Message: `In column "tone", "7" is not a level of the scale from 1 to 5. Choose a whole number from 1 (worst) to 5 (best).`},
		{Cell: "D3", Message: `In column "faults", "rudeness" is not one of the criterion's tags. Choose a tag, type several with commas between them, or choose "none". The tags are "rude", "vague", "long, dull".`},
		{Cell: "G4", Message: `Column "Assize key" is empty, so this row's answers belong to no item. Copy its key from the workbook that was sent out.`},
	}, problems)
	require.Len(t, rows, 2)
	assert.Equal(t, values("", "4", ""), rows[0].Values)
	assert.Equal(t, values(domain.Yes, "", ""), rows[1].Values)
}

func TestAnOldEncodingSpoilsOnlyTheAnswersThatItTouches(t *testing.T) {
	text := "F\xfcr Ana\n" + assignedHeader + "K\xf6ln,yes,4,,sch\xf6n,,k1\n"
	rows, problems := returned(t, text)

	assert.Equal(t, "k1", tabular.AssignmentKey(source(text)))
	assert.Equal(t, []tabular.Returned{{Key: "k1", Place: "row 3", Values: values(domain.Yes, "4", "")}}, rows)
	assert.Equal(t, []tabular.CellProblem{
		{Cell: "E3", Message: `In column "Note", "sch?n" is not UTF-8 text. Save the workbook again, as .xlsx or as CSV UTF-8.`},
	}, problems)
}

func TestAMissingAnswerColumnIsReportedOnTheHeaderRow(t *testing.T) {
	rows, problems := returned(t, "Title\ncorrect,faults,Assize key\nyes,none,k1\n")

	require.Len(t, problems, 1)
	assert.Equal(t, "A2", problems[0].Cell)
	assert.Contains(t, problems[0].Message, `no column "tone"`)
	assert.Equal(t, values(domain.Yes, "", "[]"), rows[0].Values)
}

func TestRowsWithOneKeyAreJoinedExceptWhereTheyDiffer(t *testing.T) {
	rows, problems := returned(t, assignedHeader+"a,yes,4,,,,k1\n"+assignedHeader+"a,Y,2,rude,,,K1\n")

	assert.Equal(t, []tabular.Returned{{Key: "k1", Place: "row 2", Values: values(domain.Yes, "", `["rude"]`)}}, rows)
	require.Len(t, problems, 1)
	assert.Equal(t, "C4", problems[0].Cell)
	assert.Contains(t, problems[0].Message, `"2" differs from "4" in C2`)
}

func TestAnswersAreFoundOnAnySheetAndInHiddenRows(t *testing.T) {
	header := []any{"correct", "tone", "faults", "Assize key"}
	book := excelize.NewFile()
	addSheet(t, book, "To check", []any{"Assize key"}, []any{"k2"})
	addSheet(t, book, "Mine", header, []any{true, 4.0, nil, "k1"}, []any{nil, nil, nil, "k2"})
	require.NoError(t, book.SetRowVisible("Mine", 2, false))

	rows, problems := returned(t, saved(t, book))
	assert.Empty(t, problems)
	assert.Equal(t, tabular.Returned{Key: "k1", Place: "row 2", Values: values(domain.Yes, "4", "")}, rows[0])

	addSheet(t, book, "Copy", header, []any{"no", "x", nil, "k2"})
	rows, problems = returned(t, saved(t, book))
	assert.Equal(t, values(domain.No, "", ""), rows[1].Values)
	require.Len(t, problems, 1)
	assert.Equal(t, "Copy!B2", problems[0].Cell)
}

func TestAnyOtherFileHasNoKeyAndIsRefusedWithItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                     `no column "Assize key"`,
		"output,correct\na,yes\n":              `no column "Assize key"`,
		`{"output": "Assize key"}`:             `no column "Assize key"`,
		saved(t, excelize.NewFile()):           `no column "Assize key"`,
		tabular.InstructionsTitle + ",\nFor,A": "go to its Items sheet",
		"PK\x03\x04 broken":                    "damaged",
		"\xd0\xcf\x11\xe0":                     "old Excel file",
		"r\xe9ponse\n":                         "not UTF-8",
	} {
		_, _, err := tabular.ReadAssignment(source(text), assigned(t))
		assert.ErrorContains(t, err, cause)
		assert.Equal(t, domain.Invalid, domain.KindOf(err))
		assert.Empty(t, tabular.AssignmentKey(source(text)))
	}
}

// meteredReader counts the bytes that are read.
type meteredReader struct {
	io.ReaderAt
	read int
}

func (m *meteredReader) ReadAt(p []byte, at int64) (int, error) {
	m.read += len(p)
	return m.ReaderAt.ReadAt(p, at)
}

func largeWorkbook(t *testing.T, keyHeader string) string {
	book, random := excelize.NewFile(), rand.NewChaCha8([32]byte{})
	stream, err := book.NewStreamWriter("Sheet1")
	require.NoError(t, err)
	require.NoError(t, stream.SetRow("A1", []any{"output", keyHeader}))
	noise := make([]byte, 4000)
	for i := range 500 {
		_, _ = random.Read(noise)
		require.NoError(t, stream.SetRow(fmt.Sprint("A", i+2), []any{fmt.Sprintf("%x", noise), fmt.Sprint("k", i)}))
	}
	require.NoError(t, stream.Flush())
	return saved(t, book)
}

func TestOnlyTheStartOfALargeOrdinaryFileIsSearchedForAKey(t *testing.T) {
	for _, text := range []string{largeWorkbook(t, "id"), "id\toutput\n" + strings.Repeat("1\tsome text\n", 1<<20)} {
		src := source(text)
		meter := &meteredReader{ReaderAt: src.Data}
		src.Data = meter

		assert.Empty(t, tabular.AssignmentKey(src))
		assert.Less(t, meter.read, len(text)/4)
	}
	assert.Equal(t, "k0", tabular.AssignmentKey(source(largeWorkbook(t, "ASSIZE Key"))))
}
