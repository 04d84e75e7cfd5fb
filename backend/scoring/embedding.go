package scoring

import (
	"context"
	"crypto/sha256"
	"math"
	"strings"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/store"
)

// likenesses are the cosines of the output with each text that it may be compared with.
// They are cached in place of the embeddings, which are a thousand times as large.
func (m *model) likenesses(ctx context.Context, content domain.Content, cost *Cost) (signals fit.Signals, err error) {
	sources := fit.Sources(content)
	texts := []string{*content.Output}
	for _, source := range sources {
		texts = append(texts, source.Text)
	}
	key := sha256.Sum256([]byte(m.Digest + domain.JSON([]any{content.Output, sources})))
	if cached, err := m.store.Read(ctx).CachedReply(key[:], &signals); cached || err != nil {
		return signals, err
	}
	// A blank output is like nothing.
	vectors := make([][]float32, len(texts))
	if strings.TrimSpace(texts[0]) != "" && len(sources) > 0 {
		cost.Called = true
		if vectors, err = m.embed(ctx, m.name, texts); err != nil {
			return nil, err
		}
	}
	signals = fit.Signals{}
	for i, source := range sources {
		signals[fit.Embedding+":"+source.Name] = cosine(vectors[0], vectors[i+1])
	}
	return signals, m.store.WriteQuickly(context.WithoutCancel(ctx), func(tx *store.Tx) error { return tx.CacheReply(key[:], signals) })
}

func cosine(a, b []float32) float64 {
	var ab, aa, bb float64
	for i := range min(len(a), len(b)) {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	if aa == 0 || bb == 0 {
		return 0
	}
	return ab / math.Sqrt(aa*bb)
}
