package store

import (
	"slices"

	"assize/backend/domain"
)

// Resettle works out the items' ground truth anew, after a change in which of their labels count.
func (t *Tx) Resettle(criterion domain.Criterion, itemIDs []int64) error {
	for piece := range slices.Chunk(itemIDs, 1000) {
		labels, err := t.LabelsOf(piece)
		if err != nil {
			return err
		}
		for _, id := range piece {
			fingerprint, err := t.Fingerprint(id)
			if err == nil {
				err = t.putTruth(criterion.ID, id, criterion.Settle(labels[id], fingerprint))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// EverLabelled lists the items that have had a label for the criterion.
func (r Reader) EverLabelled(criterionID int64) ([]int64, error) {
	return list(r, column[int64], `SELECT item_id FROM ground_truth WHERE criterion_id = ?`, criterionID)
}

func (t *Tx) putTruth(criterionID, itemID int64, truth domain.GroundTruth) error {
	t.touch("ground_truth", criterionID)
	return t.add(`INSERT OR REPLACE INTO ground_truth (criterion_id, item_id, value, blind, unsettled, random, version)`, `(?, ?, ?, ?, ?, ?, ?)`,
		criterionID, itemID, string(truth.Value), string(truth.Blind), truth.Unsettled, truth.Random, truth.Version)
}

// TruthOf reads the items' ground truth, by item and criterion.
func (r Reader) TruthOf(itemIDs []int64) (map[int64]map[int64]domain.GroundTruth, error) {
	var itemID, criterionID int64
	var truth domain.GroundTruth
	all := map[int64]map[int64]domain.GroundTruth{}
	return all, r.each(`SELECT item_id, c.id, value, blind, unsettled FROM criteria c CROSS JOIN ground_truth ON criterion_id = c.id
		WHERE item_id`+inList, []any{idList(itemIDs)}, []any{&itemID, &criterionID, &truth.Value, &truth.Blind, &truth.Unsettled},
		func() { put(all, itemID, criterionID, truth) })
}
