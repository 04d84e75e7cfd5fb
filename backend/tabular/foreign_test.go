package tabular_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/tabular"
)

func TestOtherToolsExportsNeedNoMapping(t *testing.T) {
	for name, c := range map[string]struct{ text, wanted string }{
		"OpenAI chat": {`{"messages": [{"role": "user", "content": "Why?"}, {"role": "assistant", "content": [{"type": "text", "text": "So."}]}], "ideal": "Thus.", "tools": [{"name": "t"}]}`,
			`{"history": [{"role": "user", "content": "Why?"}], "output": "So.", "reference_output": "Thus.", "metadata": {"tools": [{"name": "t"}]}}`},
		"OpenAI evals": {`{"input": [{"role": "user", "content": "Why?"}], "ideal": "Thus."}`, `{"history": [{"role": "user", "content": "Why?"}], "reference_output": "Thus."}`},
		"a LangSmith run": {`{"id": "r1", "run_type": "chain", "inputs": {"q": "Why?"}, "outputs": {"answer": "So."}, "extra": {"metadata": {"v": 2}}, "tags": [], "error": null}`,
			`{"id": "r1", "inputs": {"q": "Why?"}, "output": "So.", "metadata": {"v": 2, "run_type": "chain"}}`},
		"a LangSmith example": {`[{"id": "e1", "dataset_id": "d", "inputs": {"q": "Why?"}, "outputs": {"answer": "Thus."}}]`, `{"id": "e1", "inputs": {"q": "Why?"}, "reference_output": "Thus."}`},
		"a LangSmith table": {"input.q,outputs.answer,reference.answer,feedback.right,id\nWhy?,So.,Thus.,1.0,r1\n",
			`{"id": "r1", "inputs": {"q": "Why?"}, "output": "So.", "reference_output": "Thus.", "scores": [{"criterion": "right", "evaluator": "imported", "value": true}]}`},
		"LangSmith feedback": {"run_id,key,score,value,comment\nr1,right,0,,Wrong date\n", `{"id": "r1", "labels": [{"criterion": "right", "annotator": "imported", "value": false, "note": "Wrong date"}]}`},
		"a model's LangSmith feedback": {`{"run_id": "r1", "key": "near", "score": 0.5, "feedback_source": {"type": "model"}}`,
			`{"id": "r1", "scores": [{"criterion": "near", "evaluator": "model", "value": 0.5}]}`},
		"Langfuse traces": {`{"data": [{"id": "t1", "timestamp": "T", "sessionId": null, "input": {"q": "Why?"}, "output": {"role": "assistant", "content": "So."}, "scores": [
			{"name": "right", "source": "ANNOTATION", "dataType": "BOOLEAN", "value": 1, "stringValue": "True", "authorUserId": "u1"}, {"name": "right", "source": "EVAL", "value": 0, "comment": "Off"}]}], "meta": {"page": 1}}`,
			`{"id": "t1", "inputs": {"q": "Why?"}, "output": "So.", "metadata": {"timestamp": "T"}, "labels": [{"criterion": "right", "annotator": "u1", "value": true}],
				"scores": [{"criterion": "right", "evaluator": "eval", "value": false, "rationale": "Off"}]}`},
		"Langfuse traces as CSV": {"id,timestamp,sessionId,input,output\nt1,T,,\"{\"\"q\"\":\"\"Why?\"\"}\",\"\"\"So.\"\"\"\n", `{"id": "t1", "inputs": {"q": "Why?"}, "output": "So.", "metadata": {"timestamp": "T"}}`},
		"a Langfuse dataset":     {`{"id": "i1", "input": "Why?", "expectedOutput": "Thus."}`, `{"id": "i1", "inputs": {"input": "Why?"}, "reference_output": "Thus."}`},
		"Langfuse scores":        {"traceId,name,source,value,stringValue\nt1,stars,ANNOTATION,4,\n", `{"id": "t1", "labels": [{"criterion": "stars", "annotator": "imported", "value": 4}]}`},
		"Label Studio": {`[{"id": 3, "data": {"question": "Why?", "answer": "So."}, "predictions": [{"model_version": "m1", "result": [{"from_name": "ok", "value": {"choices": ["No"]}}]}], "annotations": [
			{"completed_by": 7, "result": [{"from_name": "ok", "value": {"choices": ["Yes"]}}, {"from_name": "span", "value": {"start": 0, "end": 1, "text": "S", "labels": ["x"]}}]},
			{"completed_by": {"id": 8, "email": "a@b.test"}, "result": [{"from_name": "stars", "value": {"rating": 2}}]},
			{"completed_by": 9, "was_cancelled": true, "result": [{"from_name": "ok", "value": {"choices": ["No"]}}]}]}]`,
			`{"id": "3", "inputs": {"question": "Why?"}, "output": "So.", "labels": [{"criterion": "ok", "annotator": "annotator 7", "value": true}, {"criterion": "stars", "annotator": "a@b.test", "value": 2}],
				"scores": [{"criterion": "ok", "evaluator": "m1", "value": false}]}`},
		"promptfoo": {`{"evalId": "e", "results": {"prompts": [{"raw": "p"}], "results": [{"vars": {"q": "Why?"}, "provider": {"id": "echo"}, "response": {"output": "So."}, "gradingResult": {"pass": true, "componentResults": [
			{"pass": false, "reason": "No date", "assertion": {"type": "contains"}}, {"pass": true, "comment": "Fine", "assertion": {"type": "human"}}]}}]}, "config": {"tests": [{"vars": {}}]}}`,
			`{"inputs": {"q": "Why?"}, "output": "So.", "metadata": {"provider": "echo"}, "labels": [{"criterion": "pass", "annotator": "human", "value": true, "note": "Fine"}],
				"scores": [{"criterion": "pass", "evaluator": "promptfoo", "value": false, "rationale": "No date"}]}`},
		"Ragas": {`{"user_input": "Why?", "retrieved_contexts": ["c"], "reference_contexts": ["g"], "response": "So.", "reference": "Thus."}`,
			`{"inputs": {"user_input": "Why?", "retrieved_contexts": ["c"]}, "output": "So.", "reference_output": "Thus.", "metadata": {"reference_contexts": ["g"]}}`},
		"an OpenInference table": {`{"context.span_id": "s1", "span_kind": "LLM", "attributes.llm.input_messages": [{"message.role": "user", "message.content": "Why?"}],
			"attributes.llm.output_messages": [{"message": {"role": "assistant", "content": "So."}}]}`, `{"id": "s1", "history": [{"role": "user", "content": "Why?"}], "output": "So."}`},
		"GenAI spans in OTLP": {`{"resourceSpans": [{"scopeSpans": [{"spans": [{"attributes": [{"key": "gen_ai.input.messages", "value": {"stringValue": "[{\"role\": \"user\", \"parts\": [{\"type\": \"text\", \"content\": \"Why?\"}]}]"}},
			{"key": "gen_ai.output.messages", "value": {"stringValue": "[{\"role\": \"assistant\", \"parts\": [{\"type\": \"text\", \"content\": \"So.\"}]}]"}}]}]}]}]}`,
			`{"history": [{"role": "user", "content": "Why?"}], "output": "So."}`},
	} {
		t.Run(name, func(t *testing.T) {
			// The command line guesses no labels, and must find these too.
			plan, err := tabular.Choices{}.Plan(source(c.text), nil)
			require.NoError(t, err)
			for _, lines := range [][]string{imported(t, c.text), asLines(importBy(t, source(c.text), plan))} {
				require.Len(t, lines, 1)
				assert.JSONEq(t, c.wanted, lines[0])
			}
		})
	}
}

