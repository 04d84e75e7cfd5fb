package llm

import (
	"context"
	"slices"
	"strings"

	"github.com/ollama/ollama/api"

	"assize/backend/domain"
)

// embedBatch keeps each call well within the time-out and the limit on a reply's size.
const embedBatch = 32

// Embed asks an embedding model on the server itself. Ollama cuts a text that
// is too long for the model: such models often hold only a few hundred tokens,
// and the start of a text still says what it is like.
func (o *Ollama) Embed(ctx context.Context, model string, texts []string) ([][]float32, error) {
	if isCloud(model) {
		return nil, notLocal(model)
	}
	// Ollama would fail the whole batch without saying why.
	if at := slices.IndexFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }); at >= 0 {
		return nil, domain.Errorf(domain.Invalid, "Text %d of %d is blank, so it has no embedding. Leave it out.", at+1, len(texts))
	}
	vectors := make([][]float32, 0, len(texts))
	for batch := range slices.Chunk(texts, embedBatch) {
		request := api.EmbedRequest{Model: bareName(model) + localSuffix, Input: batch, Truncate: new(true)}
		response, err := call(ctx, o, "api/embed", model, request, func(r *api.EmbedResponse) bool {
			return len(r.Embeddings) == len(batch) && ofOneLength(r.Embeddings)
		})
		if err != nil {
			return nil, o.callError(ctx, model, err)
		}
		vectors = append(vectors, response.Embeddings...)
	}
	if !ofOneLength(vectors) {
		return nil, domain.Errorf(domain.Unavailable, "The model %q gave embeddings of different lengths, as if it had been replaced meanwhile. Try again.", model)
	}
	return vectors, nil
}

func ofOneLength(vectors [][]float32) bool {
	return !slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) == 0 || len(v) != len(vectors[0]) })
}
