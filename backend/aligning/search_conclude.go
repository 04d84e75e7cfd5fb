package aligning

import (
	"context"
	"fmt"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/fit"
	"assize/backend/scoring"
	"assize/backend/store"
)

// conclude keeps the evaluator in use unless it is clearly beaten.
func (s *search) conclude(ctx context.Context) error {
	rubric, baseline := s.criterion.Rubric, s.validated(textOnly)
	s.report.Steps = append(s.report.Steps, Step{Name: "Baseline", Detail: "Text signals alone, with no model.", Kappa: &baseline.Kappa, Kept: s.subject == nil})
	if s.subject == nil {
		s.report.Best, s.report.Summary = s.report.Baseline, "There was no judge to improve, so the result is the baseline, which needs no model."
		return nil
	}
	chosen := s.inUse
	s.report.Best, s.report.Summary = s.report.From, fmt.Sprintf("Nothing beat “%s” by more than luck could, so it stays as it is.", s.subject.Name)
	if answersEnough(s.best.trial, s.inUse) && fit.Beats(rubric, s.examples, s.inUse, s.best.trial) {
		if err := s.publishBest(ctx); err != nil {
			return err
		}
		chosen, s.report.Best, s.report.Decided = s.best.trial, s.report.To, s.params.Accept
		s.report.Summary = fmt.Sprintf("Version %d of “%s” did clearly better in cross-validation.", s.report.To.Version, s.report.To.Evaluator)
	}
	if s.wants(textStep) && fit.Beats(rubric, s.examples, chosen, baseline) {
		s.report.Best = s.report.Baseline
		s.report.Summary += " The baseline, which needs no model, does better."
	}
	return nil
}

func (s *search) publishBest(ctx context.Context) error {
	design, err := s.fitted(s.best)
	if err != nil {
		return err
	}
	kind := domain.TrainedKind
	if design.Judge != nil {
		kind = domain.JudgeKind
		unused := func(check string) bool { return !fit.Touches(design.Fit.Signals(), fit.CheckSignal(check)) }
		design.Judge.Checks = slices.DeleteFunc(slices.Clone(design.Judge.Checks), unused)
	}
	return s.Store.Write(ctx, func(tx *store.Tx) error {
		all, err := tx.EvaluatorsOf(s.criterion.ID)
		e := *s.subject
		if e.Kind != kind {
			e = domain.Evaluator{CriterionID: s.criterion.ID, Name: domain.Excerpt(e.Name, domain.MaxName-20) + " aligned", Kind: kind}
			if at := slices.IndexFunc(all, func(other domain.Evaluator) bool { return other.Name == e.Name && other.Kind == kind }); at >= 0 {
				e = all[at]
			}
		}
		if err == nil {
			s.report.To, err = publish(tx, e, design, "Aligned", s.params.Accept)
		}
		return err
	})
}

// scoreTest comes after every choice has been made. It also stores the scores of the pool, whose answers are cached.
func (s *search) scoreTest(ctx context.Context) error {
	test := filter.InSplit(domain.Test)
	labelled := filter.And(test, filter.Operand{Field: filter.Truth, Criterion: s.criterion.ID}.Exists())
	for _, ref := range []*Ref{s.report.To, s.report.From} {
		if ref == nil {
			continue
		}
		version, err := s.Store.Read(ctx).Version(ref.VersionID)
		if err != nil {
			return err
		}
		chosen := filter.Filter{Any: []filter.Filter{labelled, filter.Items(s.ids())}}
		switch modelled := len(version.Models()) > 0; {
		case !version.Runs() || modelled && s.params.NoModel:
			continue
		case !modelled:
			chosen = filter.Filter{}
		case s.params.Accept && ref == s.report.Best:
			chosen.Any[0] = test
		}
		if version.Fit != nil {
			for _, id := range version.Fit.Sources() {
				chosen = filter.And(chosen, filter.Operand{Field: filter.Score, Version: id}.Exists())
			}
		}
		step := fmt.Sprintf("Scoring the test split with version %d", ref.Version)
		if err := s.Run(ctx, scoring.Params{VersionID: version.ID, Filter: chosen}, s.progress.on(step)); err != nil {
			return err
		}
	}
	return nil
}
