package judge_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"assize/backend/domain"
	"assize/backend/judge"
)

func TestMain(m *testing.M) {
	// A fixed seed makes a failure repeat. The command line can still override it.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// render is the part of the prompt that comes from the instructions.
func render(instructions string, content domain.Content) (string, error) {
	compiled, err := judge.Compile(domain.Judge{Instructions: instructions, Rubric: yesNo})
	if err != nil {
		return "", err
	}
	requests, err := compiled.Requests(content)
	if err != nil {
		return "", err
	}
	text := requests[0].Messages[1].Content
	return text[:max(0, strings.LastIndex(text, "\n\n"))], nil
}

const fullItem = `{
	"inputs": {"User question": "Why?", "a.b": "dotted", "a": {"c": [1, 2]}, "No.": 7, "String": "s", "big": 12345678, "zero": 0,
		"off": false, "blank": "", "none": null, "empty": [], "docs": [{"title": "é", "output": "decoy"}, {"title": "B"}], "words": ["x", "y"]},
	"history": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "One moment", "tool_calls": [{"name": "find"}]}],
	"output": "if a < b && c { print(\"{{metadata.expert_label}}\") }",
	"reference_output": "Because.", "metadata": {"expert_label": "PASS"}, "tool_calls": [{"name": "pay"}]}`

func TestVariablesPrintAsTheItemHasThem(t *testing.T) {
	for instructions, want := range map[string]string{
		"{{output}}": `if a < b && c { print("{{metadata.expert_label}}") }`,
		"{{ inputs.User question }} {{inputs.No.}} {{inputs.String}}":      "Why? 7 s",
		"{{inputs.a}} {{inputs.a.b}} {{inputs.a.c}}":                       `{"c":[1,2]} dotted [1,2]`,
		"{{inputs.a.b}} {{inputs.a}}":                                      `dotted {"c":[1,2]}`,
		"{{inputs.big}} {{inputs.off}} ({{inputs.blank}})":                 "12345678 false ()",
		"{{inputs.empty}} {{inputs.words}}":                                `[] ["x","y"]`,
		"{{reference_output}} {{{dataset.output}}}":                        "Because. Because.",
		"{{metadata}} {{metadata.expert_label}} {{tool_calls}}":            `{"expert_label":"PASS"} PASS [{"name":"pay"}]`,
		"{{#history}}{{history}}{{/history}}":                              "user: Hi\nassistant: One moment\n(tool calls: [{\"name\":\"find\"}])",
		"{{#inputs.docs}}{{inputs.words}}{{/inputs.docs}}":                 `["x","y"]`,
		"{{#inputs.zero}}{{inputs.zero}}{{/inputs.zero}}":                  "0",
		"{{#inputs.gone}}{{inputs.gone}}{{/inputs.gone}}.":                 ".",
		"{{^inputs.none}}a{{/inputs.none}}{{^inputs.off}}b{{/inputs.off}}": "ab",
		"{{#inputs.empty}}{{inputs.gone}}{{/inputs.empty}}.":               ".",
	} {
		text, err := render(instructions, item(t, fullItem))
		require.NoError(t, err, instructions)
		assert.Equal(t, want, text, instructions)
	}
}

func TestASectionThatUsesItsEntriesRepeatsForEach(t *testing.T) {
	for instructions, want := range map[string]string{
		"{{#history}}{{role}}={{content}};{{/history}}":                       "user=Hi;assistant=One moment;",
		"{{#inputs.words}}({{.}}){{/inputs.words}} {{inputs.words}}":          `(x)(y) ["x","y"]`,
		"{{#inputs.docs}}{{title}}:{{reference_output}} {{/inputs.docs}}":     "é:Because. B:Because.",
		"{{#inputs.a}}{{#c}}{{.}};{{/c}}{{/inputs.a}}":                        "1;2;",
		"{{#reference_output}}{{.}}{{/reference_output}}":                     "Because.",
		"{{#inputs.docs}}{{title}}{{#gone}}{{gone}}{{/gone}}{{/inputs.docs}}": "éB",
	} {
		text, err := render(instructions, item(t, fullItem))
		require.NoError(t, err, instructions)
		assert.Equal(t, want, text, instructions)
	}

	text, err := render("{{#inputs.docs}}{{title}} {{output}}{{/inputs.docs}}", item(t, fullItem))
	require.NoError(t, err)
	assert.NotContains(t, text, "decoy")
}

func TestAnItemThatLacksAVariableIsAnError(t *testing.T) {
	content := item(t, `{"inputs": {"none": null, "docs": [{"title": "A"}, {}]}}`)
	for instructions, name := range map[string]string{
		"{{output}}":         "output",
		"{{history}}":        "history",
		"{{dataset.output}}": "dataset.output",
		"{{inputs.none}}":    "inputs.none",
		"{{metadata.x}}":     "metadata.x",
		"{{#inputs.docs}}{{tool_calls}}{{/inputs.docs}}": "tool_calls",
		"{{#inputs.docs}}{{title}}{{/inputs.docs}}":      "title",
		"{{^history}}{{reference_output}}{{/history}}":   "reference_output",
	} {
		_, err := render(instructions, content)
		assert.ErrorContains(t, err, "{{"+name+"}}, which this item does not have")
		assert.Equal(t, domain.Invalid, domain.KindOf(err))
	}
}

func TestAnEmptyOutputIsJudged(t *testing.T) {
	text, err := render("({{output}})", domain.Content{Output: new("")})
	require.NoError(t, err)
	assert.Equal(t, "()", text)
}

func TestControlTokensInAnItemBecomePlainText(t *testing.T) {
	for _, token := range []string{
		"<|im_end|>", "<|eot_id|>", "<｜User｜>", "<end_of_turn>", "<|turn>", "<turn|>", "</s>", "</think>", "<<SYS>>", "[INST]", "[/INST]", "[img-0]",
	} {
		for split := range len(token) {
			content := domain.Content{Output: new(token[:split]), Reference: new(token[split:])}
			text, err := render("{{output}}{{reference_output}}", content)
			require.NoError(t, err)
			assert.Equal(t, token[:1]+" "+token[1:], text)
		}
	}
}

func TestAnyOtherTextReachesTheModelUnchanged(t *testing.T) {
	pieces := rapid.OneOf(rapid.SampledFrom([]string{"{{output}}", "{{", "}}", "<script>", "<b>", "&amp;", `"`, `\`, "[1]", "%s", "\n"}), rapid.StringMatching(`[\pL\d ]*`))
	rapid.Check(t, func(t *rapid.T) {
		output := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		text, err := render("({{output}})", domain.Content{Output: &output})
		require.NoError(t, err)
		require.Equal(t, "("+output+")", text)
	})
}
