package llmtest

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Leaning is how a model answers the yes/no questions that hold certain texts.
type Leaning struct {
	// Model is empty for every model.
	Model string `json:"model,omitempty"`
	// When lists texts that must all be in the last user message, so a judge's examples never match.
	When []string `json:"when"`
	// Yes is the probability of yes, from 0 to 1.
	Yes float64 `json:"yes"`
}

// Leanings is a function for Answer. The first leaning that matches decides a
// yes/no question, in one token or with a rationale. All else gets Default.
func Leanings(leanings []Leaning) func(Request) Reply {
	return func(req Request) Reply {
		at := slices.IndexFunc(leanings, func(l Leaning) bool { return l.matches(req) })
		if at < 0 || !asksYesOrNo(req) {
			return Default()
		}
		switch yes := leanings[at].Yes; {
		case req.Logprobs:
			odds := map[string]float64{"Yes": yes, "No": 1 - yes}
			// JSON cannot hold the logarithm of zero.
			maps.DeleteFunc(odds, func(_ string, p float64) bool { return p <= 0 })
			return Tokens(odds)
		case yes >= 0.5:
			return Verdict("yes")
		}
		return Verdict("no")
	}
}

func (l Leaning) matches(req Request) bool {
	if l.Model != "" && !strings.EqualFold(fullName(l.Model), fullName(req.Model)) {
		return false
	}
	for _, message := range slices.Backward(req.Messages) {
		if message.Role == "user" {
			return !slices.ContainsFunc(l.When, func(text string) bool { return !strings.Contains(message.Content, text) })
		}
	}
	return false
}

func asksYesOrNo(req Request) bool {
	if req.Logprobs {
		return slices.Contains(labels(req), "Yes")
	}
	return gjson.GetBytes(req.Format, `properties.verdict.enum.#(=="yes")`).Exists()
}
