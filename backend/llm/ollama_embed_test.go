package llm_test

import (
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/types/model"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/llm"
	"assize/backend/llm/llmtest"
)

func TestOnlyLocalEmbeddingModelsAreEmbedders(t *testing.T) {
	server, ollama := scripted(t)
	_, err := ollama.Embedder(t.Context(), llmtest.Embedder)
	assert.Equal(t, domain.NotFound, domain.KindOf(err))

	server.InstallEmbedder(llmtest.Embedder)
	server.InstallEmbedder("big:cloud")
	server.Install(api.ListModelResponse{Name: "innocent", RemoteHost: "https://elsewhere.test", Capabilities: []model.Capability{model.CapabilityEmbedding}})
	found, err := ollama.Embedder(t.Context(), "scripted-embedder")
	require.NoError(t, err)
	all, err := ollama.Embedders(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []llm.Model{found}, all)
	for _, name := range []string{llmtest.Model, "big:cloud", "innocent"} {
		_, err = ollama.Embedder(t.Context(), name)
		assert.Equal(t, domain.Invalid, domain.KindOf(err), name)
	}
}

func TestEmbeddingsComeInOrderAndSimilarTextsAreClose(t *testing.T) {
	server, ollama := scripted(t)
	server.InstallEmbedder(llmtest.Embedder)
	texts := []string{"The cat sat on the mat.", "the cat sat on a rug", "Quarterly revenue grew."}
	for i := range 70 {
		texts = append(texts, fmt.Sprint("filler ", i))
	}
	vectors, err := ollama.Embed(t.Context(), llmtest.Embedder, append(texts, texts[0]))
	require.NoError(t, err)
	require.Len(t, vectors, 74)
	assert.Equal(t, 74, server.Embedded())
	assert.Equal(t, vectors[0], vectors[73])

	cosine := func(a, b int) (sum float32) {
		for i := range vectors[a] {
			sum += vectors[a][i] * vectors[b][i]
		}
		return sum
	}
	assert.InDelta(t, 1, cosine(0, 0), 1e-6)
	assert.Greater(t, cosine(0, 1), cosine(0, 2)+0.5)
}

func TestEmbedRefusesWhatCannotBeEmbedded(t *testing.T) {
	server, ollama := scripted(t)
	server.InstallEmbedder(llmtest.Embedder)
	_, err := ollama.Embed(t.Context(), llmtest.Embedder, []string{"one", " \n"})
	assert.ErrorContains(t, err, "Text 2 of 2 is blank")
	for name, want := range map[string]domain.Kind{"missing": domain.NotFound, llmtest.Model: domain.Invalid, "big:cloud": domain.Invalid} {
		_, err = ollama.Embed(t.Context(), name, []string{"one"})
		assert.Equal(t, want, domain.KindOf(err), name)
	}
	assert.Zero(t, server.Embedded())

	server.Close()
	_, err = ollama.Embed(t.Context(), llmtest.Embedder, []string{"one"})
	assert.ErrorIs(t, err, llm.ErrUnreachable)
}

func TestAFaultyBatchOfEmbeddingsIsRetriedThreeTimes(t *testing.T) {
	for _, fault := range []string{``, `{"error": "crashed"}`, `{"embeddings": [[1]]}`, `{"embeddings": [[], []]}`, `{"embeddings": [[1], [1, 0]]}`} {
		var calls atomic.Int64
		_, ollama := altered(t, "/api/embed", func(w http.ResponseWriter, r *http.Request) {
			sent, _ := io.ReadAll(r.Body)
			assert.JSONEq(t, `{"model": "small:local", "input": ["a", "b"], "truncate": true, "options": null}`, string(sent))
			if calls.Add(1) < 8 {
				_, _ = io.WriteString(w, fault)
			} else {
				_, _ = io.WriteString(w, `{"embeddings": [[1], [-1]]}`)
			}
		})
		_, err := ollama.Embed(t.Context(), "small", []string{"a", "b"})
		assert.Equal(t, domain.Unavailable, domain.KindOf(err), fault)
		assert.EqualValues(t, 4, calls.Load())
		vectors, err := ollama.Embed(t.Context(), "small", []string{"a", "b"})
		require.NoError(t, err)
		assert.Equal(t, [][]float32{{1}, {-1}}, vectors)
	}
}
