package slicing

import (
	"context"

	"assize/backend/filter"
	"assize/backend/store"
)

// EnoughCases is where a pass rate's interval has narrowed to about 18 points each way.
const EnoughCases = 30

// Size is how much data a slice has.
type Size struct {
	SliceID int64  `json:"slice_id"`
	Name    string `json:"name"`
	Items   int    `json:"items"`
	Cases   int    `json:"cases"`
	// Thin is set where there are too few cases to judge by.
	Thin      bool `json:"thin"`
	Synthetic int  `json:"synthetic"`
	// Unsorted counts the items that its function or question has yet to answer, and Error is the commonest that it met.
	Unsorted int    `json:"unsorted"`
	Error    string `json:"error"`
}

// Coverage says how well the slices cover the items.
type Coverage struct {
	Slices []Size `json:"slices"`
	// Outside counts the items in no slice.
	Outside int `json:"outside"`
	// Enough is how many cases a slice needs.
	Enough int `json:"enough"`
}

// Coverage is of the slices that are not archived.
func (s Slicer) Coverage(ctx context.Context) (c Coverage, err error) {
	c = Coverage{Slices: []Size{}, Enough: EnoughCases}
	err = s.Store.Snapshot(ctx, func(r store.Reader) error {
		saved, err := r.ActiveSlices()
		if err != nil {
			return err
		}
		covered := map[int64]bool{}
		for _, slice := range saved {
			size, err := sizeOf(r, slice, covered)
			if c.Slices = append(c.Slices, size); err != nil {
				return err
			}
		}
		all, err := r.Count(filter.Filter{})
		c.Outside = all - len(covered)
		return err
	})
	return c, err
}

func sizeOf(r store.Reader, slice filter.Saved, covered map[int64]bool) (size Size, _ error) {
	items, err := r.Identities(slice.Members())
	if err != nil {
		return size, err
	}
	cases := map[string]bool{}
	for _, item := range items {
		if cases[item.Case], covered[item.ID] = true, true; item.Synthetic {
			size.Synthetic++
		}
	}
	size.SliceID, size.Name, size.Items, size.Cases, size.Thin = slice.ID, slice.Name, len(items), len(cases), len(cases) < EnoughCases
	if size.Unsorted, err = r.Count(slice.Unsorted()); err != nil || size.Unsorted == 0 {
		return size, err
	}
	causes, err := r.CommonErrors(slice.VersionID, 1)
	if len(causes) > 0 {
		size.Error = causes[0]
	}
	return size, err
}

// Proposal is a slice that the metadata suggests.
type Proposal struct {
	Entry  string        `json:"entry"`
	Value  string        `json:"value"`
	Name   string        `json:"name"`
	Filter filter.Filter `json:"filter"`
	Items  int           `json:"items"`
}

// Propose lists those that are not slices yet.
func (s Slicer) Propose(ctx context.Context) ([]Proposal, error) {
	groups, err := store.Ask(ctx, s.Store, func(r store.Reader) ([]store.Group, error) { return r.Unsliced().Get() })
	proposals := make([]Proposal, len(groups))
	for i, g := range groups {
		proposals[i] = Proposal{g.Entry, g.Value, g.Name(), g.Filter(), len(g.ItemIDs)}
	}
	return proposals, err
}
