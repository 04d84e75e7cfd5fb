package scoring

import (
	"context"
	"fmt"
	"strings"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/store"
)

// session is a version, ready to be run.
type session struct {
	*Sensor
	version        domain.Version
	evaluator      domain.Evaluator
	criterion      domain.Criterion
	names          fit.Names
	readsReference bool
	// coder is set while a run of code is under way.
	coder *Coder
}

func (s Scorer) open(ctx context.Context, versionID int64) (_ *session, err error) {
	n, r := &session{}, s.Store.Read(ctx)
	if n.version, n.evaluator, n.criterion, err = r.VersionInContext(versionID); err != nil {
		return nil, err
	}
	design, wants := n.version.Design, []string{fit.Verdict}
	if !design.Runs() {
		return nil, domain.Errorf(domain.Invalid, "The scores of %q were made elsewhere, so Assize cannot run it. Import more of them, or add a judge.", n.evaluator.Name)
	}
	if !answers(design, n.criterion.Rubric) {
		return nil, domain.Errorf(domain.Conflict, "The answers of %q have changed since version %d of %q. Run a later version, or make one.",
			n.criterion.Name, n.version.Number, n.evaluator.Name)
	}
	if n.readsReference = readsReference(design); design.Fit != nil {
		wants = design.Fit.Signals()
	}
	if n.names, err = SignalNames(r, design); err != nil {
		return nil, err
	}
	n.Sensor, err = s.Sensor(ctx, n.criterion.Rubric, design, wants...)
	return n, err
}

func answers(d domain.Design, r domain.Rubric) bool {
	if d.Code != nil {
		_, err := d.Code.Clean(r)
		return err == nil
	}
	return (d.Judge == nil || d.Judge.Rubric.SameAnswers(r)) && (d.Fit == nil || fit.Check(r, *d.Fit) == nil)
}

// answer gives the fit, if there is one, the last word.
func (n *session) answer(r Reading) (domain.Verdict, error) {
	if r.Failure != nil || n.version.Fit == nil {
		return r.Verdict, r.Failure
	}
	verdict, err := n.names.Predict(n.rubric, *n.version.Fit, r.Signals)
	own := r.Verdict.Rationale
	if own != "" && verdict.Value != r.Verdict.Value {
		own = fmt.Sprintf("The judge itself said %s: %s", n.rubric.Format(r.Verdict.Value), own)
	}
	verdict.Rationale = strings.TrimSpace(own + "\n" + fit.Reasons(*n.version.Fit, r.Signals, n.names))
	return verdict, err
}

// scoreOf is the item's verdict, or the failure that it met.
func (n *session) scoreOf(item domain.Item, reading Reading) (score domain.Score, failure error) {
	score = domain.Score{VersionID: n.version.ID, ItemID: item.ID, ModelDigest: n.digest()}
	if score.Verdict, failure = n.answer(reading); failure != nil {
		score.Verdict, score.Error = domain.Verdict{}, failure.Error()
	}
	return score, failure
}

// keep stores the items' scores, even if the run has been cancelled meanwhile.
func (n *session) keep(ctx context.Context, items []domain.Item, scores []domain.Score) error {
	return n.store.WriteQuickly(context.WithoutCancel(ctx), func(tx *store.Tx) error {
		if n.readsReference {
			// An import may have changed a reference while it was being read.
			now, err := tx.References(idsOf(items))
			if err != nil {
				return err
			}
			for i, item := range items {
				reference, has := now[item.ID]
				scores[i].Stale = has != (item.Reference != nil) || has && reference != *item.Reference
			}
		}
		for _, score := range scores {
			if err := tx.PutScore(score); err != nil {
				return err
			}
		}
		return nil
	})
}

func idsOf(items []domain.Item) []int64 {
	ids := make([]int64, len(items))
	for i, item := range items {
		ids[i] = item.ID
	}
	return ids
}

func (n *session) explain(ctx context.Context, item domain.Item, contextSize int, cost *Cost) (domain.Score, error) {
	score, found, err := n.store.Read(ctx).Score(n.version.ID, item.ID)
	switch {
	case err != nil || score.Rationale != "":
		return score, err
	case !found || score.Value == domain.None || score.Stale:
		return score, domain.Errorf(domain.Conflict, "The item has no current verdict to explain. Run the judge on it first.")
	case n.judge == nil:
		return score, domain.Errorf(domain.Invalid, "%q has no model to ask for reasons.", n.evaluator.Name)
	}
	if score.Rationale, err = n.judge.For(item.Case).Explain(ctx, item.Content, score.Verdict, n.model.asker(contextSize, cost)); err != nil {
		return score, err
	}
	return score, n.store.WriteQuickly(context.WithoutCancel(ctx), func(tx *store.Tx) error { return tx.SetRationale(score) })
}
