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
}

// Next lists the chosen items that have an output and lack the annotator's answer
// to one of the criteria. A text criterion is optional beside others.
func Next(ctx context.Context, st *store.Store, annotator string, criterionIDs []int64, chosen filter.Filter) (Queue, error) {
	queue := Queue{Pick: chosen.Pick()}
	err := st.Snapshot(ctx, func(r store.Reader) error {
		criteria, err := r.Criteria()
		if err != nil {
			return err
		}
		criteria = slices.DeleteFunc(criteria, func(c domain.Criterion) bool { return !slices.Contains(criterionIDs, c.ID) })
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
		chosen := filter.And(chosen, filter.Operand{Field: filter.Output}.Exists())
		if queue.Total, err = r.Count(chosen); err != nil {
			return err
		}
		queue.IDs, err = r.SelectForLabelling(filter.And(chosen, filter.Not(answered)), criterionIDs)
		return err
	})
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
