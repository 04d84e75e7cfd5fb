package tabular

import (
	"regexp"
	"strconv"
	"unicode/utf16"
)

// escapedPair is how .NET's libraries write a character beyond U+FFFF, such as an emoji.
var escapedPair = regexp.MustCompile(`_x[Dd][89ABab][[:xdigit:]]{2}__x[Dd][C-Fc-f][[:xdigit:]]{2}_`)

// joinEscapedPairs spells those characters out before any cell is read, since excelize would drop them.
func (w workbook) joinEscapedPairs() {
	for name, part := range w.Pkg.Range {
		if data, ok := part.([]byte); ok && escapedPair.Match(data) {
			w.Pkg.Store(name, escapedPair.ReplaceAllFunc(data, joinPair))
		}
	}
}

func joinPair(pair []byte) []byte {
	high, _ := strconv.ParseInt(string(pair[2:6]), 16, 32)
	low, _ := strconv.ParseInt(string(pair[9:13]), 16, 32)
	return []byte(string(utf16.DecodeRune(rune(high), rune(low))))
}
