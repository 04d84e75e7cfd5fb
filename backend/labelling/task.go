package labelling

import (
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/store"
)

// Task is an item as an annotator may see it before answering.
type Task struct {
	// Item has no metadata, which can name the system behind the output or hold someone's verdict.
	Item domain.Item `json:"item"`
	// Own is the annotator's latest label for each criterion.
	Own []domain.Label `json:"own"`
	// Score is there only in a review.
	Score *domain.Score `json:"score,omitempty"`
}

// WantedTask names an item.
type WantedTask struct {
	ID int64 `json:"id"`
	// Review names the version whose score is to be confirmed or corrected.
	Review int64 `json:"review,omitempty"`
}

// Show gives an item without anyone else's labels, and unless it is for a review, without a score.
func Show(ctx context.Context, st *store.Store, annotator string, wanted WantedTask) (Task, error) {
	r := st.Read(ctx)
	item, err := r.Item(wanted.ID)
	if err != nil {
		return Task{}, err
	}
	item.Metadata, item.Target = nil, ""
	labels, err := r.LabelsOf([]int64{item.ID})
	if err != nil {
		return Task{}, err
	}
	criteria, err := r.Criteria()
	task := Task{Item: item, Own: []domain.Label{}}
	for _, c := range criteria {
		task.Own = append(task.Own, slices.DeleteFunc(domain.Latest(c.Holding(labels[item.ID])), func(l domain.Label) bool { return !l.By(annotator) })...)
	}
	if err != nil || wanted.Review == 0 {
		return task, err
	}
	score, found, err := r.Score(wanted.Review, item.ID)
	if found && !score.Stale && score.Value != domain.None {
		task.Score = &score
	}
	return task, err
}
