package store

import "assize/backend/domain"

// BatchAnswer is a label that waits for its batch to be committed.
type BatchAnswer struct {
	domain.Label
	// FromSheet marks one that came in a returned workbook.
	FromSheet bool
}

// BatchAnswers lists a batch's answers for one item, or for all if itemID is 0, oldest first.
func (r Reader) BatchAnswers(batchID, itemID int64) ([]BatchAnswer, error) {
	where, args := "batch_id = ?", []any{batchID}
	if itemID != 0 {
		where, args = where+" AND item_id = ?", append(args, itemID)
	}
	return list(r, func(a *BatchAnswer) []any {
		return []any{&a.BatchID, &a.ItemID, &a.CriterionID, &a.CriterionVersion, &a.Annotator, &a.Decision, &a.FromSheet, fromTime(&a.Time), &a.Value, &a.Note}
	}, `SELECT batch_id, item_id, criterion_id, criterion_version, annotator, decision, from_sheet, time, value, note
		FROM batch_answers WHERE `+where+` ORDER BY id`, args...)
}

// AppendBatchAnswer stores an answer, as given now.
func (t *Tx) AppendBatchAnswer(a BatchAnswer) error {
	return t.exec(`INSERT INTO batch_answers (batch_id, item_id, criterion_id, criterion_version, annotator, decision, from_sheet, time, value, note)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		a.BatchID, a.ItemID, a.CriterionID, a.CriterionVersion, a.Annotator, a.Decision, a.FromSheet, t.Now.UnixMilli(), string(a.Value), a.Note)
}

// WithdrawLabels deletes the labels that a batch's commit made, and lists their items. Its answers stay.
func (t *Tx) WithdrawLabels(batchID, criterionID int64) ([]int64, error) {
	ids, err := list(t.Reader, column[int64], `SELECT DISTINCT item_id FROM labels WHERE batch_id = ? AND criterion_id = ?`, batchID, criterionID)
	if err != nil {
		return nil, err
	}
	return ids, t.exec(`DELETE FROM labels WHERE batch_id = ? AND criterion_id = ?`, batchID, criterionID)
}

// Replaced is a reference output that a golden response took the place of.
type Replaced struct {
	ItemID  int64
	Earlier *string
	Golden  string
}

// KeepReplaced records what a batch's commit did to an item's reference.
func (t *Tx) KeepReplaced(batchID int64, r Replaced) error {
	return t.exec(`INSERT INTO batch_references (batch_id, item_id, earlier, golden) VALUES (?, ?, ?, ?)`, batchID, r.ItemID, r.Earlier, r.Golden)
}

// TakeReplaced lists the references that a batch set and that are still as it left them, and forgets them all.
// A later batch that replaced one of the others will restore what this one found.
func (t *Tx) TakeReplaced(batchID int64) ([]Replaced, error) {
	standing, err := list(t.Reader, func(r *Replaced) []any { return []any{&r.ItemID, &r.Earlier, &r.Golden} },
		`SELECT item_id, earlier, golden FROM batch_references JOIN item_texts ON id = item_id WHERE batch_id = ? AND reference = golden`, batchID)
	if err == nil {
		err = t.exec(`UPDATE batch_references AS later SET earlier = own.earlier FROM batch_references own
			WHERE own.batch_id = ? AND later.item_id = own.item_id AND later.rowid > own.rowid AND later.earlier = own.golden`, batchID)
	}
	if err != nil {
		return nil, err
	}
	return standing, t.exec(`DELETE FROM batch_references WHERE batch_id = ?`, batchID)
}
