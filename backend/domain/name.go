package domain

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// MaxName is the length limit, in characters, of anything's name.
const MaxName = 100

// CleanName trims the name of a criterion, evaluator, dataset, tag or annotator,
// and refuses one that could not be shown on a line. what is its noun, with article.
func CleanName(what, name string) (string, error) {
	name = strings.TrimSpace(name)
	switch {
	case name == "":
		return "", Errorf(Invalid, "Give %s a name.", what)
	case utf8.RuneCountInString(name) > MaxName:
		return "", Errorf(Invalid, "The name of %s can have %d characters at most. Shorten %q.", what, MaxName, Excerpt(name, 30))
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", Errorf(Invalid, "The name of %s must be one line of text, which %q is not.", what, name)
	}
	return name, nil
}

// NameKey is what two spellings of one name share: names ignore letter case.
func NameKey(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// Excerpt is the start of a text, for messages and table cells.
func Excerpt(text string, characters int) string {
	for at := range text {
		if characters == 0 {
			return text[:at] + "…"
		}
		characters--
	}
	return text
}

// Named finds the thing with a name, or says which names there are. what is its noun.
func Named[T any](what, name string, things []T, nameOf func(T) string) (found T, err error) {
	names := make([]string, len(things))
	for i, thing := range things {
		if names[i] = nameOf(thing); NameKey(names[i]) == NameKey(name) {
			return thing, nil
		}
	}
	if len(names) == 0 {
		return found, Errorf(NotFound, "There is no %s called %q, nor any other. Add it first.", what, name)
	}
	return found, Errorf(NotFound, "There is no %s called %q. Choose from: %s.", what, name, strings.Join(names, ", "))
}

// FreeName is the first of "STEM", "STEM 2"... that none of the things has.
func FreeName[T any](stem string, things []T, nameOf func(T) string) string {
	name := stem
	for n := 2; slices.ContainsFunc(things, func(thing T) bool { return NameKey(nameOf(thing)) == NameKey(name) }); n++ {
		name = fmt.Sprint(stem, " ", n)
	}
	return name
}

// Count writes a number with its noun, which must take a plain "s": "1 item", "1,490 items".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}
