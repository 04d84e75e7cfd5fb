package tabular_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/tabular"
)

func TestANativeRecordIsReadBackWhole(t *testing.T) {
	const line = `{"id":"a","case":"q","split":"test","inputs":{"z":1,"a":"é\r\n"},"history":[{"role":"assistant","content":"","tool_calls":[{"name":"f"}]}],` +
		`"output":"","reference_output":"r","metadata":{"m":[1]},"tool_calls":[{"name":"g"}],"datasets":["d"],` +
		`"labels":[{"criterion":"ok","annotator":"ana","value":true,"note":"n","blind":false,"pick":"score","criterion_version":2,"time":"2026-01-31T09:30:00Z"},` +
		`{"criterion":"ok","annotator":"ana","value":null}],` +
		`"scores":[{"criterion":"ok","evaluator":"j","value":false,"raw":-1,"probabilities":[0.7,0.3],"rationale":"why","version":2,"tuned":true},` +
		`{"criterion":"ok","evaluator":"k","value":null,"error":"timed out"}]}`
	const criteria = `{"criteria":[{"name":"ok","type":"yes_no","question":"Fine?"}]}` + "\n"
	assert.Equal(t, []string{line}, imported(t, criteria+line))

	preview := inspect(t, criteria+line)
	assert.True(t, preview.Native)
	assert.Equal(t, []domain.CriterionEntry{{Name: "ok", Type: domain.YesNo, Question: "Fine?"}}, preview.NewCriteria)
	assert.Empty(t, inspect(t, criteria+line, criterion(t, domain.CriterionEntry{Name: "OK", Type: domain.YesNo})).NewCriteria)
}

func TestNativeRecordsMayBeWrittenLoosely(t *testing.T) {
	for given, want := range map[string]string{
		`{"id": 7, "input": "q", "output": {"a": 1}}`:       `{"id":"7","inputs":{"input":"q"},"output":"{\"a\":1}"}`,
		`{"inputs": "q", "output": null, "split": "Dev"}`:   `{"split":"valid","inputs":{"input":"q"}}`,
		`{"inputs": {"q": "q"}}`:                            `{"inputs":{"q":"q"}}`,
		`{"Output": "a", "cost": 2, "metadata": {"m": ""}}`: `{"output":"a","metadata":{"cost":2,"m":""}}`,
		`{"output": "a", "labels": [{"criterion": "c", "value": "Pass"}, {"criterion": "c", "annotator": "bo", "value": ""}]}`: `{"output":"a","labels":[{"criterion":"c","annotator":"imported","value":true}]}`,
	} {
		assert.Equal(t, []string{want}, imported(t, "\ufeff\r\n"+given+"\r\n"))
	}
}

func TestAFailureIsNeverImportedAsAScore(t *testing.T) {
	known := criterion(t, domain.CriterionEntry{Name: "c", Type: domain.YesNo})
	assert.Equal(t, []string{`{"output":"a","scores":[{"criterion":"c","evaluator":"j","value":null,"error":"timed out"}]}`},
		imported(t, `{"output": "a", "scores": [{"criterion": "c", "evaluator": "j", "value": false, "error": "timed out"}]}`, known))
}

func TestFlatObjectsAreATable(t *testing.T) {
	const text = `{"question": "q", "answer": "a", "metadata": {"n": 1}}

{"answer": "b", "question": "r", "late": [1], "correct": true}`
	assert.False(t, inspect(t, text).Native)
	rows := importBy(t, source(text), tabular.Plan{})
	assert.Equal(t, []string{
		`{"inputs":{"question":"q"},"output":"a","metadata":{"n":1}}`,
		`{"inputs":{"question":"r"},"output":"b","metadata":{"late":[1]},"labels":[{"criterion":"correct","annotator":"imported","value":true}]}`,
	}, asLines(rows))
	assert.Equal(t, "line 3", rows[1].Place)
}

func TestChoicesMakeATableOfObjectsThatCouldBeNative(t *testing.T) {
	src := source(`{"input": "q", "output": "a", "fine": "y"}`)
	plan, err := tabular.Choices{Labels: []string{"fine=ok"}}.Plan(src, nil)
	require.NoError(t, err)
	assert.Len(t, importBy(t, src, plan)[0].Labels, 1)
}

func TestABadLineIsNamed(t *testing.T) {
	const good = `{"inputs": {"q": "q"}, "output": "a"}` + "\n"
	for line, message := range map[string]string{
		`{"output": "a`:                  "is not valid JSON",
		`"a"`:                            "is not a JSON object",
		`[{"output": "a"}]`:              "line 2 is not a JSON object",
		"{\"output\": \"caf\xe9\"}":      "another encoding",
		`{"id": 1}`:                      `neither "inputs" nor "output"`,
		`{"output": "a", "output": "b"}`: `"output" appears twice`,
		`{"output": "a", "split": "x"}`:  "is not a split",

		`{"output": "a", "m": 1, "metadata": {"m": 2}}`:                             `"m" appears twice`,
		`{"output": "a", "history": ["hi"]}`:                                        "lacks a role or content",
		`{"output": "a", "labels": [true]}`:                                         "must be a list of objects",
		`{"output": "a", "labels": {"c": true}}`:                                    "must be a list of objects",
		`{"output": "a", "labels": [{"value": true}]}`:                              "Give the criterion of each label a name",
		`{"output": "a", "labels": [{"criterion": "c", "label": true}]}`:            `label 1 has no "value"`,
		`{"output": "a", "labels": [{"criterion": "c", "value": 1, "blind": "y"}]}`: `"blind" in "labels" cannot be a JSON string`,
		`{"output": "a", "labels": [{"criterion": "c", "value": 1, "pick": "x"}]}`:  "not a way of picking",
		`{"criteria": [{"name": "c", "type": "stars", "question": "?"}]}`:           "not a type of criterion",
		`{"output": ` + strings.Repeat("[", 1<<20):                                  "more than 64 deep",
	} {
		got := refusal(t, good+line)
		assert.Contains(t, got, "line 2")
		assert.Contains(t, got, message)
	}
}
