package domain

import (
	"slices"
	"strings"
)

// Conversation is a session as one step: all that was said, with the last answer as its output.
// It takes the steps that the user saw, oldest first, and at least one.
func Conversation(steps []Item) Step {
	var turns Turns
	for i, item := range steps {
		// A step's history repeats the earlier ones, up to its last answer.
		fresh := item.History
		for at, turn := range item.History {
			if i > 0 && (turn.Role == "assistant" || turn.Role == "model") {
				fresh = item.History[at+1:]
			}
		}
		fresh = slices.DeleteFunc(slices.Clone(fresh), func(turn Message) bool { return i > 0 && turn.Role == "system" })
		turns = append(turns, fresh...)
		if len(item.Inputs) > 0 && (len(fresh) == 0 || !slices.Contains([]string{"user", "tool"}, fresh[len(fresh)-1].Role)) {
			turns = append(turns, Message{Role: "user", Content: spoken(item.Inputs)})
		}
		answer := Message{Role: "assistant", Content: "(no answer)", ToolCalls: item.ToolCalls}
		if item.Output != nil {
			answer.Content = *item.Output
		}
		turns = append(turns, answer)
	}
	last := len(turns) - 1
	return Step{Kind: WholeSession, History: turns[:last], Output: TextValue(turns[last].Content), Metadata: steps[len(steps)-1].OwnMetadata()}
}

func spoken(inputs Fields) string {
	if len(inputs) == 1 {
		return inputs[0].Value.Text()
	}
	lines := make([]string, len(inputs))
	for i, field := range inputs {
		lines[i] = field.Name + ": " + field.Value.Text()
	}
	return strings.Join(lines, "\n")
}

// OwnMetadata leaves out what Assize recorded of a live item's one call.
func (item Item) OwnMetadata() Fields {
	return slices.DeleteFunc(slices.Clone(item.Metadata), func(f Field) bool { return item.Step != "" && slices.Contains(recordedEntries, f.Name) })
}

// Retention is how much live traffic is kept. 0 is no limit.
type Retention struct {
	Days    int `json:"days" minimum:"0" maximum:"36500"`
	Records int `json:"records" minimum:"0"`
}
