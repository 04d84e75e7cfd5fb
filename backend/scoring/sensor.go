package scoring

import (
	"context"
	"maps"
	"strings"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/judge"
	"assize/backend/llm"
	"assize/backend/store"
)

// Sensor finds out about an item all that a fit needs, or that aligning wants to try.
type Sensor struct {
	store  *store.Store
	rubric domain.Rubric
	design domain.Design
	// wants has names of signals, or prefixes of them.
	wants   []string
	sources []int64
	// sourceCode has the code of each source that is code.
	sourceCode      map[int64]*domain.Code
	judge           *judge.Judge
	model, embedder *model
}

// Reading is what a Sensor found.
type Reading struct {
	// Verdict is the judge's own, if it was asked for.
	Verdict domain.Verdict
	Signals fit.Signals
	// Failure is why the signals are incomplete.
	Failure error
	Cost
}

// Sensor readies the design's judge and embedder for reading the wanted signals. Its fit is not used.
func (s Scorer) Sensor(ctx context.Context, rubric domain.Rubric, design domain.Design, wants ...string) (_ *Sensor, err error) {
	n := &Sensor{store: s.Store, rubric: rubric, design: design, wants: wants, sources: domain.SourcesOf(wants), sourceCode: map[int64]*domain.Code{}}
	for _, id := range n.sources {
		source, err := s.Store.Read(ctx).Version(id)
		if n.sourceCode[id] = source.Code; err != nil {
			return nil, err
		}
	}
	if design.Judge != nil {
		if n.judge, err = judge.Compile(*design.Judge); err != nil {
			return nil, err
		}
		if n.model, err = s.chatModel(ctx, design.Judge.Host, design.Judge.Model); err != nil {
			return nil, err
		}
	}
	if design.Embedder != "" {
		n.embedder, err = s.embeddingModel(ctx, design.Embedder)
	}
	return n, err
}

// digest stands for the models' weights.
func (n *Sensor) digest() string {
	var digests []string
	for _, m := range []*model{n.model, n.embedder} {
		if m != nil {
			digests = append(digests, m.Digest)
		}
	}
	return strings.Join(digests, digestSeparator)
}

// contextFor is the context size that an item needs, and 0 for one that has no prompt.
func (n *Sensor) contextFor(content domain.Content) int {
	if n.judge == nil {
		return 0
	}
	requests, err := n.judge.Requests(content)
	checks, _ := n.judge.CheckRequests(content)
	if requests = append(requests, checks...); err != nil {
		return 0
	}
	for i := range requests {
		requests[i].MaxTokens += judge.ExtraTokens
	}
	return n.model.FitContext(llm.ContextFor(requests...))
}

func (n *Sensor) read(ctx context.Context, item domain.Item, contextSize int) Reading {
	r := Reading{Signals: fit.Signals{}}
	if fit.Touches(n.wants, fit.Text) {
		r.Signals = fit.TextSignals(item.Content)
	}
	r.Failure = n.readScores(ctx, item, &r)
	if r.Failure == nil && n.judge != nil {
		r.Failure = n.readJudge(ctx, item, contextSize, &r)
	}
	if r.Failure == nil && n.embedder != nil && fit.Touches(n.wants, fit.Embedding) {
		var signals fit.Signals
		signals, r.Failure = n.embedder.likenesses(ctx, item.Content, &r.Cost)
		maps.Copy(r.Signals, signals)
	}
	return r
}

// readJudge asks one question after another, so that the server reads the item once for all of them.
func (n *Sensor) readJudge(ctx context.Context, item domain.Item, contextSize int, r *Reading) (err error) {
	j, ask := n.judge.For(item.Case), n.model.asker(contextSize, &r.Cost)
	if fit.Touches(n.wants, fit.Verdict) {
		if r.Verdict, err = j.Score(ctx, item.Content, ask); err != nil {
			return err
		}
		maps.Copy(r.Signals, fit.VerdictSignals(fit.Verdict, n.rubric, r.Verdict))
	}
	for i, question := range n.design.Judge.Checks {
		if name := fit.CheckSignal(question); fit.Touches(n.wants, name) {
			answer, err := j.Check(ctx, item.Content, i, ask)
			if err != nil {
				return err
			}
			maps.Copy(r.Signals, fit.VerdictSignals(name, domain.Rubric{Type: domain.YesNo}, answer))
		}
	}
	return nil
}

// readScores leaves out a score that is missing, failed or stale. A fit that needs it then says so.
func (n *Sensor) readScores(ctx context.Context, item domain.Item, r *Reading) error {
	if len(n.sources) == 0 {
		return nil
	}
	scores, err := n.store.Read(ctx).ScoresOf([]int64{item.ID}, n.sources)
	for versionID, score := range scores[item.ID] {
		switch name, code := fit.SourceSignal(versionID), n.sourceCode[versionID]; {
		case score.Stale || score.Error != "":
		case code != nil:
			r.Signals[name] = code.Evidence(n.rubric, score.Verdict)
		default:
			maps.Copy(r.Signals, fit.VerdictSignals(name, n.rubric, score.Verdict))
		}
	}
	return err
}
