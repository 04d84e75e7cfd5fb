package reporting

import (
	"context"

	"assize/backend/domain"
	"assize/backend/stats"
	"assize/backend/store"
)

// Annotators says how well two people agree with each other on a criterion, by their
// blind labels. It is about the most that an evaluator can be expected to reach.
func Annotators(ctx context.Context, st *store.Store, criterionID int64) (stats.Consensus, error) {
	r := st.Read(ctx)
	criterion, err := r.Criterion(criterionID)
	if err != nil {
		return stats.Consensus{}, err
	}
	var items []stats.Labelled
	err = r.SharedLabels(criterionID, func(caseKey string, labels []domain.Label) {
		items = append(items, stats.Labelled{Case: caseKey, Values: domain.BlindValues(labels)})
	})
	return stats.AnnotatorAgreement(criterion.Rubric, items), err
}
