package workbook

import (
	"regexp"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
	"github.com/xuri/excelize/v2"
)

// cutNotice opens a cell that was cut, since its end is far out of sight.
const cutNotice = "[Cut: too long for a spreadsheet cell. A JSON Lines export has the whole text.]\n"

// cellText is a text as a cell can hold it. XML has no room for control
// characters, so each becomes its visible picture, such as ␛.
func cellText(text string) string {
	text = strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' {
			return '␀' + r
		}
		return r
	}, text)
	if len(text) <= excelize.TotalCellChars || len(within(text, excelize.TotalCellChars)) == len(text) {
		return text
	}
	return cutNotice + within(text, excelize.TotalCellChars-len(cutNotice)-1) + "…"
}

// misescaped matches the look-alikes of xlsx escapes that excelize would garble:
// half of a surrogate pair, and two that share an underscore.
var misescaped = regexp.MustCompile(`_x[Dd][89A-Fa-f][[:xdigit:]]{2}_|(_x[[:xdigit:]]{4}){2}_`)

// literal keeps a text's look-alikes apart, in runs of their own, where it must.
func literal(text string) any {
	if !strings.Contains(text, "_x") || !misescaped.MatchString(text) {
		return text
	}
	var runs []excelize.RichTextRun
	for run := range strings.SplitAfterSeq(text, "_") {
		runs = append(runs, excelize.RichTextRun{Text: run})
	}
	return runs
}

// within is the start of a text that fits in so many UTF-16 units, which is how Excel counts.
func within(text string, units int) string {
	for at, r := range text {
		if units -= utf16.RuneLen(r); units < 0 {
			return text[:at]
		}
	}
	return text
}

// linesOf estimates how many lines a text wraps to, up to a limit. Spreadsheets
// do not fit a row's height to merged cells, and would let a long one fill the screen.
func linesOf(text string, width float64, s style, limit int) int {
	room := max(1, int((width-1.5)*charactersPerUnit(s)))
	lines, used, word := 1, 0, 0
	for _, r := range text {
		size := 1
		if r >= utf8.RuneSelf && runewidth.RuneWidth(r) == 2 {
			size = 2
		}
		used, word = used+size, word+size
		switch {
		case r == '\n':
			lines, used, word = lines+1, 0, 0
		case r == ' ':
			word = 0
		case used > room:
			if word > room {
				word = size
			}
			lines, used = lines+1, word
		}
		if lines >= limit {
			return limit
		}
	}
	return lines
}

// pieces divides a text, at line breaks, into parts that each fit in a row.
func pieces(text string, width float64, s style) (parts []string) {
	start, end, used := 0, 0, 0
	for line := range strings.SplitSeq(text, "\n") {
		lines := linesOf(line, width, s, tallestRow)
		if used > 0 && used+lines > tallestRow {
			parts = append(parts, text[start:end-1])
			start, used = end, 0
		}
		end, used = end+len(line)+1, used+lines
	}
	return append(parts, text[start:])
}

// charactersPerUnit is how much prose fits in one unit of a column's width.
func charactersPerUnit(s style) float64 {
	perUnit := 1.17
	if s.mono {
		perUnit = 0.8
	} else if s.bold {
		perUnit = 1.12
	}
	return perUnit * bodySize / s.fontSize()
}
