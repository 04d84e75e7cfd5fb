package domain

import (
	"slices"
	"strings"
	"time"
)

// HistoryRole marks the place in a template where an item's earlier turns go.
const HistoryRole = "history"

// Turn is one message of a template.
type Turn struct {
	Role string `json:"role" enum:"system,user,assistant,history"`
	// Content is a mustache template over the item's inputs.
	Content string `json:"content" required:"false"`
}

// Template is all that decides what one of the product's prompts asks its model.
type Template struct {
	Messages []Turn `json:"messages"`
	// Host is as in a Judge.
	Host        string  `json:"host,omitempty"`
	Model       string  `json:"model"`
	Temperature float64 `json:"temperature"`
	// TopP is the server's own where it is 0.
	TopP      float64 `json:"top_p,omitempty"`
	MaxTokens int     `json:"max_tokens"`
	// JSON asks for a reply in JSON.
	JSON bool `json:"json,omitempty"`
}

// DefaultMaxTokens is a new template's limit on a reply, and mostTokens the highest.
const DefaultMaxTokens, mostTokens = 1024, 128_000

// Clean fills in defaults, and refuses a template that could not be sent.
func (t Template) Clean() (Template, error) {
	t.Model, t.Host, t.Messages = strings.TrimSpace(t.Model), strings.TrimSpace(t.Host), slices.Clone(t.Messages)
	if t.MaxTokens == 0 {
		t.MaxTokens = DefaultMaxTokens
	}
	for i, turn := range t.Messages {
		switch role := NameKey(turn.Role); {
		case role == HistoryRole:
			t.Messages[i] = Turn{Role: role}
		case role != "system" && role != "user" && role != "assistant":
			return t, Errorf(Invalid, "%q is not a role. Use system, user, assistant or history.", turn.Role)
		case strings.TrimSpace(turn.Content) == "":
			return t, Errorf(Invalid, "Message %d is blank. Write it, or remove it.", i+1)
		default:
			t.Messages[i].Role = role
		}
	}
	switch {
	case len(t.Messages) == 0:
		return t, Errorf(Invalid, "A prompt needs at least one message.")
	case t.Model == "":
		return t, Errorf(Invalid, "Choose the model that the prompt runs on.")
	case !(t.Temperature >= 0 && t.Temperature <= 2) || !(t.TopP >= 0 && t.TopP <= 1):
		return t, Errorf(Invalid, "The temperature is from 0 to 2, and top P from 0 to 1.")
	case t.MaxTokens < 1 || t.MaxTokens > mostTokens:
		return t, Errorf(Invalid, "Allow a reply from 1 to %s.", Count(mostTokens, "token"))
	}
	return t, nil
}

// PromptVersion is one numbered state of a prompt. It never changes.
type PromptVersion struct {
	ID       int64     `json:"id"`
	Number   int       `json:"number"`
	Template Template  `json:"template"`
	Created  time.Time `json:"created"`
}

// Maker is what a benchmark keeps of one of the product's prompts or agents.
type Maker struct {
	Target Target `json:"target"`
	// Criteria and Evaluators are the ids of those attached to it.
	Criteria   []int64 `json:"criteria"`
	Evaluators []int64 `json:"evaluators"`
	// Versions are a prompt's, oldest first. Draft is an edit that is not one yet.
	Versions []PromptVersion `json:"versions"`
	Draft    *Template       `json:"draft,omitempty"`
}

// Takes reports whether an evaluator is for the maker's outputs: one that is attached or is its own, and else any that is no other's.
func (m Maker) Takes(e Evaluator) bool {
	if own := e.InUse.Target(); own != "" {
		return own == m.Target
	}
	return len(m.Evaluators)+len(m.Criteria) == 0 || slices.Contains(m.Evaluators, e.ID) || slices.Contains(m.Criteria, e.CriterionID)
}
