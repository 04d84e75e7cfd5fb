package aligning

import (
	"context"
	"errors"
	"slices"
	"time"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/scoring"
)

// search is one alignment under way.
type search struct {
	Aligner
	pool
	params   Params
	progress progress
	report   Report
	deadline time.Time

	// subject is the evaluator to improve, and inUse how it does. There may be none.
	subject *domain.Evaluator
	inUse   fit.Trial
	// models race, the subject's own first. There are none in a search without a judge.
	models []string
	// pass is how long the best judge takes to read the pool once.
	pass time.Duration
	best candidate
	// outdated says why the fit in use is to be replaced even if nothing beats its recipe.
	outdated string
}

// candidate is a design whose fit is still to be made.
type candidate struct {
	domain.Design
	// kinds are the signals that the fit may use.
	kinds []string
	// readings has the signals of the candidate's own judge.
	readings []scoring.Reading
	trial    fit.Trial
}

func (c candidate) plus(kinds ...string) candidate {
	c.kinds = slices.Concat(c.kinds, kinds)
	return c
}

func (a Aligner) align(ctx context.Context, params Params, progress progress) error {
	started := time.Now()
	s := &search{Aligner: a, params: params, progress: progress, report: newReport()}
	var err error
	if s.pool, err = a.poolFor(ctx, params.CriterionID); err != nil {
		return err
	}
	if err := s.keep(ctx, alignKind, params.CriterionID, s.report); err != nil {
		return err
	}
	// The baseline comes first, so that there is an evaluator whatever becomes of the rest.
	if s.report.Baseline, err = a.trainBaseline(ctx, s.pool, progress); err != nil {
		return err
	}
	s.deadline = time.Now().Add(time.Duration(params.Minutes * float64(time.Minute)))
	for _, step := range []func(context.Context) error{
		s.runCode, s.chooseSubject, s.measureSubject, s.race, s.addExamples, s.rewrite, s.addChecklist,
		s.addEvaluators, s.addEmbeddings, s.addText, s.conclude,
	} {
		if err := step(ctx); err != nil {
			return err
		}
		s.report.Labels, s.report.Seconds = len(s.items), time.Since(started).Seconds()
		if err := s.keep(ctx, alignKind, params.CriterionID, s.report); err != nil {
			return err
		}
	}
	if s.report.To != nil {
		if err := s.keep(ctx, originKind, s.report.To.VersionID, s.report); err != nil {
			return err
		}
	}
	return s.scoreTest(ctx)
}

func (s *search) wants(step string) bool { return !slices.Contains(s.params.Without, step) }

func (s *search) validated(c candidate) fit.Trial {
	return fit.CrossValidate(s.criterion.Rubric, s.with(c.readings), fit.Recipe{Kinds: c.kinds})
}

// answersEnough keeps a candidate from winning by failing on the hard items.
func answersEnough(trial, other fit.Trial) bool { return trial.N > 0 && 10*trial.N >= 9*other.N }

// try makes the candidate the best if it gains more than so many standard errors, and records the step.
func (s *search) try(name, detail string, c candidate, margin float64) {
	if c.trial = s.validated(c); !answersEnough(c.trial, s.best.trial) {
		s.skip(name, "Too many of the labelled items lack an answer from it.")
		return
	}
	gain, standardError := fit.Gain(s.criterion.Rubric, s.examples, s.best.trial, c.trial)
	step := Step{Name: name, Detail: detail, Kappa: &c.trial.Kappa, Kept: len(s.best.kinds) == 0 || gain > margin*standardError}
	if s.best.trial.N > 0 {
		step.Gain = &gain
	}
	if s.report.Steps = append(s.report.Steps, step); step.Kept {
		s.best = c
	}
}

func (s *search) skip(name, why string) {
	s.report.Steps = append(s.report.Steps, Step{Name: name, Detail: why})
}

// survey reads some of the pool, until the deadline at the latest.
func (s *search) survey(ctx context.Context, deadline time.Time, step string, p pool, design domain.Design, wants ...string) ([]scoring.Reading, error) {
	report := s.progress.on(step)
	sensor, err := s.Sensor(ctx, s.criterion.Rubric, design, wants...)
	if err != nil {
		return nil, err
	}
	if len(design.Models()) > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	return sensor.Survey(ctx, p.items, report)
}

const noTime = "There was no time for it."

// attempt runs a step that needs a model, if there is time for so many passes. One that
// fails is only left out, since what the earlier steps found still holds.
func (s *search) attempt(ctx context.Context, name string, passes float64, step func(context.Context) error) error {
	if time.Until(s.deadline) < time.Duration(passes*float64(s.pass)) {
		s.skip(name, noTime)
		return nil
	}
	timed, cancel := context.WithDeadline(ctx, s.deadline)
	defer cancel()
	switch err := step(timed); {
	case err == nil || ctx.Err() != nil:
		return ctx.Err()
	case timed.Err() != nil || errors.Is(err, context.DeadlineExceeded):
		s.skip(name, noTime)
	default:
		s.skip(name, err.Error())
	}
	return nil
}
