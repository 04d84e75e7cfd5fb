package tabular

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// lineScanner splits at LF, CRLF or CR, and keeps each line's ending.
func lineScanner(src Source) *bufio.Scanner {
	lines := bufio.NewScanner(src.text())
	lines.Buffer(make([]byte, 64<<10), MaxRowBytes)
	// searched keeps a long line, which arrives in many pieces, from being searched again and again.
	searched := 0
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end := lineEnd(data[searched:])
		switch {
		case end > 0 && (atEOF || searched+end < len(data)):
			end += searched
		case atEOF && len(data) > 0:
			end = len(data)
		default:
			searched = max(0, len(data)-2)
			return 0, nil, nil
		}
		searched = 0
		return end, data[:end], nil
	})
	return lines
}

// lineEnd is the length of the first line with its ending, or 0 if it has none.
func lineEnd(data []byte) int {
	// Searching a window at a time keeps a file that has only one of the two characters linear.
	const window = 512
	for start := 0; start < len(data); start += window {
		part := data[start:min(len(data), start+window)]
		feed := bytes.IndexByte(part, '\n')
		if feed >= 0 {
			part = part[:feed]
		}
		if carriage := bytes.IndexByte(part, '\r'); carriage >= 0 {
			if bytes.HasPrefix(data[start+carriage:], []byte("\r\n")) {
				return start + carriage + 2
			}
			return start + carriage + 1
		}
		if feed >= 0 {
			return start + feed + 1
		}
	}
	return 0
}

// scanError says why a line scanner stopped. It is io.EOF at the end of the file.
func (src Source) scanError(lines *bufio.Scanner, at place) error {
	switch err := lines.Err(); {
	case err == nil:
		return io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return src.tooLong(at)
	default:
		return src.unreadable(err)
	}
}
