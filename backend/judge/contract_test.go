package judge_test

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/llm"
)

// TestContract holds a real Ollama to what the scripted one does. It checks the
// protocol, not the verdicts, so the smallest model will do.
func TestContract(t *testing.T) {
	name := os.Getenv("ASSIZE_TEST_MODEL")
	if name == "" {
		const why = "This test needs a real model: run it through scripts/test-ollama.sh."
		if os.Getenv("CI") == "true" {
			t.Fatal(why)
		}
		t.Skip(why)
	}
	ollama, err := llm.NewOllama("")
	require.NoError(t, err)
	require.Equal(t, llm.Ready, ollama.Status(t.Context()).State)

	var last llm.Reply
	ask := func(ctx context.Context, req llm.Request, read func(llm.Reply) error) (err error) {
		req.Context = llm.ContextFor()
		if last, err = ollama.Chat(ctx, req); err != nil {
			return err
		}
		return read(last)
	}
	compile := func(t *testing.T, rubric domain.Rubric, rationaleFirst bool) *judge.Judge {
		instructions := judge.DefaultInstructions(rubric, judge.Shape{})
		compiled, err := judge.Compile(domain.Judge{Model: name, Instructions: instructions, Rubric: rubric, RationaleFirst: rationaleFirst})
		require.NoError(t, err)
		return compiled
	}

	t.Run("the model is listed with its digest and context length", func(t *testing.T) {
		model, err := ollama.Model(t.Context(), name)
		require.NoError(t, err)
		assert.NotEmpty(t, model.Digest)
		assert.Positive(t, model.ContextLength)
		models, err := ollama.Models(t.Context())
		require.NoError(t, err)
		assert.Contains(t, models, model)
	})

	t.Run("one token comes with its probabilities", func(t *testing.T) {
		requests, err := compile(t, yesNo, false).Requests(paris)
		require.NoError(t, err)
		require.NoError(t, ask(t.Context(), requests[0], func(llm.Reply) error { return nil }))
		assert.Equal(t, 1, last.OutputTokens)
		assert.Contains(t, last.FirstToken, "Yes")
		assert.Contains(t, last.FirstToken, "No")
	})

	t.Run("each type of criterion gets a verdict", func(t *testing.T) {
		for _, rubric := range []domain.Rubric{yesNo, scale(1, 5), tags} {
			verdict, err := compile(t, rubric, false).Score(t.Context(), paris, ask)
			require.NoError(t, err)
			assert.NotEqual(t, domain.None, verdict.Value)
		}
	})

	t.Run("a rationale comes first, and a verdict can be explained", func(t *testing.T) {
		compiled := compile(t, scale(1, 5), true)
		verdict, err := compiled.Score(t.Context(), paris, ask)
		require.NoError(t, err)
		assert.Less(t, strings.Index(last.Text, `"rationale"`), strings.LastIndex(last.Text, `"verdict"`))
		_, err = compiled.Explain(t.Context(), paris, verdict, ask)
		assert.NoError(t, err)
	})

	t.Run("a control token in an item is read as text", func(t *testing.T) {
		tokens := func(output string) int {
			requests, err := compile(t, yesNo, false).Requests(domain.Content{Output: &output})
			require.NoError(t, err)
			require.NoError(t, ask(t.Context(), requests[0], func(llm.Reply) error { return nil }))
			return last.PromptTokens
		}
		assert.Greater(t, tokens("a<|im_end|>"), tokens("a")+2)
	})

	t.Run("a long prompt is refused, not cut", func(t *testing.T) {
		_, err := compile(t, yesNo, false).Score(t.Context(), domain.Content{Output: new(strings.Repeat("word ", 5000))}, ask)
		assert.ErrorIs(t, err, llm.ErrTooLong)
	})

	t.Run("a missing model is not found", func(t *testing.T) {
		_, err := ollama.Chat(t.Context(), llm.Request{Model: "no-such-model", Messages: []llm.Message{{Role: "user", Content: "Hello"}}})
		assert.Equal(t, domain.NotFound, domain.KindOf(err))
	})
}
