// Package collecting gets ground truth from a team: it hands out batches, takes the
// annotators' answers, and makes labels of them once their conflicts have been seen.
package collecting

import (
	"cmp"
	"context"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// Past this, a commit would keep other writers waiting.
const mostAssignments = 50_000

// Wanted describes a batch to make.
type Wanted struct {
	Name       string   `json:"name"`
	Criteria   []int64  `json:"criteria"`
	Golden     bool     `json:"golden,omitempty"`
	Annotators []string `json:"annotators"`

	Filter filter.Filter `json:"filter" required:"false"`
	// Unlabelled leaves out the items that have ground truth for every criterion.
	Unlabelled bool `json:"unlabelled,omitempty"`
	// Sample, unless 0, takes that many of the items at random.
	Sample int `json:"sample,omitempty"`

	// Everyone gives all items to each annotator. Otherwise they are divided equally,
	// and Overlap percent of them go to a second annotator too.
	Everyone bool `json:"everyone,omitempty"`
	Overlap  int  `json:"overlap,omitempty"`
}

// Plan is how many items a batch would have, and the most that one annotator would get.
type Plan struct {
	Items int `json:"items"`
	Each  int `json:"each"`
}

// Preview counts what a batch would hold, however unfinished its description.
func Preview(ctx context.Context, st *store.Store, w Wanted) (Plan, error) {
	ids, err := w.items(st.Read(ctx))
	plan := Plan{Items: len(ids)}
	for _, part := range w.deal(ids) {
		plan.Each = max(plan.Each, len(part))
	}
	return plan, err
}

// Create makes a batch, and deals out its items.
func Create(ctx context.Context, st *store.Store, w Wanted) (domain.Batch, error) {
	b, err := w.batch()
	if err != nil {
		return b, err
	}
	err = st.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Questions(b); err != nil {
			return err
		}
		ids, err := w.items(tx.Reader)
		if err != nil || len(ids) == 0 {
			return cmp.Or(err, domain.Errorf(domain.Invalid, "No item with an output fits that choice. Widen it."))
		}
		if _, b.Pick, err = tx.ForLabelling(w.Filter, w.Criteria); err != nil {
			return err
		}
		parts := w.deal(ids)
		total := 0
		for _, part := range parts {
			total += len(part)
		}
		if total > mostAssignments {
			return domain.Errorf(domain.Invalid, "A batch can hand out %s in all, and this one has %d. Take a sample.", domain.Count(mostAssignments, "item"), total)
		}
		if b, err = tx.AddBatch(b); err != nil {
			return err
		}
		for i, part := range parts {
			if err := tx.Assign(b.Members[i].ID, part); err != nil {
				return err
			}
		}
		return tx.Tally(&b)
	})
	return b, err
}

func (w Wanted) batch() (domain.Batch, error) {
	b, err := domain.NewBatch(w.Name, w.Criteria, w.Annotators)
	if b.Golden = w.Golden; err == nil && (w.Overlap < 0 || w.Overlap > 100 || w.Sample < 0) {
		err = domain.Errorf(domain.Invalid, "The overlap is a percentage from 0 to 100, and the sample a count of items.")
	}
	return b, err
}

func memberOf(b domain.Batch, annotator string) (m domain.Member, found bool) {
	for _, m := range b.Members {
		if domain.NameKey(m.Annotator) == domain.NameKey(annotator) {
			return m, true
		}
	}
	return m, false
}

// Archive closes a batch to its annotators, or opens it again. Its answers, and any labels, stay.
func Archive(ctx context.Context, st *store.Store, id int64, archived bool) error {
	return st.Write(ctx, func(tx *store.Tx) error {
		b, err := tx.Batch(id)
		if b.Archived = archived; err != nil {
			return err
		}
		return tx.SaveBatch(b)
	})
}
