package llmtest_test

import (
	"math"
	"testing"

	"github.com/ollama/ollama/api"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/llm"
	"assize/backend/llm/llmtest"
)

func TestTheFirstMatchingLeaningDecidesAYesOrNo(t *testing.T) {
	server := llmtest.New(t)
	server.Install(api.ListModelResponse{Name: "wise"})
	server.Answer(llmtest.Leanings([]llmtest.Leaning{
		{Model: "wise", When: []string{"cat"}, Yes: 1},
		{When: []string{"cat", "mat"}, Yes: 0.25},
		{When: []string{"cat"}, Yes: 0.125},
	}))
	ollama, err := llm.NewOllama(server.URL)
	require.NoError(t, err)
	ask := func(model, text, schema string) llm.Reply {
		messages := []llm.Message{{Role: "system", Content: "cat mat"}, {Role: "user", Content: text}}
		reply, err := ollama.Chat(t.Context(), llm.Request{Model: model, Messages: messages, Logprobs: schema == "", Schema: []byte(schema)})
		require.NoError(t, err)
		return reply
	}

	assert.Equal(t, map[string]float64{"Yes": 0}, ask("wise:latest", "cat mat", "").FirstToken)
	assert.Equal(t, math.Log(0.25), ask(llmtest.Model, "mat cat", "").FirstToken["Yes"])
	assert.Equal(t, math.Log(0.125), ask(llmtest.Model, "cat", "").FirstToken["Yes"])
	const yesOrNo = `{"properties": {"verdict": {"enum": ["yes", "no"]}}}`
	assert.Contains(t, ask("wise", "cat", yesOrNo).Text, `"verdict": "yes"`)
	assert.Contains(t, ask(llmtest.Model, "cat", yesOrNo).Text, `"verdict": "no"`)

	unmatched, scale := ask("wise", "dog", ""), ask("wise", "cat, from 1 to 5", "")
	server.Answer(nil)
	assert.Equal(t, ask("wise", "dog", ""), unmatched)
	assert.Equal(t, ask("wise", "cat, from 1 to 5", ""), scale)
}
