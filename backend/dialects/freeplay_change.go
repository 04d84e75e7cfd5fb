package dialects

import (
	"cmp"
	"slices"
	"strings"

	"assize/backend/domain"
)

// Change is what a later call adds to a completion or a trace.
type Change struct {
	Scores domain.Fields
	// Unkept names what Assize has no place for.
	Unkept   []string
	messages domain.Turns
	output   domain.Value
}

// Feedback translates a call whose whole body is feedback.
func (f Freeplay) Feedback() Change { return feedbackOf(f.members("@this")) }

func feedbackOf(given domain.Fields) (c Change) {
	for _, f := range given {
		if word := strings.ToLower(f.Value.Text()); word == "positive" || word == "negative" {
			f.Value = domain.BoolValue(word == "positive")
		}
		if f.Value.IsText() {
			c.Unkept = append(c.Unkept, "the text of the feedback "+domain.JSON(domain.Excerpt(f.Name, 40)))
		} else {
			c.Scores = append(c.Scores, f)
		}
	}
	return c
}

// Update translates the update of a completion or a trace.
func (f Freeplay) Update() (Change, error) {
	c := feedbackOf(f.members("feedback"))
	c.Scores, c.output = c.Scores.With(f.members("eval_results")), f.get("output")
	if len(f.members("metadata")) > 0 {
		c.Unkept = append(c.Unkept, "the metadata")
	}
	err := c.messages.UnmarshalJSON([]byte(f.get("new_messages")))
	return c, cmp.Or(err, domain.CheckScores(c.Scores))
}

// HasText reports whether the change brings messages or an output.
func (c Change) HasText() bool { return len(c.messages) > 0 || c.output != domain.None }

// Apply gives the step as it reads after the change.
func (c Change) Apply(step domain.Step) domain.Step {
	if len(c.messages) > 0 {
		if step.Output != domain.None || step.ToolCalls != domain.None {
			step.History = append(slices.Clone(step.History), domain.Message{Role: "assistant", Content: step.Output.Text(), ToolCalls: step.ToolCalls})
		}
		step.Output, step.ToolCalls = domain.None, domain.None
		converse(&step, c.messages)
	}
	if c.output != domain.None {
		step.Output = domain.TextValue(c.output.Text())
	}
	return step
}
