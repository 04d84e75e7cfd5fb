package judge_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/llm"
)

func TestAProductsPromptSeesInputsAndHistoryOnly(t *testing.T) {
	content := domain.Content{Inputs: domain.Fields{{Name: "question", Value: domain.TextValue("a < b & {{c}}")}},
		History: []domain.Message{{Role: "Human", Content: "Hi"}, {Role: "bot", Content: "Hello"}}, Output: new("old"), Reference: new("right")}
	template := domain.Template{Messages: []domain.Turn{{Role: "system", Content: "Be brief."}, {Role: domain.HistoryRole}, {Role: "user", Content: "{{ question }}|{{inputs.question}}"}}}
	req, err := judge.ProductRequest(template, content)
	require.NoError(t, err)
	assert.Equal(t, []llm.Message{{Role: "system", Content: "Be brief."}, {Role: "user", Content: "Hi"}, {Role: "assistant", Content: "Hello"},
		{Role: "user", Content: "a < b & {{c}}|a < b & {{c}}"}}, req.Messages)

	for _, tag := range []string{"{{reference_output}}", "{{output}}", "{{qestion}}"} {
		_, err = judge.ProductRequest(domain.Template{Messages: []domain.Turn{{Role: "user", Content: tag}}}, content)
		assert.ErrorContains(t, err, "The prompt uses", tag)
	}
	assert.ErrorContains(t, judge.CheckProduct(domain.Template{Messages: []domain.Turn{{Content: "{{ reference_output }}"}}}), "for evaluators alone")
}
