package reporting

import (
	"assize/backend/domain"
	"assize/backend/stats"
	"assize/backend/store"
)

// corrected takes no label that the version may have learned from, since those hide its errors.
func corrected(criterion domain.Criterion, version domain.Version, outcomes []store.Outcome) *stats.Corrected {
	items, labelled := make([]stats.Pair, 0, len(outcomes)), false
	for _, o := range outcomes {
		if o.Stale || o.Chosen || o.Score == domain.None {
			continue
		}
		pair := stats.Pair{Case: o.Case, Score: o.Score}
		if o.Truth.Random && heldOut(criterion, version, o) {
			pair.Truth, labelled = o.Truth.Blind, true
		}
		items = append(items, pair)
	}
	if !labelled {
		return nil
	}
	if rate := stats.CorrectedRate(criterion.Rubric, items); rate.Mean != nil {
		return &rate
	}
	return nil
}
