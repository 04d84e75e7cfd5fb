package checks_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/checks"
	"assize/backend/domain"
	"assize/backend/sandbox"
)

const abstains = domain.None

type use struct {
	name, settings string
	// wanted has the answer for each item.
	wanted map[string]domain.Value
}

func output(text string) string { return `{"output": ` + domain.JSON(text) + `}` }

func against(text, reference string) string {
	return fmt.Sprintf(`{"output": %s, "reference_output": %s}`, domain.JSON(text), domain.JSON(reference))
}

func calling(calls, metadata string) string {
	return `{"output": "", "tool_calls": ` + calls + `, "metadata": ` + metadata + `}`
}

const y, n = domain.Yes, domain.No

var uses = []use{
	{"blank", `{}`, map[string]domain.Value{output("a"): y, output(" "): n}},
	{"business_rule", `{}`, map[string]domain.Value{output("Hello."): abstains, output("A refund of $99.50."): y, output("A Refund of $1,000."): n,
		`{"output": "A refund of $500", "tool_calls": [{"name": "request_approval"}]}`: y}},
	{"contains", `{}`, map[string]domain.Value{output("As an\nAI, I"): n, output("Sure."): y, output("He worked as an aircraft engineer."): y}},
	{"contains", `{"phrases": "a\"; evaluate = 1 //\n\nÉ\\", "wanted": "ALL", "ignore_case": "no"}`, map[string]domain.Value{
		output("E\u0301\\ a\"; evaluate = 1 //"): y, output(`é\ a"; evaluate = 1 //`): n}},
	{"contains", `{"phrases": ["a", "b"], "wanted": "any"}`, map[string]domain.Value{output("b"): y, output("c"): n}},
	{"regex", `{"pattern": "^\\d+ €$", "ignore_case": true}`, map[string]domain.Value{output("12 €"): y, output("a 12 €"): n}},
	{"contains", `{"phrases": ["I can't", "退款"]}`, map[string]domain.Value{output("I can’t."): n, output("可以退款吗"): n, output("Hi can't"): y}},
	{"contains", `{"phrases": ["apolog"], "whole_words": false}`, map[string]domain.Value{output("Apologies."): n}},
	{"regex", `{"pattern": "^(yes|\\d\\-\\d)$"}`, map[string]domain.Value{output("yes\n"): y, output("1-2"): y}},
	{"regex", `{"must_match": false}`, map[string]domain.Value{output("On 2024-01-31."): n, output("Today."): y}},
	{"length", `{"at_most": "2"}`, map[string]domain.Value{output(""): n, output(" a  b "): y, output("a b\nc"): n}},
	{"length", `{"unit": "characters", "at_most": 2}`, map[string]domain.Value{output("😀😀"): y, output("abc"): n}},
	{"length", `{"unit": "lines", "at_most": 2}`, map[string]domain.Value{output("a\r\n\r\nb\n"): y, output("a\nb\nc"): n}},
	{"format", `{}`, map[string]domain.Value{output("- a\n#1 is https://a.example"): y, output("a\n## b"): n, output("a | b\n--- | ---"): n, output("```go\n```"): n, output("|a|\r\n|:-:|\r\n"): n, output("a\n\n---"): y}},
	{"format", `{"allow_code": true}`, map[string]domain.Value{output("```\n# add\n```"): y, output("```\n```\n# A"): n}},
	{"format", `{"allow_lists": false, "allow_links": false}`, map[string]domain.Value{output("1. a"): n, output("http://a.example"): n, output("1999. It was"): y}},
	{"exact_match", `{}`, map[string]domain.Value{against(" PARIS\n", "Paris"): y, against("Paris.", "Paris"): n, output("Paris"): abstains, against("", " "): abstains}},
	{"exact_match", `{"separator": "|", "ignore_case": false}`, map[string]domain.Value{against("b", "a | b"): y, against("B", "a | b"): n, against("", "a |"): n}},
	{"contains_reference", `{"separator": "|"}`, map[string]domain.Value{against("It is B.", "x | b"): y, against("It is.", "x | "): n, against("150 or 1.5", "5"): n, against("5km", "5"): y}},
	{"fuzzy_match", `{}`, map[string]domain.Value{against("Pariz", "paris"): y, against("Parma", "Paris"): n}},
	{"string_similarity", `{"separator": "|"}`, map[string]domain.Value{against("abcd", "x|abce"): "0.75", output("a"): abstains}},
	{"embedding_similarity", `{}`, map[string]domain.Value{against("a", "b"): "0.25", output("a"): abstains}},
	{"valid_json", `{}`, map[string]domain.Value{output(` {"a": [1]} `): y, output("NaN"): n, output("{'a': 1}"): n, output(""): n, output("```json\n{}\n```"): n}},
	{"valid_json", `{"allow_fence": true}`, map[string]domain.Value{output("```JSON\n{}\n```\n"): y, output("Here: ```json\n{}\n```"): n}},
	{"json_schema", `{"schema": "{\n\"properties\": {\"a\": {\"enum\": [null, true]}}, \"additionalProperties\": false}"}`, map[string]domain.Value{
		output(`{"a": null}`): y, output(`{"a": 1}`): n, output(`{"b": true}`): n, output("{"): n}},
	{"tool_call", `{"arguments": {"q": {"ids": [1, 2]}}}`, map[string]domain.Value{
		calling(`[{"name": "x"}, {"function": {"name": "search", "arguments": "{\"z\": 0, \"q\": {\"ids\": [1.0, 2]}}"}}]`, `{}`): y,
		calling(`[{"name": "search", "arguments": {"q": {"ids": [true, 2]}}}]`, `{}`):                                             n,
		calling(`[{"name": "search", "arguments": {"q": {"ids": [1, 2, 3]}}}]`, `{}`):                                             n,
		calling(`[{"name": "search", "arguments": "{broken"}]`, `{}`):                                                             n,
		output("a"): n}},
	{"tool_call", `{"entry": "e"}`, map[string]domain.Value{calling(`[{"name": "f"}]`, `{"e": "f"}`): y, calling(`[{"name": "f"}]`, `{}`): abstains,
		calling(`[{"name": "f", "input": {"a": 1}}]`, `{"e": "{\"name\": \"f\", \"arguments\": {\"a\": 2}}"}`): n}},
	{"word_count", `{}`, map[string]domain.Value{output(" a b\nc"): "3", output(""): "0"}},
	{"turn_count", `{}`, map[string]domain.Value{output("a"): "1", `{"output": "", "history": [{"role": "user"}, {"role": "model"}, {"role": "user"}, {"role": "assistant", "tool_calls": ["f"]}, {"role": "tool"}]}`: "2"}},
	{"token_use", `{"entry": "usage.total"}`, map[string]domain.Value{calling(`[]`, `{"usage": {"total": 0}}`): "0", calling(`[]`, `{"usage.total": "12"}`): "12", output(""): abstains}},
}

