package aligning

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"time"

	"assize/backend/fit"
	"assize/backend/scoring"
)

const (
	raceName = "Race of models"
	// firstHeat is the fewest items that a model is dropped on.
	firstHeat = 30
	// raceShare is the part of the time left that the race may take.
	raceShare = 0.4
)

// race drops the worse half of the other models in each heat, and doubles the items.
// The last one left then has the whole pool to beat the judge's own model on.
func (s *search) race(ctx context.Context) (err error) {
	if len(s.models) == 0 {
		return nil
	}
	spec, rivals := s.best.Judge, s.models[1:]
	if spec == nil {
		// The subject is no judge, so a new one joins its scores.
		if spec, err = s.defaultJudge(s.Store.Read(ctx)); err != nil {
			return err
		}
		rivals = s.models
	}
	var field []candidate
	for _, name := range rivals {
		rival := *spec
		rival.Model = name
		c := candidate{Judge: &rival, Embedder: s.best.Embedder, kinds: s.best.kinds}
		if !slices.Contains(c.kinds, fit.Verdict) {
			c = c.plus(fit.Verdict)
		}
		field = append(field, c)
	}
	deadline := time.Now().Add(time.Duration(raceShare * float64(time.Until(s.deadline))))
	var dropped []string
	for heats := bits.Len(uint(max(len(field), 1) - 1)); len(field) > 0; heats-- {
		if field = s.heat(ctx, deadline, field, s.first(max(len(s.items)>>max(heats, 0), firstHeat)), &dropped); heats <= 0 {
			break
		}
		for _, c := range field[(len(field)+1)/2:] {
			dropped = append(dropped, fmt.Sprintf("%s dropped out at %.2f on %d items.", c.Judge.Model, c.trial.Kappa, c.trial.N))
		}
		field = field[:(len(field)+1)/2]
	}
	if len(field) > 0 {
		winner := field[0]
		if s.try(raceName, strings.Join(append([]string{winner.Judge.Model + " ran to the end."}, dropped...), " "), winner, promptMargin); s.best.Judge == winner.Judge {
			s.pass = passOf(winner.readings)
		}
	} else if len(dropped) > 0 {
		s.skip(raceName, strings.Join(dropped, " "))
	}
	return ctx.Err()
}

// heat runs each candidate on some of the pool, and gives those that finished, best first.
func (s *search) heat(ctx context.Context, deadline time.Time, field []candidate, p pool, dropped *[]string) (finished []candidate) {
	for _, c := range field {
		var err error
		if c.readings, err = s.survey(ctx, deadline, "Racing "+c.Judge.Model, p, c.Design, c.kinds...); err == nil {
			c.trial = fit.CrossValidate(s.criterion.Rubric, p.with(c.readings), fit.Recipe{Kinds: c.kinds})
			finished = append(finished, c)
		} else if time.Now().After(deadline) {
			*dropped = append(*dropped, c.Judge.Model+" ran out of time.")
		} else {
			*dropped = append(*dropped, fmt.Sprintf("%s failed: %v", c.Judge.Model, err))
		}
	}
	slices.SortStableFunc(finished, func(a, b candidate) int { return cmp.Compare(b.trial.Kappa, a.trial.Kappa) })
	return finished
}

func passOf(readings []scoring.Reading) time.Duration {
	return time.Duration(secondsEach(readings) * float64(len(readings)) * float64(time.Second))
}
