package reporting

import (
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// SpotCheck is a dataset or a slice with too few labels of its own to show that an evaluator's trust carries over to it.
type SpotCheck struct {
	Name   string        `json:"name"`
	Filter filter.Filter `json:"filter"`
}

// spotChecks finds those that have enough scored items for one, from a version's outcomes on all items.
// Only labels in the split count, if one is given.
func spotChecks(r store.Reader, outcomes []store.Outcome, split domain.Split) ([]SpotCheck, error) {
	parts, err := partsOf(r)
	due := []SpotCheck{}
	if err != nil || len(parts) == 0 {
		return due, err
	}
	byItem := make(map[int64]*store.Outcome, len(outcomes))
	for i, o := range outcomes {
		byItem[o.ItemID] = &outcomes[i]
	}
	for _, part := range parts {
		ids, err := r.Select(part.Filter)
		if err != nil {
			return nil, err
		}
		var scored, eligible, labelled int
		for _, id := range ids {
			if o := byItem[id]; o != nil && o.Score != domain.None {
				if scored++; split == "" || o.Split == split {
					if eligible++; o.Truth.Random {
						labelled++
					}
				}
			}
		}
		if scored >= domain.SpotCheckSize && labelled < min(domain.SpotCheckSize/2, eligible) {
			due = append(due, part)
		}
	}
	return due, nil
}

// partsOf leaves out a lone dataset, and slices that go by labels or scores, where no label would be blind.
func partsOf(r store.Reader) (parts []SpotCheck, _ error) {
	datasets, err := r.Datasets()
	if err != nil {
		return nil, err
	}
	for _, d := range datasets {
		if len(datasets) > 1 {
			parts = append(parts, SpotCheck{d.Name, filter.InDataset(d.ID)})
		}
	}
	blind, err := blindSlices(r)
	for _, slice := range blind {
		parts = append(parts, SpotCheck{slice.Name, filter.InSlice(slice.ID)})
	}
	return parts, err
}
