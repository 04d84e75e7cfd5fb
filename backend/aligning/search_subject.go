package aligning

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/llm"
	"assize/backend/scoring"
	"assize/backend/store"
)

// chooseSubject settles what is to be improved, and with which models.
func (s *search) chooseSubject(ctx context.Context) error {
	all, err := s.Store.Read(ctx).EvaluatorsOf(s.criterion.ID)
	if err != nil {
		return err
	}
	named := s.params.EvaluatorID != 0
	if named && !slices.ContainsFunc(all, func(e domain.Evaluator) bool { return e.ID == s.params.EvaluatorID }) {
		return domain.Errorf(domain.NotFound, "That evaluator does not answer %q.", s.criterion.Name)
	}
	all = slices.DeleteFunc(all, func(e domain.Evaluator) bool {
		return isBaseline(e) || named && e.ID != s.params.EvaluatorID || !named && e.Archived
	})
	judgeAt := slices.IndexFunc(all, func(e domain.Evaluator) bool { return e.InUse.Judge != nil })
	switch {
	case judgeAt >= 0 && !s.params.NoModel:
		s.subject, s.models = &all[judgeAt], []string{all[judgeAt].InUse.Judge.Model}
	case named && len(all) > 0:
		s.subject = &all[0]
	case len(s.params.Models) == 0:
		if s.subject, err = s.bestScored(ctx, all); err != nil {
			return err
		}
	}
	if s.params.NoModel || len(s.params.Models) == 0 && judgeAt < 0 && (named || s.subject != nil) {
		return nil
	}
	if err := s.chooseModels(ctx); err != nil || s.subject != nil || len(s.models) == 0 {
		return err
	}
	return s.Store.Write(ctx, s.addFirstJudge)
}

// chooseModels lists each model once, however its name is spelt.
func (s *search) chooseModels(ctx context.Context) error {
	var host string
	if s.subject != nil && s.subject.InUse.Judge != nil {
		host = s.subject.InUse.Judge.Host
	}
	server, err := s.Servers.Named(host)
	if err != nil {
		return err
	}
	names := slices.Concat(s.models, s.params.Models)
	// Another server may list hundreds, and charge for each.
	if len(s.params.Models) == 0 && host == "" {
		// With no server there is still the baseline. A judge's own model is looked for below.
		installed, _ := server.Models(ctx)
		slices.SortStableFunc(installed, func(a, b llm.Model) int { return cmp.Compare(a.Size, b.Size) })
		for _, m := range installed {
			names = append(names, m.Name)
		}
	}
	seen := map[string]bool{}
	s.models = nil
	for _, name := range names {
		m, err := server.Model(ctx, name)
		if err != nil {
			if s.subject != nil && s.subject.InUse.Judge != nil && host == "" && name == s.subject.InUse.Judge.Model && domain.KindOf(err) == domain.NotFound {
				return domain.Errorf(domain.NotFound, "%q runs on %s, which is not installed. Download it, or edit the judge to use another model.", s.subject.Name, name)
			}
			return fmt.Errorf("%w Until then, there is the baseline, which needs no model.", err)
		}
		if !seen[m.Name] {
			seen[m.Name], s.models = true, append(s.models, name)
		}
	}
	return nil
}

func (s *search) defaultJudge(r store.Reader) (*domain.Judge, error) {
	spec, err := scoring.CleanJudge(r, s.criterion, domain.Judge{Model: s.models[0], Rubric: s.criterion.Rubric})
	return &spec, err
}

func (s *search) addFirstJudge(tx *store.Tx) (err error) {
	e := domain.Evaluator{CriterionID: s.criterion.ID, Kind: domain.JudgeKind}
	if e.InUse.Judge, err = s.defaultJudge(tx.Reader); err != nil {
		return err
	}
	if e.Name, err = tx.FreeName(s.criterion.ID, "judge"); err != nil {
		return err
	}
	e, err = tx.AddEvaluator(e)
	s.subject = &e
	return err
}

// bestScored is the evaluator whose stored scores agree best, if any has scored most of the pool.
func (s *search) bestScored(ctx context.Context, evaluators []domain.Evaluator) (best *domain.Evaluator, _ error) {
	kappa := -2.0
	for i, e := range evaluators {
		trial, err := s.stored(ctx, e.InUse)
		if err != nil {
			return nil, err
		}
		if e.InUse.Fit == nil && 2*trial.N > len(s.items) && trial.Kappa > kappa {
			best, kappa = &evaluators[i], trial.Kappa
		}
	}
	return best, nil
}

// stored is the trial of the scores that a version has given. An abstention counts as the commonest
// answer, or a function could win by answering only the easy items.
func (s *search) stored(ctx context.Context, v domain.Version) (fit.Trial, error) {
	scores, err := s.Store.Read(ctx).ScoresOf(s.ids(), []int64{v.ID})
	answers := make([]domain.Value, len(s.items))
	commonest := s.commonest()
	for i, item := range s.items {
		if score := scores[item.ID][v.ID]; !score.Stale {
			if answers[i] = score.Value; score.Abstained {
				answers[i] = commonest
			}
		}
	}
	return fit.Fixed(s.criterion.Rubric, s.examples, answers), err
}
