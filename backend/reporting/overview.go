package reporting

import (
	"context"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/stats"
	"assize/backend/store"
)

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
func Overview(ctx context.Context, st *store.Store, scope filter.Scope) (standings []Standing, err error) {
	err = st.Snapshot(ctx, func(r store.Reader) error {
		criteria, err := r.ActiveCriteria()
		standings = make([]Standing, len(criteria))
		for i := 0; i < len(criteria) && err == nil; i++ {
			standings[i], err = standing(r, criteria[i], scope)
		}
		return err
	})
	return standings, err
}

func standing(r store.Reader, criterion domain.Criterion, scope filter.Scope) (Standing, error) {
	s := Standing{Criterion: criterion, Results: []Result{}}
	chosen, err := r.Resolve(scope)
	if err != nil {
		return s, err
	}
	labelled, err := r.Labelled(criterion.ID, chosen)
	if err != nil {
		return s, err
	}
	var answers []stats.Answer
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
	s.Truth = stats.Summarise(criterion.Rubric, answers)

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