func TestEveryTemplateGivesTheRightAnswersInBothLanguages(t *testing.T) {
	tried := map[string]bool{}
	for _, u := range uses {
		tried[u.name] = true
		template, err := checks.Named(u.name)
		require.NoError(t, err)
		check := domain.Check{Name: u.name}
		require.NoError(t, json.Unmarshal([]byte(u.settings), &check.Settings))
		var names []string
		var items []sandbox.Variables
		for text := range u.wanted {
			var item domain.Item
			require.NoError(t, json.Unmarshal([]byte(text), &item))
			names, items = append(names, text), append(items, sandbox.VariablesOf(item, true, map[bool]*float64{true: new(0.25)}[item.Reference != nil]))
		}
		for _, language := range []domain.Language{domain.Python, domain.JavaScript} {
			t.Run(u.name+" "+string(language), func(t *testing.T) {
				t.Parallel()
				source, _, err := checks.Write(check, language)
				require.NoError(t, err)
				rubric := domain.Rubric{Type: map[domain.ResultType]domain.Type{domain.Boolean: domain.YesNo, domain.Float: domain.Number}[template.Result]}
				program := new(sandbox.Sandbox).Open(domain.Code{Language: language, Source: source, Result: template.Result}, rubric)
				defer program.Close()
				require.NoError(t, program.Run(t.Context(), items, func(at int, o sandbox.Outcome) error {
					assert.Empty(t, o.Error, names[at])
					assert.Equal(t, u.wanted[names[at]], o.Value, names[at])
					return nil
				}))
			})
		}
	}
	assert.Len(t, tried, len(checks.All()))
}

func TestABadSettingIsRefusedByItsLabel(t *testing.T) {
	for settings, wanted := range map[[3]string]string{
		{"length", "at_most", "many"}:    "“At most” takes a number",
		{"length", "unit", "pages"}:      "one of words, characters, lines",
		{"length", "colour", "red"}:      "colour",
		{"contains", "phrases", " \n"}:   "at least one line",
		{"json_schema", "schema", "{a}"}: "a JSON object",
		{"nothing", "", ""}:              "nothing",
	} {
		_, _, err := checks.Write(domain.Check{Name: settings[0], Settings: domain.Fields{{Name: settings[1], Value: domain.TextValue(settings[2])}}}, domain.Python)
		assert.ErrorContains(t, err, wanted)
	}
}
