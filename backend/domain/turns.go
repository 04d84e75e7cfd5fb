package domain

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// Turns is a conversation, read as the makers of models spell one.
type Turns []Message

// UnmarshalJSON reads a list of messages.
func (t *Turns) UnmarshalJSON(data []byte) error {
	list := gjson.ParseBytes(data)
	if *t = nil; !list.IsArray() && list.Type != gjson.Null {
		return Errorf(Invalid, `messages must be a list, such as [{"role": "user", "content": "..."}]`)
	}
	for _, turn := range list.Array() {
		*t = append(*t, messageOf(turn))
	}
	return nil
}

// messageOf takes content that is text or a list of parts. What it cannot read stays as JSON, so nothing is lost.
func messageOf(turn gjson.Result) Message {
	m := Message{Role: cmp.Or(turn.Get("role").Str, turn.Get("type").Str, "user")}
	calls, content := turn.Get("tool_calls").Array(), FirstOf(turn, "content", "parts")
	if !content.Exists() && calls == nil {
		content = turn
	}
	var texts []string
	for _, part := range content.Array() {
		kind, text := part.Get("type").Str, FirstOf(part, "text", "content", "response", "result")
		switch {
		case kind == "tool_use" || kind == "tool_call" || kind == "function_call" || FirstOf(part, "functionCall", "function_call", "toolUse").IsObject():
			calls = append(calls, part)
		case kind == "thinking" || kind == "reasoning" || kind == "redacted_thinking" || part.Get("thought").Bool():
			// A model's thoughts are no part of what it said.
		case strings.Contains(kind, "image") || strings.Contains(kind, "audio") || kind == "blob" || kind == "file":
			texts = append(texts, "["+kind+"]")
		case text.Exists() && (content.IsArray() || kind != ""):
			texts = append(texts, ValueOf(text).Text())
		default:
			texts = append(texts, ValueOf(part).Text())
		}
	}
	if m.Content = strings.Join(texts, "\n"); len(calls) > 0 {
		values := make([]Value, len(calls))
		for i, call := range calls {
			values[i] = ValueOf(call)
		}
		m.ToolCalls = Value(JSON(values))
	}
	return m
}

// FirstOf is the value at the first of the keys that the object has.
func FirstOf(object gjson.Result, keys ...string) (found gjson.Result) {
	for _, key := range keys {
		if found = object.Get(key); found.Exists() {
			break
		}
	}
	return found
}
