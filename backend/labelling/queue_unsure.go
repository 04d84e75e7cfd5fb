package labelling

import (
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// mostUnsure is how many items a queue picks by score. By then the evaluator is worth fitting again.
const mostUnsure = 50

// mixInUnsure makes every other item one that the version nearly answered otherwise, one to a case.
//
// They come from the later half of the shuffle and never from the test split. Taking them
// from anywhere would leave the random items without the hard ones, and flatter the evaluator.
func (q *Queue) mixInUnsure(r store.Reader, versionID int64) error {
	_, _, criterion, err := r.VersionInContext(versionID)
	if err != nil {
		return err
	}
	unlabelled := filter.Not(filter.Operand{Field: filter.Truth, Criterion: criterion.ID}.Exists())
	open, err := r.SelectForLabelling(unlabelled, []int64{criterion.ID})
	if err != nil {
		return err
	}
	later, queued := setOf(open[len(open)/2:]), setOf(q.IDs)
	unsure, err := r.SelectUnsure(filter.And(unlabelled, filter.Not(filter.InSplit(domain.Test))), versionID)
	if err != nil {
		return err
	}
	unsure = slices.DeleteFunc(unsure, func(id int64) bool { return !later[id] || !queued[id] })
	items, err := r.Items(unsure[:min(len(unsure)/2, 4*mostUnsure)])
	cases := map[string]bool{}
	for _, item := range items {
		if !cases[item.Case] && len(q.ByScore) < mostUnsure {
			cases[item.Case], q.ByScore = true, append(q.ByScore, item.ID)
		}
	}
	q.IDs = slices.DeleteFunc(q.IDs, func(id int64) bool { return slices.Contains(q.ByScore, id) })
	for i, id := range q.ByScore {
		// Which of each pair comes first is drawn by lot, so that the annotator cannot tell them apart.
		at := 2*i + int(domain.StableHash("mix", domain.JSON(id))&1)
		q.IDs = slices.Insert(q.IDs, min(at, len(q.IDs)), id)
	}
	return err
}

func setOf(ids []int64) map[int64]bool {
	set := make(map[int64]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
