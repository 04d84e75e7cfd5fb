package store

import (
	"slices"

	"assize/backend/domain"
)

// EvaluatorsNamed lists the active evaluators of that name and criterion. An empty name matches all.
func (r Reader) EvaluatorsNamed(criterion, name string) ([]domain.Evaluator, error) {
	found, err := r.ActiveEvaluators()
	if criterion != "" {
		var c domain.Criterion
		if c, err = r.CriterionNamed(criterion); err != nil {
			return nil, err
		}
		found, err = r.evaluators("c.id = ? AND NOT e.archived", c.ID)
	}
	if err != nil || name == "" {
		return found, err
	}
	if _, err := domain.Named("evaluator", name, found, func(e domain.Evaluator) string { return e.Name }); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(found, func(e domain.Evaluator) bool { return domain.NameKey(e.Name) != domain.NameKey(name) }), nil
}

// FreeName is the first of "NAME", "NAME 2"... that none of a criterion's evaluators has.
func (r Reader) FreeName(criterionID int64, stem string) (string, error) {
	others, err := r.EvaluatorsOf(criterionID)
	return domain.FreeName(stem, others, func(e domain.Evaluator) string { return e.Name }), err
}

// EvaluatorNamed finds one evaluator, archived or not. criterion may be empty where the name is enough.
func (r Reader) EvaluatorNamed(criterion, name string) (domain.Evaluator, error) {
	found, err := r.evaluators("NOT of_slice AND ? IN ('', c.name_key)", domain.NameKey(criterion))
	if err == nil && criterion != "" {
		_, err = r.CriterionNamed(criterion)
	}
	if err != nil {
		return domain.Evaluator{}, err
	}
	e, err := domain.Named("evaluator", name, found, func(e domain.Evaluator) string { return e.Name })
	namesake := func(other domain.Evaluator) bool {
		return other.ID != e.ID && domain.NameKey(other.Name) == domain.NameKey(name)
	}
	if err == nil && slices.ContainsFunc(found, namesake) {
		return e, domain.Errorf(domain.Invalid, "Several criteria have an evaluator called %q. Name the criterion too.", name)
	}
	return e, err
}

// EvaluatorIDs finds the active evaluators with the names, of any criterion. It is nil for no names.
func (r Reader) EvaluatorIDs(names []string) (*[]int64, error) {
	var ids []int64
	for _, name := range names {
		found, err := r.EvaluatorsNamed("", name)
		if err != nil {
			return nil, err
		}
		for _, e := range found {
			ids = append(ids, e.ID)
		}
	}
	if names == nil {
		return nil, nil
	}
	return &ids, nil
}
