package judge

import (
	"regexp"
	"strings"

	"assize/backend/domain"
	"assize/backend/llm"
)

// tagName matches a tag up to the end of the first part of its name.
var tagName = regexp.MustCompile(`(\{\{[{&#^/]?\s*)([^{}!.\s][^{}.]*?)(\s*[.}])`)

var outOfReach = regexp.MustCompile(`\{\{[{&#^]?\s*(reference_)?output\s*\}+`)

// ProductRequest fills in one of the product's own prompts for an item. An input goes
// by its bare name or by inputs.NAME. The output and the reference are never in reach.
func ProductRequest(t domain.Template, c domain.Content) (llm.Request, error) {
	c.Output, c.Reference, c.ToolCalls = nil, nil, domain.None
	req := llm.Request{Model: t.Model, MaxTokens: t.MaxTokens, Temperature: t.Temperature, TopP: t.TopP}
	if t.JSON {
		req.Schema = llm.AnyJSON
	}
	for _, turn := range t.Messages {
		if turn.Role == domain.HistoryRole {
			for _, earlier := range c.History {
				req.Messages = append(req.Messages, asMessage(earlier))
			}
			continue
		}
		text, err := fill(turn.Content, c)
		if err != nil {
			return req, err
		}
		if text != "" {
			req.Messages = append(req.Messages, llm.Message{Role: turn.Role, Content: neutralise(text)})
		}
	}
	if req.Messages == nil {
		return req, domain.Errorf(domain.Invalid, "The prompt is empty for this item. Add a message that every item fills.")
	}
	return req, nil
}

// CheckProduct refuses a template with a tag that is broken, or that no item could fill.
func CheckProduct(t domain.Template) error {
	for _, turn := range t.Messages {
		if _, err := parseTemplate(turn.Content); err != nil {
			return err
		}
		if found := outOfReach.FindString(turn.Content); found != "" {
			return domain.Errorf(domain.Invalid, "A prompt cannot read %s, which is for evaluators alone. Remove it, or write inputs.NAME for an input of that name.", found)
		}
	}
	return nil
}

func fill(source string, c domain.Content) (string, error) {
	t, err := parseTemplate(tagName.ReplaceAllStringFunc(source, func(tag string) string {
		parts := tagName.FindStringSubmatch(tag)
		if _, isInput := c.Inputs.Get(parts[2]); isInput && parts[2] != inputs {
			return parts[1] + inputs + "." + parts[2] + parts[3]
		}
		return tag
	}))
	if err != nil {
		return "", err
	}
	t.uses = "The prompt uses"
	return t.render(c)
}

// asMessage writes tool calls and their results as text, which every server takes without their ids.
func asMessage(turn domain.Message) llm.Message {
	role, text := domain.NameKey(turn.Role), turn.Content
	switch role {
	case "system", "user", "assistant":
	case "model", "ai", "bot", "agent":
		role = "assistant"
	case "tool", "function":
		role, text = "user", "(tool result: "+text+")"
	default:
		role = "user"
	}
	if turn.ToolCalls != domain.None {
		text = strings.TrimSpace(text + "\n(tool calls: " + turn.ToolCalls.Text() + ")")
	}
	return llm.Message{Role: role, Content: neutralise(text)}
}
