package judge

import (
	"encoding/json"
	"strconv"
	"strings"

	"assize/backend/domain"
	"assize/backend/llm"
)

// readRationale reads a reply that should follow the question's schema. The
// verdict comes from its own field alone, never from words in the rationale.
func (q question) readRationale(reply llm.Reply) (domain.Verdict, error) {
	var fields struct {
		Rationale *string      `json:"rationale"`
		Verdict   domain.Value `json:"verdict"`
	}
	text := afterThinking(reply.Text)
	if err := json.Unmarshal([]byte(jsonObject(text)), &fields); err != nil || fields.Rationale == nil {
		return domain.Verdict{}, unreadable(reply, "a rationale and a verdict")
	}
	value, ok := q.parse(fields.Verdict.Text())
	if !ok {
		return domain.Verdict{}, domain.Errorf(domain.Invalid,
			"The model's verdict, %q, is not one of the rubric's answers. Try again, or choose a larger model.", domain.Excerpt(fields.Verdict.Text(), 40))
	}
	return domain.Verdict{Value: value, Rationale: strings.TrimSpace(*fields.Rationale)}, nil
}

// parse is stricter than Rubric.Parse, which would read "4 or 5" as 4 and 0 as no.
func (q question) parse(verdict string) (domain.Value, bool) {
	word := strings.TrimSuffix(domain.NameKey(verdict), ".")
	if q.rubric.Type == domain.YesNo {
		yes := word == "yes" || word == "true"
		return domain.BoolValue(yes), yes || word == "no" || word == "false"
	}
	n, err := strconv.Atoi(strings.TrimSuffix(word, ".0"))
	return q.rubric.LevelValue(n - q.rubric.Min), err == nil && q.rubric.Min <= n && n <= q.rubric.Max()
}

func readComment(reply llm.Reply) (domain.Verdict, error) {
	text := afterThinking(reply.Text)
	if text == "" || reply.Cut {
		return domain.Verdict{}, unreadable(reply, "a comment")
	}
	return domain.Verdict{Value: domain.TextValue(text)}, nil
}

func readExplanation(reply llm.Reply) (string, error) {
	text := afterThinking(reply.Text)
	if text == "" {
		return "", unreadable(reply, "an explanation")
	}
	if reply.Cut {
		text += "…"
	}
	return text, nil
}

// afterThinking drops a model's thoughts, with any draft verdict among them.
// Some templates open the block themselves, so only its end may show.
func afterThinking(text string) string {
	text = strings.TrimSpace(text)
	if json.Valid([]byte(text)) {
		return text
	}
	const end = "</think>"
	if at := strings.LastIndex(text, end); at >= 0 {
		text = text[at+len(end):]
	}
	text, _, _ = strings.Cut(text, "<think>")
	return strings.TrimSpace(text)
}

// jsonObject strips a code fence or a preamble, and blanks the raw control
// characters that JSON forbids. Two objects stay two, and so fail to parse.
func jsonObject(text string) string {
	start, end := strings.Index(text, "{"), strings.LastIndex(text, "}")
	if start < 0 || end < start {
		return ""
	}
	return strings.Map(func(r rune) rune { return max(r, ' ') }, text[start:end+1])
}

func unreadable(reply llm.Reply, wanted string) error {
	text := strings.TrimSpace(reply.Text)
	switch {
	case reply.Cut:
		return domain.Errorf(domain.Invalid, "The model ran out of room before it finished %s. Ask for a shorter answer in the instructions, or choose another model.", wanted)
	case text == "":
		return domain.Errorf(domain.Invalid, "The model's reply was empty. Try again, or choose another model.")
	}
	return domain.Errorf(domain.Invalid, "The model replied %q instead of %s. Try again, or choose a larger model.", domain.Excerpt(text, 120), wanted)
}
