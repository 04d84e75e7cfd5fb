package labelling

import (
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// mostUnsure is how many items a queue picks by score. By then the evaluator is worth fitting again.
const mostUnsure = 50

// markPicked says which items cannot count as random, and mixes in those that a version is unsure of.
//
// The unsure ones come from a reserve: the later half of the shuffle, without the test split.
// Once it has lost hard items, the rest of it would flatter an evaluator, so that counts as picked too.
func (q *Queue) markPicked(r store.Reader, wanted Wanted) error {
	drawn, err := r.AnyPickedByScore(wanted.Criteria)
	if err != nil || !drawn && wanted.Teach == 0 {
		return err
	}
	ids, err := r.Reserve()
	reserve := setOf(ids)
	q.ByScore = append(q.ByScore, slices.DeleteFunc(slices.Clone(q.IDs), func(id int64) bool { return !reserve[id] })...)
	if err != nil || wanted.Teach == 0 {
		return err
	}
	return q.mixInUnsure(r, wanted.Teach)
}

// mixInUnsure makes every other item one that the version nearly answered otherwise, one to a case.
func (q *Queue) mixInUnsure(r store.Reader, versionID int64) error {
	_, _, criterion, err := r.VersionInContext(versionID)
	if err != nil {
		return err
	}
	unlabelled, reserve := filter.Not(filter.Operand{Field: filter.Truth, Criterion: criterion.ID}.Exists()), setOf(q.ByScore)
	unsure, err := r.SelectUnsure(unlabelled, versionID)
	if err != nil {
		return err
	}
	unsure = slices.DeleteFunc(unsure, func(id int64) bool { return !reserve[id] })
	items, err := r.Items(unsure[:min(len(unsure)/2, 4*mostUnsure)])
	var picked []int64
	cases := map[string]bool{}
	for _, item := range items {
		if !cases[item.Case] && len(picked) < mostUnsure {
			cases[item.Case], picked = true, append(picked, item.ID)
		}
	}
	q.IDs = slices.DeleteFunc(q.IDs, func(id int64) bool { return slices.Contains(picked, id) })
	for i, id := range picked {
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
