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
	subsets, err := subsetsOf(r)
	for i := 0; i < len(all) && err == nil; i++ {
		var tested []WeakSpot
		tested, err = store.Remember(r, all[i].key("weak spots", all[i].Name()), func() ([]WeakSpot, error) { return all[i].tested(subsets) }, all[i].answered.Basis, subsets.Basis)
		for _, spot := range tested {
			spot.Source = all[i].Source
			spots = append(spots, spot)
		}
	}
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

// subset is a spot that may be weak, with its items.
type subset struct {
	WeakSpot
	ids []int64
}

// subsetsOf leaves out the slices that go by labels or scores, which are weak by their making.
func subsetsOf(r store.Reader) (store.Listed[subset], error) {
	blind, err := blindSlices(r)
	// The groups' basis has the slices' names.
	groups, members := r.Unsliced(), make([]store.Listed[int64], len(blind))
	basis := groups.Basis
	for i, slice := range blind {
		members[i] = r.Members(filter.InSlice(slice.ID))
		basis = basis.And(members[i].Basis)
	}
	return store.Listed[subset]{Basis: basis, Get: func() (all []subset, _ error) {
		for i, slice := range blind {
			ids, err := members[i].Get()
			if all = append(all, subset{WeakSpot{Name: slice.Name, SliceID: slice.ID, Filter: filter.InSlice(slice.ID)}, ids}); err != nil {
				return nil, err
			}
		}
		unsliced, err := groups.Get()
		for _, g := range unsliced {
			all = append(all, subset{WeakSpot{Name: g.Name(), Filter: g.Filter()}, g.ItemIDs})
		}
		return all, err
	}}, err
}

// tested has a spot for each test that a subset is large enough for.
func (l led) tested(listed store.Listed[subset]) (spots []WeakSpot, _ error) {
	subsets, err := listed.Get()
	if err != nil || len(subsets) == 0 {
		return nil, err
	}
	outcomes, err := l.answered.Get()
	rubric := l.criterion.Rubric
	var checked []store.Outcome
	for i := range outcomes {
		if l.checked(&outcomes[i]) {
			checked = append(checked, outcomes[i])
		}
	}
	// Tags and numbers have no good end.
	if rubric.Type != domain.YesNo && rubric.Type != domain.Scale {
		outcomes = nil
	}
	scores := gapsIn(outcomes, func(o *store.Outcome) float64 { return amount(o.Score, "") })
	matches := gapsIn(checked, func(o *store.Outcome) float64 { return (1 + stats.ItemAgreement(rubric, o.Truth.Blind, o.Score)) / 2 })
	for _, spot := range subsets {
		if spot.gap = scores(spot.ids); spot.gap.P < 1 {
			spot.Sentence = fmt.Sprintf("“%s” is %s on %s here, and %s elsewhere, by %s.", l.Criterion,
				Amount(rubric.Type, spot.gap.Inside), domain.Count(spot.gap.Cases, "case"), Amount(rubric.Type, spot.gap.Outside), l.Name())
			spots = append(spots, spot.WeakSpot)
		}
		if spot.gap, spot.Agreement = matches(spot.ids), true; spot.gap.P < 1 {
			spot.Sentence = fmt.Sprintf("On “%s”, %s and people are %.0f%% alike on %s here, and %.0f%% elsewhere.", l.Criterion, l.Name(),
				100*spot.gap.Inside, domain.Count(spot.gap.Cases, "case"), 100*spot.gap.Outside)
			spots = append(spots, spot.WeakSpot)
		}
	}
	return spots, err
}

// gapsIn gives the test of whether the outcomes with some ids have lower values than the others.
func gapsIn(outcomes []store.Outcome, value func(*store.Outcome) float64) func(ids []int64) stats.Gap {
	whole := stats.WholeOf(len(outcomes), func(i int) (string, float64) { return outcomes[i].Case, value(&outcomes[i]) })
	return func(ids []int64) stats.Gap {
		var inside []int
		for at := range store.Among(outcomes, ids) {
			inside = append(inside, at)
		}
		return whole.Shortfall(inside)
	}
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
