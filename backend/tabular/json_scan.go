package tabular

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// jsonScanner takes a JSON document apart into values, of any size in all. encoding/json
// cannot serve: it has no limit on a value, counts no lines, and refuses the NaN that Python writes.
type jsonScanner struct {
	src  Source
	text *bufio.Reader
	line int
	err  error
}

func scanJSON(src Source) *jsonScanner { return &jsonScanner{src: src, text: src.text(), line: 1} }

func (s *jsonScanner) take() byte {
	c, err := s.text.ReadByte()
	if c == '\n' {
		s.line++
	}
	if err != nil && !errors.Is(err, io.EOF) {
		s.err = s.src.unreadable(err)
	}
	return c
}

// peek gives the next sign past white space and asides, or 0 at the end.
func (s *jsonScanner) peek() byte {
	for s.err == nil {
		next, _ := s.text.Peek(1)
		if len(next) == 0 {
			break
		} else if strings.Contains(asideSigns, string(next)) {
			for c := s.take(); c != '\n' && c != 0; {
				c = s.take()
			}
			continue
		} else if !strings.Contains(" \t\r\n", string(next)) {
			return next[0]
		}
		s.take()
	}
	return 0
}

// more moves on to the next member of a list or an object, or past its closing sign.
func (s *jsonScanner) more(closing byte) bool {
	if s.peek() == ',' {
		s.take()
	}
	switch s.peek() {
	case closing:
		s.take()
		return false
	case 0:
		s.cutShort()
	}
	return s.err == nil
}

func (s *jsonScanner) cutShort() {
	if s.err == nil {
		s.err = invalid("%s ends at line %d, in the middle of a list or an object. Save the whole file again.", s.src.Name, s.line)
	}
}

// value reads the next one as it is written, without checking it. One that is not kept may be of any size.
func (s *jsonScanner) value(keep bool) (string, place) {
	var raw []byte
	first := s.peek()
	at, depth, inString, escaped := lineAt(s.line), 0, false, false
	for n := 0; s.err == nil; n++ {
		next, _ := s.text.Peek(1)
		if open := depth > 0 || inString; len(next) == 0 && open {
			s.cutShort()
		} else if len(next) == 0 || !open && n > 0 && (strings.IndexByte(`"[{`, first) >= 0 || strings.IndexByte(",:]} \t\r\n", next[0]) >= 0) {
			break
		}
		c := s.take()
		switch {
		case inString:
			inString, escaped = escaped || c != '"', !escaped && c == '\\'
		case c == '"':
			inString = true
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
		if keep && len(raw) >= MaxRowBytes {
			s.err = s.src.tooLong(at)
		} else if keep {
			raw = append(raw, c)
		}
	}
	return string(raw), at
}

// key reads an object's next name, and the colon after it.
func (s *jsonScanner) key() string {
	raw, at := s.value(true)
	if s.peek() != ':' && s.err == nil {
		s.err = invalid("In %s, %s is not valid JSON: a name in quote marks and a colon should come there. Correct it.", s.src.Name, at)
	}
	s.take()
	return jsonValue(raw).Text()
}
