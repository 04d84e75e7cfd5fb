package dialects_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	at "assize/backend/assizetest"
	"assize/backend/dialects"
	"assize/backend/domain"
)

type attrs = map[string]any

// request builds the spans of one trace, with ids of one byte.
type request struct{ ptrace.Traces }

func newRequest() request {
	traces := ptrace.NewTraces()
	traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty()
	return request{traces}
}

func (r request) add(t *testing.T, id, parent byte, attributes attrs) ptrace.Span {
	span := r.ResourceSpans().At(0).ScopeSpans().At(0).Spans().AppendEmpty()
	span.SetName("work")
	span.SetTraceID(pcommon.TraceID{15: 1})
	span.SetSpanID(pcommon.SpanID{7: id})
	span.SetParentSpanID(pcommon.SpanID{7: parent})
	require.NoError(t, span.Attributes().FromRaw(attributes))
	return span
}

// steps also checks that both encodings give the same.
func (r request) steps(t *testing.T) []domain.Step {
	steps := at.Must(dialects.Protobuf.Steps(at.Must(new(ptrace.ProtoMarshaler).MarshalTraces(r.Traces))))
	assert.Equal(t, steps, at.Must(dialects.JSON.Steps(at.Must(new(ptrace.JSONMarshaler).MarshalTraces(r.Traces)))))
	return steps
}

// assertStep compares a step as the native API would take it, leaving out its id.
func assertStep(t *testing.T, want string, step domain.Step) {
	t.Helper()
	step.ID = ""
	assert.JSONEq(t, want, strings.Replace(domain.JSON(step), `"id":"",`, "", 1))
}

func TestSpansBecomeSteps(t *testing.T) {
	const operation, kind = "gen_ai.operation.name", "openinference.span.kind"
	for name, c := range map[string]struct {
		span attrs
		want string
	}{
		"GenAI messages as JSON": {attrs{
			operation: "chat", "gen_ai.request.model": "m", "gen_ai.response.model": "m-1", "gen_ai.prompt.name": "greet",
			"gen_ai.usage.input_tokens": 3, "gen_ai.usage.output_tokens": "4", "gen_ai.conversation.id": "c", "http.route": "/ask",
			"gen_ai.system_instructions": `[{"type": "text", "content": "Be kind."}]`, "assize.inputs.city": "Oslo",
			"gen_ai.input.messages": `[{"role": "user", "parts": [{"type": "text", "content": "Hi"}]}]`,
			"gen_ai.output.messages": `[{"role": "assistant", "parts": [{"type": "reasoning", "content": "Hm"}, {"type": "text", "content": "Hello"}]},
				{"role": "assistant", "parts": [{"type": "text", "content": "A second choice"}]}]`,
		}, `{"kind": "completion", "session": "c", "target": {"prompt": "greet"}, "model": "m-1", "input_tokens": 3, "output_tokens": 4, "inputs": {"city": "Oslo"},
			"history": [{"role": "system", "content": "Be kind."}, {"role": "user", "content": "Hi"}], "output": "Hello"}`},
		"structured messages that only call a tool": {attrs{
			operation: "chat", "gen_ai.system_instructions": "Be kind.",
			"gen_ai.output.messages": []any{attrs{"role": "assistant", "parts": []any{attrs{"type": "tool_call", "name": "add", "arguments": attrs{"n": 1}}}}},
		}, `{"kind": "completion", "history": [{"role": "system", "content": "Be kind."}], "tool_calls": [{"type": "tool_call", "name": "add", "arguments": {"n": 1}}]}`},
		"messages that were cut short": {attrs{"gen_ai.input.messages": `[{"role": "us`},
			`{"kind": "completion", "history": [{"role": "user", "content": "[{\"role\": \"us"}]}`},
		"the older numbered form, in the order of its numbers": {attrs{
			"llm.request.type": "chat", "gen_ai.usage.prompt_tokens": 1, "gen_ai.prompt.10.content": "last", "gen_ai.prompt.9.role": "system", "gen_ai.prompt.9.content": "first",
			"gen_ai.completion.0.content": `{"a": 1}`, "gen_ai.completion.0.tool_calls.0.name": "add",
		}, `{"kind": "completion", "input_tokens": 1, "history": [{"role": "system", "content": "first"}, {"role": "user", "content": "last"}],
			"output": "{\"a\": 1}", "tool_calls": [{"name": "add"}]}`},
		"no text, and a count that is no number": {attrs{operation: "chat", "gen_ai.usage.input_tokens": "many", "user.id": math.Inf(1)}, `{"kind": "completion"}`},
		"an agent ends on its answer": {attrs{
			operation: "invoke_agent", "gen_ai.agent.name": "travel\nagent", "gen_ai.input.messages": `[{"role": "user", "content": "Go"}]`,
			"gen_ai.output.messages": `[{"role": "assistant", "content": "Looking."}, {"role": "assistant", "content": "Done."}]`,
		}, `{"kind": "trace", "target": {"agent": "travel agent"}, "inputs": {"input": "Go"}, "output": "Done."}`},
		"a GenAI tool": {attrs{operation: "execute_tool", "gen_ai.tool.name": "add", "gen_ai.tool.call.arguments": `{"n": 1}`, "gen_ai.tool.call.result": 2},
			`{"kind": "tool", "name": "add", "inputs": {"n": 1}, "output": 2}`},
		"OpenInference messages": {attrs{
			kind: "LLM", "llm.model_name": "m", "llm.token_count.completion": 4, "session.id": "s", "user.id": "ana", "metadata": `{"plan": "free"}`,
			"input.value": `{"messages": []}`, "output.value": `{"choices": []}`, "llm.input_messages.0.message.role": "user",
			"llm.input_messages.0.message.contents.0.message_content.type": "text", "llm.input_messages.0.message.contents.0.message_content.text": "What?",
			"llm.input_messages.0.message.contents.1.message_content.type": "image", "llm.input_messages.0.message.contents.1.message_content.image.image.url": "data:",
			"llm.output_messages.0.message.tool_calls.0.tool_call.function.name": "see", "llm.output_messages.0.message.tool_calls.0.tool_call.function.arguments": `{"n": 1}`,
		}, `{"kind": "completion", "session": "s", "model": "m", "output_tokens": 4, "metadata": {"user.id": "ana", "plan": "free"},
			"history": [{"role": "user", "content": "What?\n[image]"}], "tool_calls": [{"name": "see", "arguments": {"n": 1}}]}`},
		"variables come before input.value": {attrs{kind: "LLM", "llm.prompt_template.variables": `{"q": "Why?"}`, "input.value": "Say why", "output.value": "So."},
			`{"kind": "completion", "inputs": {"q": "Why?"}, "output": "So."}`},
		"a chain at the top": {attrs{kind: "CHAIN", "input.value": "Why?", "output.value": ""},
			`{"kind": "trace", "target": {"agent": "work"}, "inputs": {"input": "Why?"}, "output": ""}`},
		"a retriever": {attrs{kind: "RETRIEVER", "input.value": "cats", "retrieval.documents.0.document.content": "Purr", "retrieval.documents.0.document.score": 0.5},
			`{"kind": "tool", "name": "work", "inputs": {"input": "cats"}, "output": [{"content": "Purr", "score": 0.5}]}`},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRequest()
			r.add(t, 1, 0, c.span)
			steps := r.steps(t)
			require.Len(t, steps, 1)
			assertStep(t, c.want, steps[0])
		})
	}
}

