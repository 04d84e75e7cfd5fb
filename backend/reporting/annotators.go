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
	return store.Ask(ctx, st, func(r store.Reader) (stats.Consensus, error) {
		criterion, err := r.Criterion(criterionID)
		if err != nil {
			return stats.Consensus{}, err
		}
		return store.Remember(r, "consensus "+domain.JSON(criterion), func() (stats.Consensus, error) { return consensus(r, criterion) }, r.Labels(criterionID))
	})
}

func consensus(r store.Reader, criterion domain.Criterion) (stats.Consensus, error) {
	var items []stats.Labelled
	err := r.EachLabelledTwice(criterion, func(caseKey string, labels []domain.Label) {
		items = append(items, labelled(caseKey, domain.BlindLabels(labels)))
	})
	return stats.AnnotatorAgreement(criterion.Rubric, items), err
}

func labelled(caseKey string, labels []domain.Label) stats.Labelled {
	item := stats.Labelled{Case: caseKey}
	for _, label := range labels {
		item.Values = append(item.Values, label.Value)
	}
	return item
}
