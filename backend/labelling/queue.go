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
	// ByScore are the exceptions: those of the items that were picked because an evaluator was unsure of them.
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
// to one of the criteria. A text criterion is optional beside others.
func Next(ctx context.Context, st *store.Store, annotator string, wanted Wanted) (Queue, error) {
	queue := Queue{Pick: wanted.Filter.Pick(), ByScore: []int64{}}
	err := st.Snapshot(ctx, func(r store.Reader) error {
		criteria, err := r.Criteria()
		if err != nil {
			return err
		}
		criteria = slices.DeleteFunc(criteria, func(c domain.Criterion) bool { return !slices.Contains(wanted.Criteria, c.ID) })
		if len(criteria) == 0 {
			return domain.Errorf(domain.Invalid, "Choose at least one criterion to label.")
		}
		onlyText := !slices.ContainsFunc(criteria, func(c domain.Criterion) bool { return c.Type != domain.Text })
		var answered filter.Filter
		for _, c := range criteria {
			if onlyText || c.Type != domain.Text {
				answered.All = append(answered.All, filter.Operand{Field: filter.Label, Criterion: c.ID, Name: annotator}.Exists())
			}
		}
		chosen := filter.And(wanted.Filter, filter.Operand{Field: filter.Output}.Exists())
		if queue.Total, err = r.Count(chosen); err != nil {
			return err
		}
		queue.IDs, err = r.SelectForLabelling(filter.And(chosen, filter.Not(answered)), wanted.Criteria)
		if err == nil && wanted.Teach != 0 {
			err = queue.mixInUnsure(r, wanted.Teach)
		}
		return err
	})
	if wanted.Limit > 0 {
		queue.IDs = queue.IDs[:min(len(queue.IDs), wanted.Limit)]
		queue.Total = len(queue.IDs)
	}
	return queue, err
}

// Task is an item as an annotator may see it before answering.
type Task struct {
	// Item has no metadata, which can name the system behind the output or hold someone's verdict.
	Item domain.Item `json:"item"`
	// Own is the annotator's latest label for each criterion.
	Own []domain.Label `json:"own"`
}

// Show gives an item without its scores or anyone else's labels.
func Show(ctx context.Context, st *store.Store, annotator string, itemID int64) (Task, error) {
	r := st.Read(ctx)
	item, err := r.Item(itemID)
	if err != nil {
		return Task{}, err
	}
	item.Metadata = nil
	labels, err := r.LabelsOf([]int64{itemID})
	own := slices.DeleteFunc(domain.Latest(labels[itemID]), func(l domain.Label) bool { return !l.By(annotator) })
	return Task{Item: item, Own: own}, err
}
