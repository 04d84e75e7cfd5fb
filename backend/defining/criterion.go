// Package defining says what "good" means: it adds and edits criteria and their evaluators.
package defining

import (
	"cmp"
	"context"

	"assize/backend/domain"
	"assize/backend/store"
)

// AddCriterion puts a new criterion last.
func AddCriterion(ctx context.Context, st *store.Store, c domain.Criterion) (_ domain.Criterion, err error) {
	if c.Name, err = domain.CleanName("the criterion", c.Name); err != nil {
		return c, err
	}
	if c.Rubric, err = c.Clean(); err != nil {
		return c, err
	}
	err = st.Write(ctx, func(tx *store.Tx) error {
		if err = tx.CheckApplies(c); err == nil {
			c, err = tx.AddCriterion(c)
		}
		return err
	})
	return c, err
}

// CriterionEdit changes the parts of a criterion that it gives.
type CriterionEdit struct {
	Name     *string        `json:"name,omitempty"`
	Rubric   *domain.Rubric `json:"rubric,omitempty"`
	Archived *bool          `json:"archived,omitempty"`
	// TestSeen records, for good, that the user insisted on seeing the test split's results.
	TestSeen bool `json:"test_seen,omitempty"`
	// LabelsHold says whether the labels from before this change of the rubric, or else from before the
	// last ones, still answer the question. Until it is said they count, but earn no evaluator trust.
	LabelsHold *bool    `json:"labels_hold,omitempty"`
	Threshold  *float64 `json:"threshold,omitempty"`
	// SliceID is the slice that it is to apply to, or 0 for all items.
	SliceID *int64 `json:"slice_id,omitempty"`
}

// EditCriterion applies an edit. A changed rubric is a new version, and archiving keeps every label.
func EditCriterion(ctx context.Context, st *store.Store, id int64, edit CriterionEdit) (c domain.Criterion, err error) {
	err = st.Write(ctx, func(tx *store.Tx) error {
		if c, err = tx.Criterion(id); err != nil {
			return err
		}
		if c.Name, err = domain.CleanName("the criterion", given(edit.Name, c.Name)); err != nil {
			return err
		}
		rubric, err := given(edit.Rubric, c.Rubric).Clean()
		if err != nil {
			return err
		}
		before := c
		c.Archived, c.TestSeen = given(edit.Archived, c.Archived), c.TestSeen || edit.TestSeen
		if c.Threshold = given(edit.Threshold, c.Threshold); !(c.Threshold > 0 && c.Threshold < 1) {
			return domain.Errorf(domain.Invalid, "The threshold for trust is a kappa between 0 and 1, such as %v.", domain.DefaultThreshold)
		}
		if c.SliceID = given(edit.SliceID, c.SliceID); c.SliceID != before.SliceID {
			if err := tx.CheckApplies(c); err != nil {
				return err
			}
		}
		if c, err = tx.ReviseCriterion(c, rubric); err != nil {
			return err
		}
		if edit.LabelsHold != nil {
			c = withHolding(c, before, *edit.LabelsHold)
		}
		return cmp.Or(follow(tx, c, before), renameMeasured(tx, c))
	})
	return c, err
}

// renameMeasured keeps a measure's code in step with it, as saveEvaluator does the other way round.
func renameMeasured(tx *store.Tx, c domain.Criterion) error {
	evaluators, err := tx.EvaluatorsOf(c.ID)
	for _, e := range evaluators {
		if c.Measure && e.Kind == domain.CodeKind {
			e.Name, e.Archived = c.Name, c.Archived
			err = cmp.Or(err, tx.SaveEvaluator(e))
		}
	}
	return err
}

func withHolding(c, before domain.Criterion, hold bool) domain.Criterion {
	switch {
	case !hold:
		c.LabelsFrom = c.MeaningFrom
	case c.Version > before.Version:
		c.MeaningFrom = before.MeaningFrom
	case c.MeaningFrom > c.LabelsFrom:
		c.MeaningFrom = c.LabelsFrom
	default:
		// Nothing was in doubt, so this takes back an earlier no.
		c.MeaningFrom, c.LabelsFrom = 1, 1
	}
	return c
}

// follow stores a criterion, and brings up to date what rests on which of its answers count.
func follow(tx *store.Tx, c, before domain.Criterion) error {
	if err := tx.SaveCriterion(c); err != nil || c.LabelsFrom == before.LabelsFrom && c.Archived == before.Archived {
		return err
	}
	if err := tx.RecountOpen(c.ID); err != nil || c.LabelsFrom == before.LabelsFrom {
		return err
	}
	labelled, err := tx.EverLabelled(c.ID)
	return cmp.Or(err, tx.Resettle(c, labelled))
}

// OrderCriteria puts the criteria with the ids first, in that order.
func OrderCriteria(ctx context.Context, st *store.Store, ids []int64) error {
	return st.Write(ctx, func(tx *store.Tx) error { return tx.OrderCriteria(ids) })
}

func given[T any](edited *T, current T) T {
	if edited != nil {
		return *edited
	}
	return current
}
