package dialects

import (
	"cmp"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// readAsked fills in the inputs and the history.
func (s span) readAsked(step *domain.Step) {
	step.Inputs = spread("variables", unquoted(s.first("llm.prompt_template.variables"))).With(s.under("assize.inputs."))
	step.History = s.messages("user", "gen_ai.input.messages", "llm.input_messages", "gen_ai.prompt")
	last := len(step.History) - 1
	switch {
	case len(step.Inputs) > 0:
	case last < 0:
		// Beside messages, input.value would be the whole request over again.
		step.Inputs = spread("input", unquoted(s.first("gen_ai.tool.call.arguments", "gen_ai.retrieval.query.text", "input.value", "reranker.query")))
	case step.Kind == domain.Trace && step.History[last].Role == "user":
		// An agent's evaluators read its input.
		step.Inputs, step.History = spread("input", domain.TextValue(step.History[last].Content)), step.History[:last]
	}
	if parts := unquoted(s.first("gen_ai.system_instructions")); parts != domain.None {
		step.History = append(turnsOf("system", list([]domain.Value{message("system", parts, domain.None)})), step.History...)
	}
}

// readAnswered fills in the output and the tool calls.
func (s span) readAnswered(step *domain.Step) {
	answers := s.messages("assistant", "gen_ai.output.messages", "llm.output_messages", "gen_ai.completion")
	if len(answers) == 0 {
		step.Output = cmp.Or(s.first("gen_ai.tool.call.result", "output.value", "gen_ai.retrieval.documents"),
			s.numbered("retrieval.documents", "document", attributes.whole), s.numbered("reranker.output_documents", "document", attributes.whole))
		return
	}
	// Of a model's choices the first is the one in use, but an agent ends on its answer.
	var text string
	var calls []domain.Value
	for _, m := range answers {
		if m.Content != "" && (text == "" || step.Kind == domain.Trace) {
			text = m.Content
		}
		for _, call := range gjson.Parse(string(m.ToolCalls)).Array() {
			calls = append(calls, domain.Value(call.Raw))
		}
	}
	answer(step, domain.Message{Content: text, ToolCalls: list(calls)})
}

// messages reads the first of the attributes that is there, whole or flattened.
func (s span) messages(role string, names ...string) domain.Turns {
	for _, name := range names {
		if v := cmp.Or(unquoted(s.first(name)), s.numbered(name, "message", func(a attributes) domain.Value { return flatMessage(role, a) })); v != domain.None {
			return turnsOf(role, v)
		}
	}
	return nil
}

// turnsOf keeps what is no list, such as JSON that an exporter has cut short, as one message.
func turnsOf(role string, v domain.Value) (turns domain.Turns) {
	if turns.UnmarshalJSON([]byte(v)) != nil {
		return domain.Turns{{Role: role, Content: v.Text()}}
	}
	return turns
}

func flatMessage(role string, a attributes) domain.Value {
	calls := a.numbered("tool_calls", "tool_call", flatCall)
	if calls == domain.None && a.first("function_call_name") != domain.None {
		calls = list([]domain.Value{flatCall(a)})
	}
	content := cmp.Or(a.first("content"), a.numbered("contents", "message_content", attributes.whole), domain.TextValue(""))
	return message(cmp.Or(a.first("role").Text(), role), content, calls)
}

func flatCall(a attributes) domain.Value {
	return object(field("id", a.first("id")), field("name", a.first("function.name", "name", "function_call_name")),
		field("arguments", unquoted(a.first("function.arguments", "arguments", "function_call_arguments_json"))))
}

func message(role string, content, calls domain.Value) domain.Value {
	return object(field("role", domain.TextValue(role)), field("content", content), field("tool_calls", calls))
}
