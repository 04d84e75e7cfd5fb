package dialects_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	at "assize/backend/assizetest"
	"assize/backend/dialects"
	"assize/backend/domain"
)

func call(body string) dialects.Freeplay { return at.Must(dialects.ReadFreeplay([]byte(body))) }

func TestFreeplaysCompletionsBecomeSteps(t *testing.T) {
	for body, want := range map[string]string{
		`{"messages": [{"role": "model", "parts": [{"text": "Hi"}]}], "inputs": null, "parent_id": null, "trace_info": {"trace_id": "t"}}`: `"parent": "t", "output": "Hi"`,

		`{"messages": [{"role": "assistant", "content": null, "tool_calls": [{"id": "1"}]}]}`: `"tool_calls": [{"id": "1"}]`,

		`{"messages": [{"role": "assistant", "content": ""}], "response_info": {"function_call_response": {"name": "f"}}}`: `"output": "", "tool_calls": [{"name": "f"}]`,

		`{"messages": [{"role": "user", "content": "Hi"}], "call_info": {"start_time": null, "end_time": 5}}`: `"history": [{"role": "user", "content": "Hi"}]`,

		`{"messages": [{"role": "assistant", "content": "A cat"}], "inputs": {"q": 1}, "prompt_info": {"environment": "prod", "prompt_template_version_id": "v"},
		  "media_inputs": {"photo": {"type": "base64", "data": "AAAA", "content_type": "image/png"}}}`: `"output": "A cat",
		  "inputs": {"q": 1, "photo": "[image/png]"}, "metadata": {"environment": "prod", "prompt_version": "v"}`,
	} {
		assertStep(t, `{"kind": "completion", "session": "s", `+want+`}`, at.Must(call(body).Completion("s", "new")))
	}
	assert.Equal(t, "own", at.Must(call(`{"messages": ["Hi"], "completion_id": "own"}`).Completion("s", "new")).ID)
	for _, body := range []string{`{}`, `{"messages": []}`, `{"messages": "Hi"}`} {
		_, err := call(body).Completion("s", "new")
		assert.ErrorContains(t, err, "needs a list of messages", body)
	}
}

func TestFreeplaysTracesBecomeSteps(t *testing.T) {
	for body, want := range map[string]string{
		`{"agent_name": "a", "input": "Go", "output": "Gone", "start_time": "2025-01-02T03:04:05+00:00", "end_time": "2025-01-02T03:04:05.500000+00:00"}`: `"kind": "trace",
		  "target": {"agent": "a"}, "inputs": {"input": "Go"}, "output": "Gone", "time": "2025-01-02T03:04:05Z", "latency_ms": 500`,

		`{"kind": "tool", "name": "add", "input": [1, 2], "output": 3, "parent_id": "t"}`: `"kind": "tool", "name": "add", "parent": "t", "inputs": {"input": [1, 2]}, "output": 3`,
	} {
		assertStep(t, `{"session": "s", `+want+`}`, call(body).Trace("s", "id"))
	}
}

func TestAnUpdateSaysWhatItCannotKeep(t *testing.T) {
	change := at.Must(call(`{"feedback": {"thumb": "Negative", "stars": 2, "why": "Rude"}, "eval_results": {"ok": true}, "metadata": {"a": 1}, "output": "New"}`).Update())
	assert.JSONEq(t, `{"thumb": false, "stars": 2, "ok": true}`, domain.JSON(change.Scores))
	assert.Equal(t, []string{`the text of the feedback "why"`, "the metadata"}, change.Unkept)
	assertStep(t, `{"output": "New"}`, change.Apply(domain.Step{Output: domain.TextValue("Old")}))
}

func TestATestRunWithNoNameIsNamedByItsDatasetAndTime(t *testing.T) {
	name, dataset := call(`{"dataset_name": "cases", "test_run_name": null}`).TestRun(time.Date(2025, 1, 2, 3, 4, 5, 0, time.UTC))
	assert.Equal(t, [2]string{"cases 2025-01-02 03:04:05.000", "cases"}, [2]string{name, dataset})
}
