package fit

import (
	"strings"

	"assize/backend/domain"
)

const (
	inputPrefix     = "input:"
	referenceSource = "reference"
	historySource   = "history"
	lastTurnSource  = "last_turn"
)

// ReferenceLikeness is the signal for the cosine of the output with the reference.
const ReferenceLikeness = Embedding + ":" + referenceSource

// Source is a text that an output is compared with.
type Source struct {
	// Name is "input:NAME", "history", "last_turn" or "reference". It ends a signal's name.
	Name, Text string
}

// Sources lists an item's texts that are not blank. Metadata is never one: a
// system's name predicts old labels well, and says nothing about new outputs.
func Sources(c domain.Content) (sources []Source) {
	add := func(name, text string) {
		if strings.TrimSpace(text) != "" {
			sources = append(sources, Source{name, text})
		}
	}
	for _, input := range c.Inputs {
		add(inputPrefix+input.Name, input.Value.Text())
	}
	if len(c.History) > 0 {
		turns := make([]string, len(c.History))
		for i, turn := range c.History {
			turns[i] = turn.Content
		}
		add(historySource, strings.Join(turns, "\n"))
		add(lastTurnSource, turns[len(turns)-1])
	}
	if c.Reference != nil {
		add(referenceSource, *c.Reference)
	}
	return sources
}

// sourceOf names the source that a text or embedding signal reads, if any.
func sourceOf(signal string) string {
	kind, rest, _ := strings.Cut(signal, ":")
	switch kind {
	case Embedding:
		return rest
	case Text:
		_, source, _ := strings.Cut(rest, ":")
		return source
	}
	return ""
}

// ReadsReference reports whether a text or embedding signal changes with the item's reference.
func ReadsReference(signal string) bool { return sourceOf(signal) == referenceSource }

func sourceWords(source string) string {
	switch source {
	case referenceSource:
		return "the reference"
	case historySource:
		return "the conversation"
	case lastTurnSource:
		return "the last turn"
	}
	return strings.TrimPrefix(source, inputPrefix)
}
