package aligning

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/scoring"
)

const (
	// A judge is tried on as many labels as the time allows for every step, within these bounds.
	fewestJudged, mostJudged = 100, 500
	// allPasses is about how many times all the steps together read the pool.
	allPasses = 7
	// paceItems are timed to plan the search.
	paceItems = 8
)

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
	start := candidate{Judge: v.Judge, Embedder: v.Embedder, kinds: kindsOf(v.Design)}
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
	if s.best.trial = s.inUse; v.Fit == nil {
		s.try("Calibration", "Its answers are matched to how often people give each one.", start, 0)
		return nil
	}
	fresh, err := s.Store.Read(ctx).LabelledSince(s.criterion.ID, v.Created)
	s.best = start
	if s.best.kinds, s.best.trial = s.allowed(start.kinds), s.inUse; len(s.best.kinds) < len(start.kinds) {
		s.outdated, s.best.trial = "does without what you left out", s.validated(s.best)
	} else if fresh > 0 {
		s.outdated = "is fitted to the newer labels too"
		s.report.Steps[len(s.report.Steps)-1].Detail += ", as it would be if refitted"
	}
	return err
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
