package reporting

import (
	"maps"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// said is what a source said of a run's answers to one case.
type said struct {
	outcomes []store.Outcome
	// failed counts the outputs that an evaluator failed on or has yet to score, and missing those that the run lacks.
	failed, missing int
}

func (s said) count() int { return len(s.outcomes) + s.failed + s.missing }

func (s said) mean(tag string) (sum float64) {
	for _, o := range s.outcomes {
		sum += amount(o.Score, tag)
	}
	return sum / float64(len(s.outcomes))
}

// saidOf has an entry for each of a run's cases within a filter that the source applies to.
// A missing output counts in any slice, since it might have been in it.
func (s Source) saidOf(r store.Reader, run domain.Run, within filter.Filter, split domain.Split) (map[string]said, error) {
	chosen := filter.And(filter.InDataset(run.DatasetID), within)
	// An output that has yet to be sorted might be one that the criterion applies to.
	applies, unsliced := filter.InSlice(s.criterion.SliceID), s.criterion
	if unsliced.SliceID = 0; s.criterion.SliceID != 0 {
		slice, err := r.Slice(s.criterion.SliceID)
		if applies = (filter.Filter{Any: []filter.Filter{applies, slice.Unsorted()}}); err != nil {
			return nil, err
		}
	}
	items, err := r.Identities(filter.And(chosen, applies, filter.Scorable(unsliced, s.design)))
	if err != nil {
		return nil, err
	}
	outcomes, err := s.outcomes(r, chosen).Get()
	if err != nil {
		return nil, err
	}
	byItem, abstained, cases := map[int64]store.Outcome{}, map[int64]bool{}, map[string]said{}
	for _, o := range outcomes {
		var counts bool
		if o.Score, counts = s.answer(&o); counts {
			byItem[o.ItemID] = o
		} else {
			abstained[o.ItemID] = true
		}
	}
	// To abstain on an empty output is no verdict on the product.
	empty, err := r.Select(filter.And(filter.Items(slices.Collect(maps.Keys(abstained))), filter.Filter{Field: filter.Output, Op: filter.Matches, Value: domain.TextValue(`^\s*$`)}))
	if err != nil {
		return nil, err
	}
	for _, id := range empty {
		delete(abstained, id)
	}
	for _, item := range items {
		one := cases[item.Case]
		if o := byItem[item.ID]; o.Score != domain.None {
			one.outcomes = append(one.outcomes, o)
		} else if s.EvaluatorID != 0 && !abstained[item.ID] {
			one.failed++
		}
		cases[item.Case] = one
	}
	unanswered, err := r.Unanswered(run.ID)
	for _, u := range unanswered {
		if one := cases[u.Case]; split == "" || u.Split == split {
			one.missing++
			cases[u.Case] = one
		}
	}
	return cases, err
}
