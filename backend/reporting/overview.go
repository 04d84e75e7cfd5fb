package reporting

import (
	"context"

	"golang.org/x/sync/errgroup"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/stats"
	"assize/backend/store"
)

// sideBySide is how many criteria are measured at once, which leaves readers free for labelling.
const sideBySide = 3

// Standing is where one criterion stands: what people said, and how far each evaluator agrees.
type Standing struct {
	Criterion domain.Criterion `json:"criterion"`
	// Labelled counts the items with a ground truth, and Unsettled the ties among them.
	Labelled  int `json:"labelled"`
	Unsettled int `json:"unsettled"`
	// Truth says how good people find the items. It leaves out those that were picked because of a score.
	Truth   stats.Summary `json:"truth"`
	Results []Result      `json:"results"`
}

// Overview gives the standing of each criterion that is not archived.
func Overview(ctx context.Context, st *store.Store, scope filter.Scope) ([]Standing, error) {
	criteria, err := st.Read(ctx).ActiveCriteria()
	if err != nil {
		return nil, err
	}
	var group errgroup.Group
	group.SetLimit(sideBySide)
	standings := make([]Standing, len(criteria))
	for i, c := range criteria {
		group.Go(func() (err error) {
			// No request's handler is above this goroutine, to keep a fault from ending the app.
			defer domain.Recover(&err)
			standings[i], err = store.Ask(ctx, st, func(r store.Reader) (Standing, error) { return standing(r, c, scope) })
			return err
		})
	}
	return standings, group.Wait()
}

func standing(r store.Reader, criterion domain.Criterion, scope filter.Scope) (Standing, error) {
	chosen, err := r.Resolve(scope)
	if err != nil {
		return Standing{}, err
	}
	labelled := r.Labelled(criterion.ID, chosen)
	s, err := store.Remember(r, "standing "+domain.JSON(criterion.Rubric), func() (Standing, error) {
		all, err := labelled.Get()
		return standingOf(criterion.Rubric, all), err
	}, labelled.Basis)
	if s.Criterion, s.Results = criterion, []Result{}; err != nil {
		return s, err
	}
	evaluators, err := r.EvaluatorsOf(criterion.ID)
	for _, e := range evaluators {
		if e.Archived {
			continue
		}
		result, err := measure(r, e.InUse.ID, scope)
		if err != nil {
			return s, err
		}
		s.Results = append(s.Results, result)
	}
	return s, err
}

func standingOf(rubric domain.Rubric, labelled []store.Outcome) (s Standing) {
	answers := make([]stats.Answer, 0, len(labelled))
	for _, o := range labelled {
		if o.Truth.Value == domain.None {
			continue
		}
		if s.Labelled++; o.Truth.Unsettled {
			s.Unsettled++
		}
		if o.Truth.Blind != domain.None {
			answers = append(answers, stats.Answer{Case: o.Case, Value: o.Truth.Value})
		}
	}
	s.Truth = stats.Summarise(rubric, answers)
	return s
}
