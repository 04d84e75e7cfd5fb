package judge

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"assize/backend/domain"
)

// DefaultInstructions lay out all of an item but its metadata, which can give
// away a label or the system that wrote the output. The frame adds the rubric.
func DefaultInstructions(_ domain.Rubric, s Shape) string {
	return instructionsFor(s, "Response to judge", Always)
}

// SortingInstructions are for a slice's question, which is put to test cases too. Without the
// output, every run's answer to an input lands in the same slices, at the cost of one call.
func SortingInstructions(s Shape, withOutput bool) string {
	if s.Reference = Never; withOutput {
		return instructionsFor(s, "Response", Sometimes)
	}
	s.ToolCalls = Never
	return instructionsFor(s, "", Never)
}

func instructionsFor(s Shape, outputTitle string, outputs Presence) string {
	var out strings.Builder
	add := func(title, variable string, presence Presence) {
		block := fmt.Sprintf("%s:\n{{%s}}\n\n", title, variable)
		switch presence {
		case Always:
			out.WriteString(block)
		case Sometimes:
			fmt.Fprintf(&out, "{{#%s}}\n%s{{/%[1]s}}\n", variable, block)
		case Never:
		}
	}

	if names := s.allInputs(); slices.ContainsFunc(names, func(name string) bool { return !nameable(name) }) {
		add("Inputs", inputs, Sometimes)
	} else {
		for _, name := range names {
			presence := Always
			if slices.Contains(s.OptionalInputs, name) {
				presence = Sometimes
			}
			add(title(name), inputs+"."+name, presence)
		}
	}
	add("Conversation so far", history, s.History)
	add("Reference answer", reference, s.Reference)
	add("Tool calls", toolCalls, s.ToolCalls)
	add(outputTitle, output, outputs)
	return strings.TrimSpace(out.String())
}

// title turns "user_message" into "User message". Braces would open a tag.
func title(name string) string {
	letters := []rune(strings.NewReplacer("_", " ", "{", "(", "}", ")").Replace(name))
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}
