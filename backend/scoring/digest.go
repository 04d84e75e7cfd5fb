package scoring

import (
	"context"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/store"
)

// digestSeparator joins the digests of a design's judge and embedder.
const digestSeparator = "+"

func (s Scorer) chatModel(ctx context.Context, host, name string) (*model, error) {
	server, err := s.Servers.Named(host)
	if err != nil {
		return nil, err
	}
	m := &model{name: name, server: server, host: host, store: s.Store, awaited: s.Awaited}
	if m.Model, err = server.Model(ctx, name); err != nil {
		return nil, err
	}
	return m, m.record(ctx)
}

func (s Scorer) embeddingModel(ctx context.Context, name string) (*model, error) {
	ollama, err := s.Servers.Ollama()
	if err != nil {
		return nil, err
	}
	m := &model{name: name, embed: ollama.Embed, store: s.Store}
	if m.Model, err = ollama.Embedder(ctx, name); err != nil {
		return nil, err
	}
	return m, m.record(ctx)
}

// record keeps the model's digest.
func (m *model) record(ctx context.Context) error {
	name := domain.ModelAt(m.name, m.host)
	known, err := m.store.Read(ctx).LastDigests()
	if err != nil || known[name] == m.Digest {
		return err
	}
	return m.store.WriteQuickly(ctx, func(tx *store.Tx) error { return tx.SetDigest(name, m.Digest) })
}

// NoticeModels looks whether Ollama's models in use have changed. One that cannot be found just now has not.
// Other servers are asked only for a run, so that opening a benchmark contacts none.
func (s Scorer) NoticeModels(ctx context.Context) error {
	evaluators, err := s.Store.Read(ctx).ActiveEvaluators()
	seen := map[string]bool{}
	for _, e := range evaluators {
		if key := domain.JSON(e.InUse.Models()); !seen[key] && (e.InUse.Judge == nil || e.InUse.Judge.Host == "") {
			seen[key] = true
			_, _ = s.Sensor(ctx, domain.Rubric{}, e.InUse.Design)
		}
	}
	return err
}

// LatestDigest is what a score of the design would carry if it were made now, as far as is known.
func LatestDigest(r store.Reader, d domain.Design) (string, error) {
	known, err := r.LastDigests()
	var digests []string
	for _, name := range d.Models() {
		digests = append(digests, known[name])
	}
	return strings.Join(digests, digestSeparator), err
}

// ModelChanged reports whether any of a version's scores, or of those that it reads, came from other weights than the latest.
func ModelChanged(r store.Reader, v domain.Version) (bool, error) {
	if v.Fit != nil {
		for _, id := range v.Fit.Sources() {
			source, err := r.Version(id)
			if err != nil {
				return false, err
			}
			if changed, err := ModelChanged(r, source); changed || err != nil {
				return changed, err
			}
		}
	}
	latest, err := LatestDigest(r, v.Design)
	if err != nil || latest == "" {
		return false, err
	}
	scored, err := r.ModelDigests(v.ID)
	return slices.ContainsFunc(scored, func(digest string) bool { return digest != latest }), err
}