func TestAColumnThatCouldBeTheOutputOrTheReferenceIsAskedAbout(t *testing.T) {
	for text, column := range map[string]string{"inputs.q,output\nWhy?,So.\n": "output", `{"inputs": {"q": "Why?"}, "outputs": {"answer": "So."}}`: "outputs"} {
		assert.Contains(t, refusal(t, text), "could be the output to judge (--output), or the reference")
		for wanted, choices := range map[string]tabular.Choices{
			`{"inputs":{"q":"Why?"},"output":"So."}`: {Output: column}, `{"inputs":{"q":"Why?"},"reference_output":"So."}`: {Reference: column},
		} {
			plan, err := choices.Plan(source(text), nil)
			require.NoError(t, err)
			assert.Equal(t, []string{wanted}, asLines(importBy(t, source(text), plan)))
		}
	}
	freeplay := source(`{"inputs": {"q": "Why?"}, "history": [{"role": "user", "content": "Hi"}], "output": "So."}`)
	plan, err := tabular.Choices{Reference: "output"}.Plan(freeplay, nil)
	require.NoError(t, err)
	assert.Equal(t, []string{`{"inputs":{"q":"Why?"},"history":[{"role":"user","content":"Hi"}],"reference_output":"So."}`}, asLines(importBy(t, freeplay, plan)))
}
