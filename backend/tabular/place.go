package tabular

import (
	"errors"
	"strconv"
	"strings"

	"assize/backend/domain"
)

// place is where something is in a file, as the user's editor numbers it.
type place struct {
	unit   string // "row" or "line"
	number int
}

func rowAt(number int) place  { return place{"row", number} }
func lineAt(number int) place { return place{"line", number} }

func (p place) String() string { return p.unit + " " + strconv.Itoa(p.number) }

// spot is a place, with its column where the file has columns.
type spot struct {
	place
	column string
}

func (s spot) String() string {
	if s.column == "" {
		return s.place.String()
	}
	return s.place.String() + ", column " + strconv.Quote(s.column)
}

// spotError is a fault in one value. Unlike a fault in the file's structure,
// it leaves the rows that follow readable.
type spotError struct {
	column string
	error
}

func (e spotError) Unwrap() error { return e.error }

// isFatal reports whether no row can be read after a fault.
func isFatal(err error) bool {
	_, ofOneRow := errors.AsType[spotError](err)
	return err != nil && !ofOneRow
}

// errorf starts a message with the spot.
func (s spot) errorf(format string, args ...any) error {
	return spotError{s.column, invalid("In %s: %w", s, invalid(format, args...))}
}

// quoted lists names for a message.
func quoted(names []string) string {
	const most = 30
	var parts []string
	for _, name := range names[:min(len(names), most)] {
		parts = append(parts, strconv.Quote(domain.Excerpt(name, 40)))
	}
	if len(names) > most {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
