package foreign

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

func isMessages(r gjson.Result) bool { return r.IsArray() && r.Get("0.role").Exists() }

func turnsOf(list string) (turns domain.Turns) {
	// It refuses only what is no list.
	_ = turns.UnmarshalJSON([]byte(list))
	return turns
}

func (row *Row) putHistory(turns domain.Turns) {
	if len(turns) > 0 {
		row.put("history", domain.Value(domain.JSON(turns)))
	}
}

func (row *Row) putReply(header string, reply domain.Message) {
	if row.put(header, domain.TextValue(reply.Content)); header == "output" {
		row.put("tool_calls", reply.ToolCalls)
	}
}

// chatRow takes the last message for the output, if it is the assistant's. Other members stay columns of their own.
func chatRow(row *Row, record gjson.Result) {
	key := map[bool]string{true: "messages", false: "input"}[isMessages(record.Get("messages"))]
	turns := turnsOf(record.Get(key).Raw)
	if last := len(turns) - 1; last >= 0 && key == "messages" && turns[last].Role == "assistant" {
		row.putHistory(turns[:last])
		row.putReply("output", turns[last])
	} else {
		row.putHistory(turns)
	}
	for name, value := range record.ForEach {
		switch name.Str {
		case key:
		case "metadata":
			row.spread("metadata.", "metadata", value)
		case "tools", "functions":
			row.keep(record, name.Str)
		default:
			row.put(name.Str, domain.ValueOf(value))
		}
	}
}

// putAsked takes named inputs, a conversation, both in one object, or plain text.
func (row *Row) putAsked(asked gjson.Result) {
	if isMessages(asked) {
		row.putHistory(turnsOf(asked.Raw))
		return
	}
	row.spread("inputs.", "input", asked)
	if messages := asked.Get("messages"); asked.IsObject() && isMessages(messages) {
		*row = slices.DeleteFunc(*row, func(f domain.Field) bool { return f.Name == "inputs.messages" })
		row.putHistory(turnsOf(messages.Raw))
	}
}

// putAnswered takes the text out of the wrappers that tools put around it. Any other object is the answer as it is.
func (row *Row) putAnswered(header string, answered gjson.Result) {
	if isMessages(answered.Get("messages")) {
		answered = answered.Get("messages")
	}
	if isMessages(answered) {
		answered = answered.Get("@reverse.0")
	}
	if message := cmp.Or(answered.Get("choices.0.message").Raw, answered.Raw); answered.IsObject() && gjson.Get(message, "role").Exists() {
		row.putReply(header, turnsOf("[" + message + "]")[0])
		return
	}
	row.put(header, domain.ValueOf(answered))
}
