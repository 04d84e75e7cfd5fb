package labelling

import (
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// Queue is what an annotator has left to label.
type Queue struct {
	// IDs are shuffled, with the items first that no one has labelled.
	IDs []int64 `json:"ids"`
	// Total counts the chosen items, finished ones too.
	Total int `json:"total"`
	// Pick goes with each answer to an item of this queue.
	Pick domain.Pick `json:"pick" enum:"random,hand,score"`
	// ByScore are the exceptions: the items that an evaluator's scores had a part in picking.
	ByScore []int64 `json:"by_score"`
}

// Wanted is what an annotator has chosen to label.
type Wanted struct {
	Criteria []int64       `json:"criteria"`
	Filter   filter.Filter `json:"filter"`
	// Teach names a version. Every other item is then one that it is unsure of.
	Teach int64 `json:"teach,omitempty"`
	// Limit, unless 0, ends the queue after that many items.
	Limit int `json:"limit,omitempty" minimum:"0"`
}

// Next lists the chosen items that have an output and lack the annotator's answer
// to one of the criteria.
func Next(ctx context.Context, st *store.Store, annotator string, wanted Wanted) (Queue, error) {
	queue := Queue{ByScore: []int64{}}
	err := st.Snapshot(ctx, func(r store.Reader) error {
		criteria, err := r.Criteria()
		if err != nil {
			return err
		}
		criteria = slices.DeleteFunc(criteria, func(c domain.Criterion) bool { return !slices.Contains(wanted.Criteria, c.ID) })
		if len(criteria) == 0 {
			return domain.Errorf(domain.Invalid, "Choose at least one criterion to label.")
		}
		var required []int64
		for _, c := range domain.Required(criteria) {
			required = append(required, c.ID)
		}
		var chosen filter.Filter
		if chosen, queue.Pick, err = r.ForLabelling(wanted.Filter, wanted.Criteria); err != nil {
			return err
		}
		if queue.Total, err = r.Count(chosen); err != nil {
			return err
		}
		queue.IDs, err = r.SelectForLabelling(chosen, annotator, wanted.Criteria, required)
		if err == nil {
			err = queue.markPicked(r, wanted)
		}
		return err
	})
	if wanted.Limit > 0 {
		queue.IDs = queue.IDs[:min(len(queue.IDs), wanted.Limit)]
		queue.Total = len(queue.IDs)
	}
	return queue, err
}
