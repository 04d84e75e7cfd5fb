// Package domain holds Assize's words: the types that every layer shares, their
// validation, and the kinds of error that the doors turn into statuses.
package domain

import (
	"errors"
	"fmt"
)

// Kind says whose move it is after an error.
type Kind string

// The kinds of error. An error without one is Internal.
const (
	Invalid     Kind = "invalid"     // the input is wrong
	NotFound    Kind = "not_found"   // the thing named does not exist
	Conflict    Kind = "conflict"    // the input is fine, but not in the present state
	Unavailable Kind = "unavailable" // something outside Assize, such as Ollama, is not ready
	Internal    Kind = "internal"
)

// Error is a failure whose message names the cause and the next step.
type Error struct {
	Kind Kind
	err  error
}

func (e *Error) Error() string { return e.err.Error() }
func (e *Error) Unwrap() error { return e.err }

// Errorf makes an Error. Its message is shown to users, so write whole sentences.
func Errorf(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, err: fmt.Errorf(format, args...)}
}

// KindOf finds the kind of an error, however deeply it is wrapped.
func KindOf(err error) Kind {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Kind
	}
	return Internal
}

// Recover turns a panic into an error, when it is deferred.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("internal error: %v", cause)
	}
}
