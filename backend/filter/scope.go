package filter

import "assize/backend/domain"

// Scope is the everyday choice of items, by name. An empty part chooses all.
type Scope struct {
	Dataset string `json:"dataset,omitempty"`
	Split   string `json:"split,omitempty"`
	Slice   string `json:"slice,omitempty"`
	// Within, if set, narrows the choice further.
	Within *Filter `json:"-"`
}

// Filter resolves the scope against a benchmark's datasets and slices.
func (s Scope) Filter(datasets []domain.Dataset, saved []Saved) (Filter, error) {
	var f Filter
	if s.Within != nil {
		f.All = append(f.All, *s.Within)
	}
	if s.Dataset != "" {
		dataset, err := domain.Named("dataset", s.Dataset, datasets, func(d domain.Dataset) string { return d.Name })
		if err != nil {
			return f, err
		}
		f.All = append(f.All, InDataset(dataset.ID))
	}
	if s.Slice != "" {
		slice, err := domain.Named("slice", s.Slice, saved, func(s Saved) string { return s.Name })
		if err != nil {
			return f, err
		}
		f.All = append(f.All, InSlice(slice.ID))
	}
	if s.Split != "" {
		split, err := domain.ParseSplit(s.Split)
		if err != nil {
			return f, err
		}
		f.All = append(f.All, InSplit(split))
	}
	return f, nil
}
