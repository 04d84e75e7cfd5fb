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

// spotChecks finds those that have enough scored items for one. Only labels in the headline's split count, if it has one.
func spotChecks(r store.Reader, whole Result) ([]SpotCheck, error) {
	parts, err := partsOf(r)
	due := []SpotCheck{}
	for i := 0; i < len(parts) && err == nil; i++ {
		var lacks bool
		if lacks, err = lacksLabels(r, r.Outcomes(whole.CriterionID, whole.VersionID, parts[i].Filter), whole.Split); lacks {
			due = append(due, parts[i])
		}
	}
	return due, err
}

func lacksLabels(r store.Reader, outcomes store.Listed[store.Outcome], split domain.Split) (bool, error) {
	return store.Remember(r, "spot check "+string(split), func() (bool, error) {
		var scored, eligible, labelled int
		all, err := outcomes.Get()
		for _, o := range all {
			if o.Score == domain.None {
				continue
			}
			if scored++; split == "" || o.Split == split {
				if eligible++; o.Truth.Random {
					labelled++
				}
			}
		}
		return scored >= domain.SpotCheckSize && labelled < min(domain.SpotCheckSize/2, eligible), err
	}, outcomes.Basis)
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
