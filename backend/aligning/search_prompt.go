package aligning

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/judge"
)

const (
	// promptMargin is how many standard errors another prompt or model must gain. It is
	// a fresh roll of the dice, where an added signal only refines what was there.
	promptMargin = 0.5
	// checklistPasses is about how long the checks take, in passes. Each question is read anew for each item.
	checklistPasses = 2.5
)

// The checklist gains most, so the steps before it leave it time. They come first because they change its prompt.
func (s *search) passesWithReserve() float64 {
	if s.wantsChecklist() {
		return 1.3 + checklistPasses
	}
	return 1.3
}

func (s *search) wantsChecklist() bool {
	return s.wants(checklistStep) && s.criterion.Type != domain.MultiSelect
}

// bestLessons has the best candidate's answers, each from a fit that had not seen the item.
func (s *search) bestLessons(ctx context.Context) ([]judge.Lesson, error) {
	lessons, err := s.lessons(s.Store.Read(ctx), s.best.trial.Answers[0])
	for i := range lessons {
		lessons[i].Rationale = s.best.readings[i].Verdict.Rationale
	}
	return lessons, err
}

func (s *search) tryJudge(ctx context.Context, name, detail string, spec domain.Judge, c candidate, margin float64) (err error) {
	c.Judge = &spec
	if c.readings, err = s.survey(ctx, s.deadline, "Trying "+strings.ToLower(name), s.pool, c.Design, c.kinds...); err == nil {
		s.try(name, detail, c, margin)
	}
	return err
}

func (s *search) addExamples(ctx context.Context) error {
	const name = "Examples"
	if s.best.Judge == nil || !s.wants(examplesStep) || len(s.best.Judge.Examples) > 0 {
		return nil
	}
	return s.attempt(ctx, name, s.passesWithReserve(), func(ctx context.Context) error {
		lessons, err := s.bestLessons(ctx)
		if err != nil {
			return err
		}
		spec := *s.best.Judge
		if spec.Examples = examplesFrom(lessons); len(spec.Examples) < 2 {
			return domain.Errorf(domain.Invalid, "The items are too long to serve as examples.")
		}
		return s.tryJudge(ctx, name, domain.Count(len(spec.Examples), "labelled item")+" in the prompt.", spec, s.best, promptMargin)
	})
}

// write has the writer draft something from the best judge's mistakes.
func write[T any](ctx context.Context, s *search, step string, draft func(judge.Writer, context.Context, domain.Judge, []judge.Lesson) (T, error)) (none T, _ error) {
	s.progress.on(step)
	spec := *s.best.Judge
	writer, err := s.Writer(ctx, spec.Host, cmp.Or(s.params.Writer, spec.Model))
	if err != nil {
		return none, err
	}
	lessons, err := s.bestLessons(ctx)
	if err != nil {
		return none, err
	}
	return draft(writer, ctx, spec, teaching(s.criterion.Rubric, lessons))
}

func (s *search) rewrite(ctx context.Context) error {
	const name = "Rules from the disagreements"
	if s.best.Judge == nil || !s.wants(rewriteStep) {
		return nil
	}
	return s.attempt(ctx, name, s.passesWithReserve(), func(ctx context.Context) error {
		spec, err := write(ctx, s, "Writing rules", judge.Writer.Rewrite)
		if err != nil {
			return err
		}
		detail := fmt.Sprintf("%s wrote notes for the judge.", cmp.Or(s.params.Writer, spec.Model))
		return s.tryJudge(ctx, name, detail, spec, s.best, promptMargin)
	})
}

func (s *search) addChecklist(ctx context.Context) error {
	const name = "Checklist"
	if s.best.Judge == nil || !s.wantsChecklist() || slices.Contains(s.best.kinds, fit.Checks) {
		return nil
	}
	return s.attempt(ctx, name, checklistPasses, func(ctx context.Context) (err error) {
		// Checks that the user wrote come before any that a model would.
		spec := *s.best.Judge
		if len(spec.Checks) == 0 {
			if spec.Checks, err = write(ctx, s, "Writing a checklist", judge.Writer.Checks); err != nil {
				return err
			}
		}
		return s.tryJudge(ctx, name, strings.Join(spec.Checks, " "), spec, s.best.plus(fit.Checks), 0)
	})
}
