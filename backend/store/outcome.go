package store

import (
	"cmp"
	"slices"
	"sync"

	"assize/backend/domain"
	"assize/backend/filter"
)

// Outcome is what figures need to know of one item.
type Outcome struct {
	ItemID int64
	Case   string
	Split  domain.Split
	// Truth is shared with other outcomes, and never nil.
	Truth *domain.GroundTruth
	// Score is None where the evaluator met an error, or abstained.
	Score     domain.Value
	Abstained bool
	Stale     bool
	// Chosen is set for a score of live traffic that the lowest rate among the listed ones did not, or would not, draw.
	// A figure with such scores would lean to the items or the times that had a better chance.
	Chosen bool
}

var noTruth = &domain.GroundTruth{}

// joined is what every outcome of a criterion draws on.
type joined struct {
	Basis
	chosen Listed[int64]
	places Listed[entry[placed]]
	truths Listed[entry[*domain.GroundTruth]]
}

// join keeps to the items that a criterion applies to.
func (r Reader) join(criterionID int64, f filter.Filter) (joined, error) {
	c, err := r.Criterion(criterionID)
	j := joined{chosen: r.Members(filter.And(f, filter.InSlice(c.SliceID))), places: r.placings(), truths: r.truthsOf(criterionID)}
	j.Basis = j.chosen.And(j.places.Basis, j.truths.Basis)
	return j, err
}

// outcomesOf has an outcome for each chosen item of a column, for fill to finish.
func outcomesOf[T any](j joined, column Listed[entry[T]], fill func(o *Outcome, value T, live bool)) ([]Outcome, error) {
	entries, err1 := column.Get()
	chosen, err2 := j.chosen.Get()
	if err := cmp.Or(err1, err2); err != nil || len(entries) == 0 {
		return nil, err
	}
	places, err1 := j.places.Get()
	truths, err2 := j.truths.Get()
	outcomes := make([]Outcome, 0, min(len(entries), len(chosen)))
	for _, id := range chosen {
		value, found := seek(&entries, id)
		if !found {
			continue
		}
		if place, found := seek(&places, id); found {
			truth, _ := seek(&truths, id)
			outcomes = append(outcomes, Outcome{ItemID: id, Case: place.caseKey, Split: splits[place.split], Truth: cmp.Or(truth, noTruth)})
			fill(&outcomes[len(outcomes)-1], value, place.live)
		}
	}
	return outcomes, cmp.Or(err1, err2)
}

// Labelled lists the items that pass the filter and have had a label for the criterion, oldest first.
func (r Reader) Labelled(criterionID int64, f filter.Filter) Listed[Outcome] {
	j, err := r.join(criterionID, f)
	if err != nil {
		return failed[Outcome](err)
	}
	return Listed[Outcome]{j.Basis, sync.OnceValues(func() ([]Outcome, error) {
		return outcomesOf(j, j.truths, func(*Outcome, *domain.GroundTruth, bool) {})
	})}
}

// Outcomes lists the items that pass the filter and that the version has been run on, oldest first.
func (r Reader) Outcomes(criterionID, versionID int64, f filter.Filter) Listed[Outcome] {
	var liveID, drawnBy int64
	j, err := r.join(criterionID, f)
	err = cmp.Or(err, r.scan(`SELECT coalesce((SELECT id FROM datasets WHERE name = ?), 0), coalesce((SELECT evaluator_id FROM evaluator_versions WHERE id = ? AND design <> '{}'), 0)`,
		[]any{domain.LiveDataset, versionID}, &liveID, &drawnBy))
	if err != nil {
		return failed[Outcome](err)
	} else if f.NamesItems(liveID) {
		drawnBy = 0
	}
	scores, draws := r.scoresBy(versionID), r.drawsOf(drawnBy)
	return Listed[Outcome]{j.And(scores.Basis, draws.Basis), sync.OnceValues(func() ([]Outcome, error) {
		drawn, unread := draws.Get()
		var lots []entry[float64]
		lowest := 1.0
		outcomes, err := outcomesOf(j, scores, func(o *Outcome, s *scored, live bool) {
			if o.Score, o.Abstained, o.Stale = s.value, s.abstained, s.stale; !live || drawnBy == 0 {
				return
			}
			d, found := seek(&drawn, o.ItemID)
			if !found {
				d = draw{lot: 1, rate: 1}
			}
			if lowest = min(lowest, d.rate); !o.Truth.Random {
				lots = append(lots, entry[float64]{o.ItemID, d.lot})
			}
		})
		for i := 0; i < len(outcomes) && len(lots) > 0; i++ {
			lot, found := seek(&lots, outcomes[i].ItemID)
			outcomes[i].Chosen = found && lot >= lowest
		}
		return outcomes, cmp.Or(err, unread)
	})}
}

// Among yields those of the outcomes that have one of the ids, with their places. Both lists are oldest first.
func Among(outcomes []Outcome, ids []int64) func(yield func(int, *Outcome) bool) {
	return func(yield func(int, *Outcome) bool) {
		at := 0
		if len(ids) > 0 {
			at, _ = slices.BinarySearchFunc(outcomes, ids[0], func(o Outcome, id int64) int { return cmp.Compare(o.ItemID, id) })
		}
		for _, id := range ids {
			for at < len(outcomes) && outcomes[at].ItemID < id {
				at++
			}
			if at == len(outcomes) || outcomes[at].ItemID == id && !yield(at, &outcomes[at]) {
				return
			}
		}
	}
}
