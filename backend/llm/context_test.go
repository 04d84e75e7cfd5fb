package llm_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"assize/backend/llm"
)

func prompt(text string, times, maxTokens int) llm.Request {
	return llm.Request{Messages: []llm.Message{{Content: strings.Repeat(text, times)}}, MaxTokens: maxTokens}
}

func TestTheContextDoublesUntilItHoldsTheLargestRequest(t *testing.T) {
	assert.Equal(t, 4096, llm.ContextFor())
	assert.Equal(t, 4096, llm.ContextFor(prompt("word ", 2000, 1)))
	assert.Equal(t, 8192, llm.ContextFor(prompt("word ", 2000, 1000)), "the reply needs room too")
	assert.Equal(t, 16384, llm.ContextFor(prompt("word ", 9000, 1), prompt("word ", 10, 1)))
}

func TestDigitsAndOtherScriptsGetATokenEach(t *testing.T) {
	for _, character := range []string{"7", "{", "語", "ж"} {
		assert.Greater(t, llm.ContextFor(prompt(character, 4096, 1)), 4096, character)
	}
}

func TestAContextNeverExceedsTheModels(t *testing.T) {
	assert.Equal(t, 8192, llm.Model{ContextLength: 8192}.FitContext(16384))
	assert.Equal(t, 4096, llm.Model{ContextLength: 8192}.FitContext(4096))
	assert.Equal(t, 16384, llm.Model{}.FitContext(16384))
}
