// Package labelling offers items to an annotator, and saves their answers.
package labelling

import (
	"context"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/store"
)

// Answer is what an annotator says about one item and criterion.
type Answer struct {
	ItemID      int64 `json:"item_id"`
	CriterionID int64 `json:"criterion_id"`
	// Value is null to clear the annotator's earlier answer.
	Value domain.Value `json:"value"`
	Note  string       `json:"note" required:"false"`
	Pick  domain.Pick  `json:"pick" enum:"random,hand,score"`
	// Reviewing is set where the item's scores and others' labels were in view.
	Reviewing bool `json:"reviewing" required:"false"`
}

// Save appends a label. Once it has returned, the label survives a crash or a power cut.
func Save(ctx context.Context, st *store.Store, annotator string, answer Answer) (label domain.Label, err error) {
	if annotator, err = domain.CleanName("the annotator", annotator); err != nil {
		return label, err
	}
	err = st.Write(ctx, func(tx *store.Tx) error {
		criterion, err := tx.Criterion(answer.CriterionID)
		if err != nil {
			return err
		}
		value, err := criterion.Check(answer.Value)
		if err != nil {
			return domain.Errorf(domain.Invalid, "That is not an answer to %q: %w.", criterion.Name, err)
		}
		label = domain.Label{ItemID: answer.ItemID, CriterionID: criterion.ID, CriterionVersion: criterion.Version,
			Annotator: annotator, Value: value, Note: strings.TrimSpace(answer.Note), Pick: answer.Pick, Time: tx.Now}
		return appendLabel(tx, criterion, &label, answer.Reviewing)
	})
	return label, err
}

func appendLabel(tx *store.Tx, criterion domain.Criterion, label *domain.Label, reviewing bool) error {
	fingerprint, err := tx.Fingerprint(label.ItemID)
	if err != nil {
		return err
	}
	all, err := tx.LabelsOf([]int64{label.ItemID})
	if err != nil {
		return err
	}
	earlier := slices.DeleteFunc(all[label.ItemID], func(l domain.Label) bool { return l.CriterionID != criterion.ID })
	if label.Blind, err = isBlind(tx, *label, earlier, reviewing); err != nil {
		return err
	}
	// An imported label may carry the time of a clock that runs ahead.
	if len(earlier) > 0 && earlier[len(earlier)-1].Time.After(label.Time) {
		label.Time = earlier[len(earlier)-1].Time
	}
	return tx.AppendLabels([]domain.Label{*label}, criterion.Settle(append(earlier, *label), fingerprint))
}

// isBlind reports whether the annotator can have seen no other answer. One who has once seen one stays swayed.
func isBlind(tx *store.Tx, label domain.Label, earlier []domain.Label, reviewing bool) (bool, error) {
	for _, other := range earlier {
		if own := other.By(label.Annotator); own && !other.Blind || !own && reviewing {
			return false, nil
		}
	}
	if !reviewing {
		return true, nil
	}
	scored, err := tx.IsScored(label.CriterionID, label.ItemID)
	return !scored, err
}
