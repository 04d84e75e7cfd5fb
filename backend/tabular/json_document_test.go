package tabular_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/tabular"
)

func TestJSONGivesTheSameItemsHoweverItIsLaidOut(t *testing.T) {
	const a, b = `{"question": "Why, \"then\"?", "answer": "So ] }", "n": 1}`, `{"question": "NaN", "answer": "é\\", "n": NaN}`
	spread := strings.NewReplacer(`{"`, "{\n  \"", `, "`, ",\r\n  \"")
	wanted := []string{`{"inputs":{"question":"Why, \"then\"?"},"output":"So ] }","metadata":{"n":1}}`, `{"inputs":{"question":"NaN"},"output":"é\\"}`}
	for name, text := range map[string]string{
		"lines": a + "\n" + b, "a list": "[" + a + "," + b + "]", "an indented list": "\ufeff[\n" + spread.Replace(a+",\n"+b) + ",\n]\n",
		"indented objects": spread.Replace(a + "\n" + b), "two lists": "[" + a + "]\n[" + b + "]",
		"a wrapper":   `{"version": 2, "people": [{"name": "ana"}], "body": {"rows": [` + a + ", " + b + `]}, "after": [1]}`,
		"from a chat": "```json\n[" + a + ",\n" + b + "]\n```", "commented lines": "# Mine\n" + a + "\n// More\n" + b,
		"lists as columns": `{"question": ["Why, \"then\"?", "NaN"], "answer": ["So ] }", "é\\"], "n": [1, null]}`,
		"pandas":           `{"question": {"0": "Why, \"then\"?", "1": "NaN"}, "answer": {"0": "So ] }", "1": "é\\"}, "n": {"0": 1, "1": null}}`,
	} {
		assert.Equal(t, wanted, imported(t, text), name)
	}
}

func TestADocumentThatCannotBeReadSaysWhere(t *testing.T) {
	for text, message := range map[string]string{
		"[\n{\"answer\": \"a\"},\n{\"answer\": \"b":                               "ends at line 3, in the middle",
		"[\n{\"answer\": \"a\"},\n{\"answer\" \"b\"}]":                            "line 3 is not valid JSON",
		`{"train": [{"answer": "a"}], "test": [{"answer": "b"}]}`:                 `several lists that could hold the items: "train", "test"`,
		`[{"answer": "` + strings.Repeat("x", tabular.MaxRowBytes):                "larger than 10 MB",
		`[{"answer": ` + strings.Repeat("[", 99) + strings.Repeat("]", 99) + "}]": "more than 64 deep",
	} {
		assert.Contains(t, refusal(t, text), message)
	}
	rows := importBy(t, source(`{"train": [{"answer": "a"}], "test": [{"answer": "b"}]}`), tabular.Plan{Sheet: "Test"})
	assert.Equal(t, []string{`{"output":"b"}`}, asLines(rows))
}

func TestNestedRecordsGiveARowForEachOutput(t *testing.T) {
	assert.Equal(t, []string{
		`{"case":"7","inputs":{"question":"Why?"},"output":"So.","metadata":{"annotators":["ana","ben"],"model":"a"},"labels":[{"criterion":"overall","annotator":"ana","value":4},{"criterion":"overall","annotator":"ben","value":5}]}`,
		`{"case":"7","inputs":{"question":"Why?"},"output":"No.","metadata":{"annotators":["ana","ben"],"model":"b"},"labels":[{"criterion":"overall","annotator":"ben","value":2}]}`,
	}, imported(t, `[{"id": 7, "question": "Why?", "annotators": ["ana", "ben"], "responses": [
		{"response": "So.", "model": "a", "Overall": [4, 5]}, {"response": "No.", "model": "b", "Overall": [null, 2]}]}]`))
	assert.Equal(t, []string{`{"inputs":{"case.question":"Why?"},"output":"So.","metadata":{"run.ms":3}}`},
		imported(t, `{"run": {"answer": "So.", "ms": 3}, "case.question": "Why?"}`))
	assert.Contains(t, refusal(t, `[{"question": "a", "responses": [{"response": "x"}]}, {"question": "b", "responses": "none"}]`), `line 1: "responses" should be a list of objects`)
}

