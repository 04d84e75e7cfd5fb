package reporting

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/stats"
	"assize/backend/store"
)

// falseAlarm is the chance that any weak spot at all is reported where there is none.
const falseAlarm = 0.05

// WeakSpot is a slice, or a value of the metadata, that does worse than the other items by more than luck.
type WeakSpot struct {
	Source
	// Name and Filter are the slice's. SliceID is 0 for a value of the metadata that is no slice yet.
	Name    string        `json:"name"`
	SliceID int64         `json:"slice_id"`
	Filter  filter.Filter `json:"filter"`
	// Agreement is set where it is the evaluator that is weak there, and not the product.
	Agreement bool   `json:"agreement"`
	Sentence  string `json:"sentence"`

	gap stats.Gap
}

// WeakSpots lists them, the surest first. Every test made counts against each, so that many slices do not make many findings.
func WeakSpots(ctx context.Context, st *store.Store, scope filter.Scope) (spots []WeakSpot, err error) {
	err = st.Snapshot(ctx, func(r store.Reader) error {
		chosen, err := r.Resolve(scope)
		if err != nil {
			return err
		}
		all, err := leads(r, chosen)
		if err == nil {
			spots, err = weakSpots(r, all)
		}
		return err
	})
	return spots, err
}

func weakSpots(r store.Reader, all []led) ([]WeakSpot, error) {
	spots := []WeakSpot{}
	err := eachSubset(r, func(subset WeakSpot, ids []int64) {
		inside := make(map[int64]bool, len(ids))
		for _, id := range ids {
			inside[id] = true
		}
		for _, lead := range all {
			spots = append(spots, lead.tested(subset, inside)...)
		}
	})
	// Holm's method.
	slices.SortStableFunc(spots, func(a, b WeakSpot) int { return cmp.Compare(a.gap.P, b.gap.P) })
	found := 0
	for found < len(spots) && spots[found].gap.P <= falseAlarm/float64(len(spots)-found) {
		found++
	}
	return spots[:found], err
}

// blindSlices lists the slices in use that go by neither labels nor scores.
func blindSlices(r store.Reader) ([]filter.Saved, error) {
	saved, err := r.Slices()
	return slices.DeleteFunc(slices.Clone(saved), func(s filter.Saved) bool { return s.Archived || s.Filter.Expanded(saved).ReadsAnswers() }), err
}

// eachSubset leaves out the slices that go by labels or scores, which are weak by their making.
func eachSubset(r store.Reader, visit func(WeakSpot, []int64)) error {
	blind, err := blindSlices(r)
	if err != nil {
		return err
	}
	for _, slice := range blind {
		ids, err := r.Select(slice.Members())
		if err != nil {
			return err
		}
		visit(WeakSpot{Name: slice.Name, SliceID: slice.ID, Filter: filter.InSlice(slice.ID)}, ids)
	}
	groups, err := r.Unsliced()
	for _, g := range groups {
		visit(WeakSpot{Name: g.Name(), Filter: g.Filter()}, g.ItemIDs)
	}
	return err
}

// tested has a spot for each test that the subset is large enough for.
func (l led) tested(spot WeakSpot, inside map[int64]bool) (spots []WeakSpot) {
	var scores, matches []stats.Marked
	rubric := l.criterion.Rubric
	for _, o := range l.outcomes {
		// Tags and numbers have no good end.
		if rubric.Type == domain.YesNo || rubric.Type == domain.Scale {
			scores = append(scores, stats.Marked{Case: o.Case, Value: amount(o.Score, ""), In: inside[o.ItemID]})
		}
		if l.checked(o) {
			matches = append(matches, stats.Marked{Case: o.Case, Value: (1 + stats.ItemAgreement(rubric, o.Truth.Blind, o.Score)) / 2, In: inside[o.ItemID]})
		}
	}
	spot.Source = l.Source
	if spot.gap = stats.Shortfall(scores); spot.gap.P < 1 {
		spot.Sentence = fmt.Sprintf("“%s” is %s on %s here, and %s elsewhere, by %s.", l.Criterion,
			Amount(rubric.Type, spot.gap.Inside), domain.Count(spot.gap.Cases, "case"), Amount(rubric.Type, spot.gap.Outside), l.Name())
		spots = append(spots, spot)
	}
	if spot.gap, spot.Agreement = stats.Shortfall(matches), true; spot.gap.P < 1 {
		spot.Sentence = fmt.Sprintf("On “%s”, %s and people are %.0f%% alike on %s here, and %.0f%% elsewhere.", l.Criterion, l.Name(),
			100*spot.gap.Inside, domain.Count(spot.gap.Cases, "case"), 100*spot.gap.Outside)
		spots = append(spots, spot)
	}
	return spots
}

// Amount writes a mean answer as people read it.
func Amount(t domain.Type, x float64) string {
	if t == domain.YesNo || t == domain.MultiSelect {
		return fmt.Sprintf("%.1f%%", 100*x)
	}
	if t == domain.Scale {
		return fmt.Sprintf("%.2f", x)
	}
	return fmt.Sprintf("%.4g", x)
}
