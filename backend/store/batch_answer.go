package store

import "assize/backend/domain"

// BatchAnswer is a label that waits for its batch to be committed.
type BatchAnswer struct {
	domain.Label
	// SheetID is 0 unless it came in a returned workbook.
	ID, SheetID int64
}

// BatchAnswers lists a batch's answers for one item, or for all if itemID is 0, oldest first.
func (r Reader) BatchAnswers(batchID, itemID int64) ([]BatchAnswer, error) {
	where, args := "batch_id = ?", []any{batchID}
	if itemID != 0 {
		where, args = where+" AND item_id = ?", append(args, itemID)
	}
	return list(r, func(a *BatchAnswer) []any {
		return []any{&a.ID, &a.BatchID, &a.ItemID, &a.CriterionID, &a.CriterionVersion, &a.Annotator, &a.Decision, &a.SheetID, fromTime(&a.Time), &a.Value, &a.Note}
	}, `SELECT id, batch_id, item_id, criterion_id, criterion_version, annotator, decision, coalesce(sheet_id, 0), time, value, note
		FROM batch_answers WHERE `+where+` ORDER BY id`, args...)
}

// AppendBatchAnswer stores an answer, as given now.
func (t *Tx) AppendBatchAnswer(a BatchAnswer) error {
	return t.exec(`INSERT INTO batch_answers (batch_id, item_id, criterion_id, criterion_version, annotator, decision, sheet_id, time, value, note)
		VALUES (?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?)`,
		a.BatchID, a.ItemID, a.CriterionID, a.CriterionVersion, a.Annotator, a.Decision, a.SheetID, t.Now.UnixMilli(), string(a.Value), a.Note)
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
		`SELECT item_id, earlier, golden FROM batch_references own JOIN item_texts ON id = item_id WHERE batch_id = ? AND reference = golden
		AND NOT EXISTS (SELECT 1 FROM batch_references later WHERE later.item_id = own.item_id AND later.rowid > own.rowid)`, batchID)
	if err == nil {
		err = t.exec(`UPDATE batch_references AS later SET earlier = own.earlier FROM batch_references own
			WHERE own.batch_id = ? AND later.item_id = own.item_id AND later.rowid > own.rowid AND later.earlier = own.golden`, batchID)
	}
	if err != nil {
		return nil, err
	}
	return standing, t.exec(`DELETE FROM batch_references WHERE batch_id = ?`, batchID)
}

// WasReplaced reports whether a committed golden response has taken the place of that very reference.
func (r Reader) WasReplaced(itemID int64, reference string) (was bool, err error) {
	err = r.scan(`SELECT EXISTS (SELECT 1 FROM batch_references WHERE item_id = ? AND earlier = ?)`, []any{itemID, reference}, &was)
	return was, err
}
