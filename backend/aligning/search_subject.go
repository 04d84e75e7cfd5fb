package aligning

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/llm"
	"assize/backend/scoring"
	"assize/backend/store"
)

const (
	// A judge is tried on as many labels as the time allows for every step, within these bounds.
	fewestJudged, mostJudged = 100, 500
	// allPasses is about how many times all the steps together read the pool.
	allPasses = 7
	// paceItems are timed to plan the search.
	paceItems = 8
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
	server, err := s.Servers("")
	if err != nil {
		return err
	}
	names := slices.Concat(s.models, s.params.Models)
	if len(s.params.Models) == 0 {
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

// stored is the trial of the scores that a version has given.
func (s *search) stored(ctx context.Context, v domain.Version) (fit.Trial, error) {
	scores, err := s.Store.Read(ctx).ScoresOf(s.ids(), []int64{v.ID})
	answers := make([]domain.Value, len(s.items))
	for i, item := range s.items {
		if score := scores[item.ID][v.ID]; !score.Stale {
			answers[i] = score.Value
		}
	}
	return fit.Fixed(s.criterion.Rubric, s.examples, answers), err
}

// measureSubject finds what there is to beat, and calibrates it.
func (s *search) measureSubject(ctx context.Context) (err error) {
	if s.subject == nil {
		return nil
	}
	v := s.subject.InUse
	if s.params.NoModel && v.Fit != nil && len(v.Models()) > 0 {
		return domain.Errorf(domain.Invalid, "%q is fitted over a model's answers, so it cannot be aligned without that model.", s.subject.Name)
	}
	s.report.From = refTo(*s.subject, v)
	start := candidate{Design: domain.Design{Judge: v.Judge, Embedder: v.Embedder}, kinds: kindsOf(v.Design)}
	if v.Fit == nil && (v.Judge == nil || s.params.NoModel) {
		start = candidate{kinds: []string{fit.SourceSignal(v.ID)}}
	} else if v.Fit == nil {
		start.kinds = []string{fit.Verdict}
	}
	if start.readings, err = s.firstPass(ctx, start); err != nil {
		return err
	}
	switch {
	case v.Fit != nil:
		// It has learned from these very labels, so only a cross-validation of its recipe is fair.
		s.inUse = s.validated(start)
	case start.Judge != nil:
		s.inUse = s.asItStands(start.readings)
	default:
		s.inUse, err = s.stored(ctx, v)
	}
	if err != nil || s.inUse.N < fit.MinLabels {
		return cmp.Or(err, s.tooFewAnswers(start.readings))
	}
	s.report.Steps = append(s.report.Steps, Step{Name: "In use", Detail: fmt.Sprintf("%s, version %d", s.subject.Name, v.Number), Kappa: &s.inUse.Kappa, Kept: true})
	if fit.Inverted(s.criterion.Rubric, s.with(start.readings), start.kinds[0]) {
		s.report.Warnings = append(s.report.Warnings, fmt.Sprintf(
			"The answers of %q run against the labels. Check that yes, or the top of the scale, means good in both.", s.subject.Name))
	}
	if s.best.trial = s.inUse; v.Fit != nil {
		s.best, s.best.trial = start, s.inUse
	} else {
		s.try("Calibration", "Its answers are matched to how often people give each one.", start, 0)
	}
	return nil
}

func (s *search) tooFewAnswers(readings []scoring.Reading) error {
	for _, reading := range readings {
		if reading.Failure != nil {
			return domain.Errorf(domain.Conflict, "%q answers too few of the labelled items to be aligned. %w", s.subject.Name, reading.Failure)
		}
	}
	return domain.Errorf(domain.Conflict, "%q has scored fewer than %d of the labelled items in train and valid. Score more of them first.", s.subject.Name, fit.MinLabels)
}

// firstPass reads the pool with a candidate, and narrows the pool to what its judge has time for.
func (s *search) firstPass(ctx context.Context, c candidate) ([]scoring.Reading, error) {
	const step = "Reading the labelled items"
	readings, err := s.survey(ctx, s.deadline, step, s.first(paceItems), c.Design, c.kinds...)
	if err == nil {
		if c.Judge != nil {
			affordable := time.Until(s.deadline).Seconds() / (allPasses * max(secondsEach(readings), 1e-3))
			// A round number, so that a resumed search picks the same items and finds their answers cached.
			s.pool = s.first(min(max(int(affordable)/50*50, fewestJudged), mostJudged))
		}
		readings, err = s.survey(ctx, s.deadline, step, s.pool, c.Design, c.kinds...)
	}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		if s.pool, readings = s.reached(readings); s.enough() != nil {
			return nil, domain.Errorf(domain.Conflict, "The model read only %s in the time given. Align again: its answers so far are kept.", domain.Count(len(s.items), "item"))
		}
		err = nil
	}
	s.pass = passOf(readings)
	return readings, err
}

// secondsEach leaves out the slowest item, which also had the shared start of the prompt to read.
func secondsEach(readings []scoring.Reading) float64 {
	sum, slowest, n := 0.0, 0.0, 0
	for _, reading := range readings {
		if reading.Seconds > 0 {
			sum, slowest, n = sum+reading.Seconds, max(slowest, reading.Seconds), n+1
		}
	}
	if n < 2 {
		return sum
	}
	return (sum - slowest) / float64(n-1)
}
