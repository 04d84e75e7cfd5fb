// Package scoring is the one path by which items get scores. Its callers differ
// only in which items they hand to it.
package scoring

import (
	"context"
	"encoding/json"
	"fmt"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/judge"
	"assize/backend/llm"
	"assize/backend/store"
)

// JobKind names the jobs that Scorer.Work does.
const JobKind = "score"

// Servers finds the model server that a judge's Host names.
type Servers func(host string) (llm.Server, error)

// Scorer scores one benchmark's items.
type Scorer struct {
	Store   *store.Store
	Servers Servers
}

// Params say what a run scores.
type Params struct {
	VersionID int64         `json:"version_id"`
	Filter    filter.Filter `json:"filter" required:"false"`
	// Explain has the run write the reasons for verdicts that have none, in place of scoring.
	Explain bool `json:"explain" required:"false"`
}

// Job describes a run, after checking that it can start.
func (s Scorer) Job(ctx context.Context, params Params) (domain.Job, error) {
	session, err := s.open(ctx, params.VersionID)
	if err != nil {
		return domain.Job{}, err
	}
	if _, err := s.Store.Read(ctx).Count(params.Filter); err != nil {
		return domain.Job{}, err
	}
	verb := "Judging"
	if params.Explain {
		verb = "Explaining"
	}
	return domain.Job{
		Kind: JobKind, Params: domain.Value(domain.JSON(params)), Subject: fmt.Sprintf("version:%d", params.VersionID),
		Title: fmt.Sprintf("%s %s with %s", verb, session.criterion.Name, session.evaluator.Name),
	}, nil
}

// Work does a job that Job described.
func (s Scorer) Work(ctx context.Context, raw domain.Value, report func(domain.Progress)) error {
	var params Params
	if err := json.Unmarshal([]byte(raw), &params); err != nil {
		return err
	}
	session, err := s.open(ctx, params.VersionID)
	if err != nil {
		return err
	}
	return session.run(ctx, params, report)
}

// Explain gives a verdict its reasons, if it has none yet.
func (s Scorer) Explain(ctx context.Context, versionID, itemID int64) (domain.Score, error) {
	session, err := s.open(ctx, versionID)
	if err != nil {
		return domain.Score{}, err
	}
	item, err := s.Store.Read(ctx).Item(itemID)
	if err != nil {
		return domain.Score{}, err
	}
	return session.explain(ctx, item, session.model.asker(session.contextFor(item.Content), new(bool)))
}

// session is a judge's version, ready to be run.
type session struct {
	store     *store.Store
	version   domain.Version
	evaluator domain.Evaluator
	criterion domain.Criterion
	judge     *judge.Judge
	model     *model
}

func (s Scorer) open(ctx context.Context, versionID int64) (_ *session, err error) {
	n := &session{store: s.Store}
	if n.version, n.evaluator, n.criterion, err = s.Store.Read(ctx).VersionInContext(versionID); err != nil {
		return nil, err
	}
	spec := n.version.Judge
	if spec == nil {
		return nil, domain.Errorf(domain.Invalid, "The scores of %q were made elsewhere, so Assize cannot run it. Import more of them, or add a judge.", n.evaluator.Name)
	}
	if !spec.Rubric.SameAnswers(n.criterion.Rubric) {
		return nil, domain.Errorf(domain.Conflict, "The answers of %q have changed since version %d of %q. Run a later version.",
			n.criterion.Name, n.version.Number, n.evaluator.Name)
	}
	if n.judge, err = judge.Compile(*spec); err != nil {
		return nil, err
	}
	server, err := s.Servers(spec.Host)
	if err != nil {
		return nil, err
	}
	info, err := server.Model(ctx, spec.Model)
	n.model = &model{Model: info, server: server, store: s.Store}
	return n, err
}

// contextFor is the context size that an item needs, and 0 for one that has no prompt.
func (n *session) contextFor(content domain.Content) int {
	requests, err := n.judge.Requests(content)
	if err != nil {
		return 0
	}
	for i := range requests {
		requests[i].MaxTokens += judge.ExtraTokens
	}
	return n.model.FitContext(llm.ContextFor(requests...))
}

// score stores the item's verdict or the failure that it met. Only err ends a run.
func (n *session) score(ctx context.Context, item domain.Item, ask judge.Ask) (failure, err error) {
	score := domain.Score{VersionID: n.version.ID, ItemID: item.ID, ModelDigest: n.model.Digest}
	if score.Verdict, failure = n.judge.Score(ctx, item.Content, ask); failure != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		score.Verdict, score.Error = domain.Verdict{}, failure.Error()
	}
	return failure, n.store.WriteQuickly(context.WithoutCancel(ctx), func(tx *store.Tx) error {
		if n.version.Judge.ReadsReference() {
			// An import may have changed the reference while the model was reading it.
			now, err := tx.Item(item.ID)
			if err != nil {
				return err
			}
			score.Stale = domain.JSON(now.Reference) != domain.JSON(item.Reference)
		}
		return tx.PutScore(score)
	})
}

func (n *session) explain(ctx context.Context, item domain.Item, ask judge.Ask) (domain.Score, error) {
	score, found, err := n.store.Read(ctx).Score(n.version.ID, item.ID)
	switch {
	case err != nil || score.Rationale != "":
		return score, err
	case !found || score.Value == domain.None || score.Stale:
		return score, domain.Errorf(domain.Conflict, "The item has no current verdict to explain. Run the judge on it first.")
	}
	if score.Rationale, err = n.judge.Explain(ctx, item.Content, score.Verdict, ask); err != nil {
		return score, err
	}
	return score, n.store.WriteQuickly(context.WithoutCancel(ctx), func(tx *store.Tx) error { return tx.SetRationale(score) })
}
