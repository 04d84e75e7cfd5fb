package reporting

import (
	"assize/backend/domain"
	"assize/backend/stats"
	"assize/backend/store"
)

// corrected takes no label that the version may have learned from, since those hide its errors.
func corrected(criterion domain.Criterion, version domain.Version, outcomes []store.Outcome) *stats.Corrected {
	var items []stats.Pair
	for _, o := range outcomes {
		if o.Stale || o.Chosen || o.Score == domain.None {
			continue
		}
		pair := stats.Pair{Case: o.Case, Score: o.Score}
		if o.Truth.Random && heldOut(criterion, version, o) {
			pair.Truth = o.Truth.Blind
		}
		items = append(items, pair)
	}
	if rate := stats.CorrectedRate(criterion.Rubric, items); rate.Mean != nil {
		return &rate
	}
	return nil
}