func TestASpanTakesFromItsEventsItsResourceAndItsTimes(t *testing.T) {
	r, start := newRequest(), time.Date(2025, 1, 2, 3, 4, 5, 0, time.UTC)
	r.ResourceSpans().At(0).Resource().Attributes().PutStr("service.name", "shop")
	span := r.add(t, 1, 0, attrs{"gen_ai.operation.name": "chat"})
	span.SetStartTimestamp(pcommon.NewTimestampFromTime(start))
	span.SetEndTimestamp(pcommon.NewTimestampFromTime(start.Add(1500 * time.Microsecond)))
	span.Status().SetCode(ptrace.StatusCodeError)
	span.Events().AppendEmpty().Attributes().PutStr("gen_ai.input.messages", `[{"role": "user", "content": "Hi"}]`)
	span.Events().AppendEmpty().Attributes().PutStr("exception.message", "Too slow")
	assertStep(t, `{"kind": "completion", "time": "2025-01-02T03:04:05Z", "latency_ms": 1.5, "error": "Too slow",
		"metadata": {"service.name": "shop"}, "history": [{"role": "user", "content": "Hi"}]}`, r.steps(t)[0])
}

func TestLinksPassOverIgnoredSpans(t *testing.T) {
	const trace = "00000000000000000000000000000001"
	r, chain := newRequest(), attrs{"openinference.span.kind": "CHAIN"}
	r.add(t, 1, 0x99, attrs{"http.route": "/ask"}).SetFlags(0x300)
	r.add(t, 2, 1, chain)
	r.add(t, 3, 2, attrs{"gen_ai.operation.name": "embeddings", "gen_ai.request.model": "m"})
	r.add(t, 4, 3, chain)
	r.add(t, 5, 0x98, attrs{"openinference.span.kind": "CHAIN", "session.id": "s"})
	// Two that are each other's parent.
	r.add(t, 6, 7, nil)
	r.add(t, 7, 6, nil)
	r.add(t, 8, 7, attrs{"openinference.span.kind": "LLM"})
	var got [][3]string
	for _, step := range r.steps(t) {
		assert.Equal(t, [2]string{trace, "s"}, [2]string{step.Trace, step.Session})
		short := strings.NewReplacer(trace+"-00000000000000", "")
		got = append(got, [3]string{short.Replace(step.ID), short.Replace(step.Parent), string(step.Kind)})
	}
	assert.Equal(t, [][3]string{{"02", "", "trace"}, {"04", "02", "tool"}, {"05", "98", "tool"}, {"08", "", "completion"}}, got)
}

func TestABodyThatIsNotOTLPIsRefused(t *testing.T) {
	for _, body := range []string{`{"resourceSpans": 1}`, `{} and more`, strings.Repeat("[", 100_000)} {
		for _, encoding := range []dialects.OTLP{dialects.JSON, dialects.Protobuf} {
			_, err := encoding.Steps([]byte(body))
			assert.Equal(t, domain.Invalid, domain.KindOf(err), "%s as %s", domain.Excerpt(body, 20), encoding)
		}
	}
}
