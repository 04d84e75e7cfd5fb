package collecting

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"assize/backend/domain"
	"assize/backend/scoring"
	"assize/backend/store"
)

// Committed is what a commit did.
type Committed struct {
	Labels int `json:"labels"`
	// References counts the items whose reference output a golden response changed.
	References int `json:"references"`
	// Unsettled counts the ties that no adjudicator had decided.
	Unsettled int `json:"unsettled"`
}

// Commit makes labels of a batch's answers, and references of its golden responses, and closes it.
func Commit(ctx context.Context, st *store.Store, batchID int64) (done Committed, err error) {
	err = st.Write(ctx, func(tx *store.Tx) error {
		l, err := ledgerOf(tx.Reader, batchID)
		if err != nil || !l.batch.Committed.IsZero() {
			return cmp.Or(err, domain.Errorf(domain.Conflict, "%q is committed already.", l.batch.Name))
		}
		review, err := l.review(tx.Reader)
		if err != nil || review.Labels+review.Golden == 0 {
			return cmp.Or(err, domain.Errorf(domain.Conflict, "%q has no answers yet, so there is nothing to commit.", l.batch.Name))
		}
		done = Committed{Labels: review.Labels, Unsettled: review.Undecided}
		if err := l.makeLabels(tx); err != nil {
			return err
		}
		if done.References, err = l.setReferences(tx); err != nil {
			return err
		}
		l.batch.Committed = tx.Now
		return tx.SaveBatch(l.batch)
	})
	return done, err
}

func (l ledger) makeLabels(tx *store.Tx) error {
	for _, c := range l.questions {
		var ids []int64
		for _, id := range l.ids {
			if given := l.given(id, c); len(given) > 0 && c.ID != domain.GoldenID {
				ids = append(ids, id)
				if err := tx.AppendUnsettled(given); err != nil {
					return err
				}
			}
		}
		if err := tx.Resettle(c, ids); err != nil {
			return err
		}
	}
	return nil
}

func (l ledger) setReferences(tx *store.Tx) (int, error) {
	golden := l.golden()
	items, err := tx.ItemsOfGroups(store.ByInput, slices.Collect(maps.Keys(golden)))
	if err != nil {
		return 0, err
	}
	var changed []int64
	for key, responses := range golden {
		text := chosenResponse(responses).Text()
		for _, id := range items[key] {
			earlier, err := tx.SetReference(id, &text)
			if err := cmp.Or(err, tx.KeepReplaced(l.batch.ID, store.Replaced{ItemID: id, Earlier: earlier, Golden: text})); err != nil {
				return 0, err
			}
			if earlier == nil || *earlier != text {
				changed = append(changed, id)
			}
		}
	}
	return len(changed), scoring.OutdateReferences(tx, changed)
}

// Undo takes back a commit, and opens the batch again with all its answers. A reference that has changed since stays.
func Undo(ctx context.Context, st *store.Store, batchID int64) error {
	if b, err := st.Read(ctx).Batch(batchID); err == nil && !b.Committed.IsZero() {
		if _, err := st.Backups.Take(ctx, store.BeforeDeleting); err != nil {
			return err
		}
	}
	return st.Write(ctx, func(tx *store.Tx) error {
		b, err := tx.Batch(batchID)
		if err != nil || b.Committed.IsZero() {
			return cmp.Or(err, domain.Errorf(domain.Conflict, "%q is not committed, so there is nothing to undo.", b.Name))
		}
		questions, err := tx.Questions(b)
		if err != nil {
			return err
		}
		for _, c := range questions {
			ids, err := tx.WithdrawLabels(b.ID, c.ID)
			if err := cmp.Or(err, tx.Resettle(c, ids)); err != nil {
				return err
			}
		}
		replaced, err := tx.TakeReplaced(b.ID)
		var restored []int64
		for _, r := range replaced {
			if _, err := tx.SetReference(r.ItemID, r.Earlier); err != nil {
				return err
			}
			if r.Earlier == nil || *r.Earlier != r.Golden {
				restored = append(restored, r.ItemID)
			}
		}
		for _, m := range b.Members {
			err = cmp.Or(err, tx.Recount(b, m, 0))
		}
		b.Committed = time.Time{}
		return cmp.Or(err, scoring.OutdateReferences(tx, restored), tx.SaveBatch(b))
	})
}
