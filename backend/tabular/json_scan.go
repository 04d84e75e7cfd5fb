package tabular

import (
	"bufio"
	"bytes"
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
	var raw strings.Builder
	e := extent{bare: strings.IndexByte(`"[{`, s.peek()) < 0}
	at := lineAt(s.line)
	for ended := false; !ended && s.err == nil; {
		if _, err := s.text.Peek(1); err != nil {
			if s.take(); !e.bare {
				s.cutShort()
			}
			break
		}
		piece, _ := s.text.Peek(s.text.Buffered())
		piece, ended = e.within(piece)
		if s.line += bytes.Count(piece, []byte("\n")); keep && raw.Len()+len(piece) > MaxRowBytes {
			s.err = s.src.tooLong(at)
		} else if keep {
			raw.Write(piece)
		}
		_, _ = s.text.Discard(len(piece))
	}
	return raw.String(), at
}

// extent finds where a value ends, a piece of the file at a time.
type extent struct {
	// bare is set for a number or a word, which has no closing sign.
	bare, begun, inString, escaped bool
	depth                          int
}

func (e *extent) within(piece []byte) (part []byte, ended bool) {
	for i, c := range piece {
		switch {
		case e.inString:
			e.inString, e.escaped = e.escaped || c != '"', !e.escaped && c == '\\'
		case e.bare:
			// A stray sign is taken too, so that reading always moves on.
			if e.begun && strings.IndexByte(",:]} \t\r\n", c) >= 0 {
				return piece[:i], true
			}
			e.begun = true
			continue
		case c == '"':
			e.inString = true
		case c == '[' || c == '{':
			e.depth++
		case c == ']' || c == '}':
			e.depth--
		}
		if !e.inString && e.depth == 0 {
			return piece[:i+1], true
		}
	}
	return piece, false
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
