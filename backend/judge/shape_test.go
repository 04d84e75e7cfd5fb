package judge_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"assize/backend/domain"
	"assize/backend/judge"
)

var shape = judge.Shape{
	Inputs: []string{"user_question"}, OptionalInputs: []string{"context"}, Metadata: []string{"system"},
	History: judge.Sometimes, Reference: judge.Sometimes,
}

func TestVariablesAreThoseThatItemsHave(t *testing.T) {
	assert.Equal(t, []string{"output"}, judge.Variables(judge.Shape{}))
	assert.Equal(t, []string{"inputs.user_question", "inputs.context", "history", "output", "reference_output", "metadata.system"}, judge.Variables(shape))
}

func TestUnknownNamesEachVariableThatNoItemHas(t *testing.T) {
	unknown, err := judge.Unknown(`{{inputs}} {{inputs.context.title}} {{dataset.output}} {{inputs.contexts}} {{outptu}} {{outptu}}
		{{#history}}{{role}} {{speaker}}{{/history}} {{^tool_calls}}{{metadata.model}}{{/tool_calls}}`, shape)
	require.NoError(t, err)
	assert.Equal(t, []string{"inputs.contexts", "outptu", "speaker", "tool_calls", "metadata.model"}, unknown)

	_, err = judge.Unknown("{{output", shape)
	assert.Equal(t, domain.Invalid, domain.KindOf(err))
}

func TestDefaultInstructionsShowWhatAnItemHasButNeverItsMetadata(t *testing.T) {
	instructions := judge.DefaultInstructions(yesNo, shape)
	assert.NotContains(t, instructions, "metadata")

	text, err := render(instructions, item(t, `{"inputs": {"user_question": "Why?"}, "output": "Because.", "reference_output": "It is so."}`))
	require.NoError(t, err)
	assert.Equal(t, "User question:\nWhy?\n\nReference answer:\nIt is so.\n\nResponse to judge:\nBecause.", text)
}

func TestDefaultInstructionsShowEveryInputWhateverItIsCalled(t *testing.T) {
	names := rapid.SliceOfNDistinct(rapid.StringMatching(`[aé. {}#/_\n]{0,4}`), 1, 3, rapid.ID)
	rapid.Check(t, func(t *rapid.T) {
		var s judge.Shape
		content := paris
		for i, name := range names.Draw(t, "names") {
			if rapid.Bool().Draw(t, "optional") {
				s.OptionalInputs = append(s.OptionalInputs, name)
			} else {
				s.Inputs = append(s.Inputs, name)
			}
			content.Inputs = append(content.Inputs, domain.Field{Name: name, Value: domain.NumberValue(float64(100 + i))})
		}
		instructions := judge.DefaultInstructions(yesNo, s)
		unknown, err := judge.Unknown(instructions, s)
		require.NoError(t, err)
		require.Empty(t, unknown)

		text, err := render(instructions, content)
		require.NoError(t, err)
		for _, field := range content.Inputs {
			require.Contains(t, text, string(field.Value))
		}
	})
}
