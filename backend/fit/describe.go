package fit

import (
	"fmt"
	"strings"
)

// Names has words for the signals that only a design can explain, by their prefix: what a
// check asks, and what an evaluator is called.
type Names map[string]string

// Describe puts a signal in plain words.
func (n Names) Describe(signal string) string {
	for prefix, words := range n {
		if under(signal, prefix) {
			return words + onTag(signal)
		}
	}
	return Describe(signal)
}

// Describe is Names.Describe where no names are known.
func Describe(signal string) string {
	if words, ok := describe(signal); ok {
		return words
	}
	return signal
}

func onTag(signal string) string {
	if tag := tagOf(signal); tag != "" {
		return " on " + tag
	}
	return ""
}

// describe also reports whether the name is one that a signal can have.
func describe(signal string) (words string, known bool) {
	kind, rest, named := strings.Cut(signal, ":")
	first, _, _ := strings.Cut(rest, ":")
	source := sourceOf(signal)
	switch kind {
	case Text:
		return describeText(first, source)
	case Embedding:
		return "closeness in meaning of the output to " + sourceWords(source), source != ""
	case Verdict:
		words, known = "the judge's verdict", named
	case Checks:
		words, known = "the answer to check "+first, first != ""
	case Evaluator:
		words, known = "the score of evaluator "+first, first != ""
	}
	return words + onTag(signal), known
}

func describeText(measure, source string) (words string, known bool) {
	for _, m := range outputMeasures {
		if m.name == measure {
			return m.words, source == ""
		}
	}
	known = strings.HasPrefix(source, inputPrefix) || source == referenceSource || source == historySource || source == lastTurnSource
	for _, m := range overlapMeasures {
		if m.name == measure {
			return fmt.Sprintf(m.words, sourceWords(source)), known
		}
	}
	return "", false
}
