package fit

import (
	"fmt"
	"strings"

	"assize/backend/domain"
)

// TextSignals measures an output by itself and against each of its Sources. It
// needs no model, and sees no other item and no metadata.
func TextSignals(c domain.Content) Signals {
	text := string(c.ToolCalls)
	if c.Output != nil && *c.Output != "" {
		text = *c.Output
	}
	output, sources := read(text).indexed(), Sources(c)
	signals := make(Signals, len(outputMeasures)+len(sources)*len(overlapMeasures))
	for _, m := range outputMeasures {
		signals[Text+":"+m.name] = m.of(output.passage)
	}
	for _, source := range sources {
		o := output.against(read(source.Text))
		for _, m := range overlapMeasures {
			signals[Text+":"+m.name+":"+source.Name] = m.of(o)
		}
	}
	return signals
}

// Describe puts a signal in plain words. What a check asks and what an evaluator
// is called are not known here, so those go by their numbers.
func Describe(signal string) string {
	if words, ok := describe(signal); ok {
		return words
	}
	return signal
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
	if tag := tagOf(signal); tag != "" {
		words += " on " + tag
	}
	return words, known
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
