package aligning

import (
	"context"
	"fmt"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/scoring"
)

// scoreTest comes after every choice has been made. It also stores the scores of the pool, whose answers are cached.
func (s *search) scoreTest(ctx context.Context) error {
	for _, ref := range []*Ref{s.report.To, s.report.From} {
		if ref == nil {
			continue
		}
		version, err := s.Store.Read(ctx).Version(ref.VersionID)
		if err != nil {
			return err
		}
		chosen := filter.Filter{Any: []filter.Filter{s.labelledTest(), filter.Items(s.ids())}}
		switch modelled := len(version.Models()) > 0; {
		case !version.Runs() || modelled && s.params.NoModel:
			continue
		case !modelled:
			chosen = filter.Filter{}
		case s.params.Accept && ref == s.report.Best:
			chosen.Any[0] = filter.InSplit(domain.Test)
		}
		if s.params.NoModel && version.Fit != nil {
			if chosen, err = s.judged(ctx, version, chosen); err != nil {
				return err
			}
		}
		step := fmt.Sprintf("Scoring the test split with version %d", ref.Version)
		if err := s.Run(ctx, scoring.Params{VersionID: version.ID, Filter: chosen, Alone: s.params.NoModel}, s.progress.on(step)); err != nil {
			return err
		}
	}
	return nil
}

// judged narrows a choice to the items that each evaluator behind a version has scored, since none may be asked.
func (s *search) judged(ctx context.Context, version domain.Version, chosen filter.Filter) (filter.Filter, error) {
	for _, id := range version.Fit.Sources() {
		source, err := s.Store.Read(ctx).Version(id)
		if err != nil {
			return chosen, err
		}
		if source.Runs() {
			chosen = filter.And(chosen, answeredBy(source))
		}
	}
	return chosen, nil
}
