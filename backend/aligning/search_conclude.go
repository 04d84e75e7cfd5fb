package aligning

import (
	"context"
	"fmt"
	"slices"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/store"
)

// chance is the cross-validated kappa that luck alone often reaches with a hundred labels.
const chance = 0.15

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
	why := s.outdated
	if answersEnough(s.best.trial, s.inUse) && fit.Beats(rubric, s.examples, s.inUse, s.best.trial) {
		why = "did clearly better in cross-validation"
	}
	if why != "" {
		if err := s.publishBest(ctx); err != nil {
			return err
		}
	}
	if to := s.report.To; to != nil {
		chosen, s.report.Best, s.report.Decided = s.best.trial, to, s.params.Accept
		s.report.Summary = fmt.Sprintf("Version %d of “%s” %s.", to.Version, to.Evaluator, why)
	}
	if chosen.Kappa < chance {
		s.report.Summary += " It still agrees with the labels little better than chance."
	}
	// A new version has to earn its model calls, where the one in use has to be clearly beaten.
	gain, _ := fit.Gain(rubric, s.examples, chosen, baseline)
	if s.wants(textStep) && (s.report.To != nil && gain >= 0 || fit.Beats(rubric, s.examples, chosen, baseline)) {
		s.report.Best = s.report.Baseline
		s.report.Summary += " The baseline, which needs no model, does at least as well."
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
	} else if slices.Equal(kindsOf(design), textOnly.kinds) {
		// That is the baseline over again.
		return nil
	}
	// Checks that the user wrote stay, even where the fit has no use for them.
	if own := s.subject.InUse.Judge; design.Judge != nil && (own == nil || len(own.Checks) == 0) {
		unused := func(check string) bool { return !fit.Touches(design.Fit.Signals(), fit.CheckSignal(check)) }
		design.Judge.Checks = slices.DeleteFunc(slices.Clone(design.Judge.Checks), unused)
	}
	for _, id := range design.Fit.Sources() {
		source, e, _, err := s.Store.Read(ctx).VersionInContext(id)
		if err != nil {
			return err
		}
		if !source.Runs() {
			s.report.Warnings = append(s.report.Warnings, fmt.Sprintf("It reads the imported scores of “%s”, and can score no item that lacks one.", e.Name))
		}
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
