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

// trainBaseline comes first, so that there is an evaluator whatever becomes of the rest.
func (s *search) trainBaseline(ctx context.Context) error {
	const step = "Training the baseline"
	readings, err := s.survey(ctx, s.deadline, step, s.pool, domain.Design{}, fit.Text)
	if err != nil {
		return err
	}
	s.share(readings)
	design, err := s.fitted(textOnly)
	if err != nil {
		return err
	}
	err = s.Store.Write(ctx, func(tx *store.Tx) error {
		all, err := tx.EvaluatorsOf(s.criterion.ID)
		e := domain.Evaluator{CriterionID: s.criterion.ID, Name: "baseline", Kind: domain.TrainedKind}
		if at := slices.IndexFunc(all, isBaseline); at >= 0 {
			e = all[at]
		}
		if err == nil {
			s.report.Baseline, err = publish(tx, e, design, "", true)
		}
		return err
	})
	if err != nil {
		return err
	}
	return s.Run(ctx, scoring.Params{VersionID: s.report.Baseline.VersionID}, s.progress.on(step))
}
