package workbook

import (
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"assize/backend/domain"
)

// withOutputs writes each text as an item's output, which is column C of Items.
func withOutputs(t *testing.T, texts ...string) *excelize.File {
	var rows []Row
	for i, text := range texts {
		rows = append(rows, judged(i, domain.Yes, domain.Yes))
		rows[i].Output = &text
	}
	return written(t, reportOf(rubric(t, domain.YesNo), rows...))
}

func TestUsersTextStaysText(t *testing.T) {
	texts := []string{"=1+1", "+44 20", "-3", "@me", "007", "1e5", "TRUE", "_x0041_", "_x005F_", "<b>&amp;</b>", " edges\t", "a\r\nb", "日本語 🙂"}
	file := withOutputs(t, texts...)

	for i, row := range rowsOf(t, file, itemsSheet)[1:] {
		assert.Equal(t, texts[i], row[2])
		kind, err := file.GetCellType(itemsSheet, cellName(3, i+2))
		require.NoError(t, err)
		assert.Equal(t, excelize.CellTypeInlineString, kind)
	}
}

func TestAwkwardLookAlikesOfEscapesAreKeptInSeparateRuns(t *testing.T) {
	for _, text := range []string{"smile _xD83D__xDE00_ <&>", "_x0041_x0042_"} {
		runs, err := withOutputs(t, text).GetCellRichText(itemsSheet, "C2")
		require.NoError(t, err)
		var joined strings.Builder
		for _, run := range runs {
			assert.NotContains(t, run.Text, "_x")
			joined.WriteString(run.Text)
		}
		assert.Equal(t, text, joined.String())
	}
}

func TestControlCharactersShowAsTheirPictures(t *testing.T) {
	assert.Equal(t, "␀␛[0m", rowsOf(t, withOutputs(t, "\x00\x1b[0m"), itemsSheet)[1][2])
}

func TestACellPastExcelsLimitSaysThatItWasCut(t *testing.T) {
	fits := strings.Repeat("é", excelize.TotalCellChars)
	rows := rowsOf(t, withOutputs(t, fits, fits+"é", strings.Repeat("🙂", 20_000)), itemsSheet)

	assert.Equal(t, fits, rows[1][2])
	for _, row := range rows[2:] {
		assert.True(t, strings.HasPrefix(row[2], cutNotice) && strings.HasSuffix(row[2], "…"))
		assert.LessOrEqual(t, len(utf16.Encode([]rune(row[2]))), excelize.TotalCellChars)
	}
}

func TestANumberTooLongForExcelStaysText(t *testing.T) {
	fields := domain.Fields{{Name: "short", Value: "12.5"}, {Name: "id", Value: "12345678901234567890"}}

	assert.Equal(t, any(12.5), fieldCell(fields, "short").value)
	assert.Equal(t, any("12345678901234567890"), fieldCell(fields, "id").value)
}