func TestTextIsReadInTheEncodingThatIsNamed(t *testing.T) {
	const text = "question;answer\nCaf\xe9?;\x93Oui\x94, 3 \x80\n"
	assert.Contains(t, refusal(t, text), "--encoding windows-1252")
	assert.Equal(t, []string{`{"inputs":{"question":"Café?"},"output":"“Oui”, 3 €"}`}, asLines(importBy(t, source(text), tabular.Plan{Encoding: "Windows-1252"})))
	_, err := tabular.Inspect(source(text), nil, tabular.Plan{Encoding: "ansi"})
	assert.ErrorContains(t, err, "not an encoding")
}

func TestEachBadRowIsNamedAndCanBeSkipped(t *testing.T) {
	for text, places := range map[string][]string{
		"answer,label.ok.ana,split\na,yes,\nb,maybe,\nc,no,,extra\nd,no,\ne,dunno,\nf,yes,\n": {`row 3, column "label.ok.ana"`, "cell 4 of row 4", `row 6, column "label.ok.ana"`},
		"{\"answer\": \"a\"}\n{\"answer\": \n{\"answer\": \"d\"}\n7\n{\"answer\": \"f\"}":     {"line 2 is not valid", "line 4 is not a JSON object"},
	} {
		preview := inspect(t, text)
		require.Len(t, preview.Faults, len(places))
		for i, place := range places {
			assert.Contains(t, preview.Faults[i], place)
		}
		assert.Equal(t, preview.Faults[0], preview.Problem)
		rows := importBy(t, source(text), tabular.Plan{Skip: true})
		assert.Equal(t, "adf", *rows[0].Output+*rows[1].Output+*rows[2].Output)
	}
	preview, err := tabular.Inspect(source("answer,n\n"+strings.Repeat("a,1\n", 50)+"b,2,3\n\"open,3\nc,4\n"), nil, tabular.Plan{Skip: true})
	require.NoError(t, err)
	assert.Contains(t, preview.Problem, "quote mark that does not close", "the rows after it cannot be told apart, so none is skipped")
}

func TestOwnWordsAreAskedAboutAndThenRead(t *testing.T) {
	const text = "answer,label.support.ana\na,Full\nb,partly\nc,None of it\nd,FULL\ne,n/a\n"
	assert.Equal(t, []tabular.Words{{Criterion: "support", Words: []string{"Full", "partly", "None of it", "n/a"}, Choices: []string{"Yes", "No", "1", "2", "3", "4", "5"}}}, inspect(t, text).Words)
	plan := tabular.Plan{Meanings: []tabular.Meaning{{Word: "full", Answer: "3"}, {Word: "Partly", Answer: "2"}, {Word: "None of it", Answer: "1"}, {Word: "n/a"}}}
	preview, err := tabular.Inspect(source(text), nil, plan)
	require.NoError(t, err)
	assert.Equal(t, []any{"", 4, []string{"None of it", "partly", "Full"}}, []any{preview.Problem, preview.Labels, preview.NewCriteria[0].Levels})
	assert.Equal(t, "3", string(importBy(t, source(text), plan)[3].Labels[0].Value))

	plan.Meanings = plan.Meanings[:2]
	preview, err = tabular.Inspect(source(text), nil, plan)
	require.NoError(t, err)
	assert.Contains(t, preview.Problem, `"None of it"`, "a word that is left over is never guessed")
}

func FuzzAJSONDocumentIsReadOrRefused(f *testing.F) {
	for _, seed := range []string{`[{"answer": "a"}, {"answer": NaN}]`, `{"a": {"b": [{"answer": "\"]"}]}}`, `{"answer": {"0": "a"}}`, `[{"responses": [{"text": "a", "x": [1]}], "annotators": ["a"]}]`,
		`{"messages": [{"role": "assistant", "content": [{"type": "text"}]}]}`, `{"data": {"answer": "a"}, "annotations": [{"result": [{"from_name": "c", "value": {"rating": 1}}]}]}`,
		`{"run_id": "a", "key": "k", "score": 1}`, `{"vars": {}, "gradingResult": {"componentResults": [{"pass": true}]}, "response": {"output": "a"}}`, `{"context": {"span_id": "a"}, "attributes": {"input.value": "a"}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		plan := tabular.Plan{Skip: len(text)%2 == 0}
		if preview, err := tabular.Inspect(source(text), nil, plan); err == nil && preview.Problem == "" {
			importBy(t, source(text), plan)
		}
	})
}
