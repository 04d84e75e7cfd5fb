package aligning

import (
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/scoring"
	"assize/backend/store"
)

var textOnly = candidate{kinds: []string{fit.Text}}

// isBaseline reports whether an evaluator goes by text signals alone.
func isBaseline(e domain.Evaluator) bool {
	return e.Kind == domain.TrainedKind && slices.Equal(kindsOf(e.InUse.Design), textOnly.kinds)
}

// BaselineJob describes the training of a criterion's baseline, and nothing else.
func (a Aligner) BaselineJob(ctx context.Context, criterionID int64) (domain.Job, error) {
	p, err := a.poolFor(ctx, criterionID)
	return job(baselineKind, criterionID, criterionID, "Training a baseline for %s", p.criterion.Name), err
}

func (a Aligner) baseline(ctx context.Context, criterionID int64, progress progress) error {
	p, err := a.poolFor(ctx, criterionID)
	if err == nil {
		_, err = a.trainBaseline(ctx, p, progress)
	}
	return err
}

// trainBaseline also gives the pool its text signals.
func (a Aligner) trainBaseline(ctx context.Context, p pool, progress progress) (ref *Ref, err error) {
	report := progress.on("Training the baseline")
	for i, item := range p.items {
		p.examples[i].Signals = fit.TextSignals(item.Content)
	}
	design, err := p.fitted(textOnly)
	if err != nil {
		return nil, err
	}
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		all, err := tx.EvaluatorsOf(p.criterion.ID)
		e := domain.Evaluator{CriterionID: p.criterion.ID, Name: "baseline", Kind: domain.TrainedKind}
		if at := slices.IndexFunc(all, isBaseline); at >= 0 {
			e = all[at]
		}
		if err == nil {
			ref, err = publish(tx, e, design, "", true)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return ref, a.Run(ctx, scoring.Params{VersionID: ref.VersionID}, report)
}
