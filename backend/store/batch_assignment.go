package store

import (
	"slices"

	"assize/backend/domain"
)

// Assign adds items to the end of a member's part. Those that it has stay where they are.
func (t *Tx) Assign(memberID int64, itemIDs []int64) error {
	return t.exec(`INSERT OR IGNORE INTO assignments (member_id, item_id) SELECT ?, value FROM json_each(?)`, memberID, idList(itemIDs))
}

func (r Reader) assignments(where string, args ...any) ([]domain.Assignment, error) {
	return list(r, func(a *domain.Assignment) []any {
		return []any{&a.MemberID, &a.ItemID, &a.Answered, &a.Skipped, &a.Unclear}
	},
		`SELECT member_id, item_id, answered, skipped, unclear FROM assignments WHERE `+where+` ORDER BY id`, args...)
}

// Assignments lists a member's part, in order.
func (r Reader) Assignments(memberID int64) ([]domain.Assignment, error) {
	return r.assignments("member_id = ?", memberID)
}

// Assignment reads one item of a member's part, if it is there.
func (r Reader) Assignment(memberID, itemID int64) (a domain.Assignment, found bool, err error) {
	all, err := r.assignments("member_id = ? AND item_id = ?", memberID, itemID)
	if len(all) == 0 {
		return a, false, err
	}
	return all[0], true, err
}

// SaveMarks stores whether a member has skipped or flagged an item.
func (t *Tx) SaveMarks(a domain.Assignment) error {
	return t.exec(`UPDATE assignments SET skipped = ?, unclear = ? WHERE member_id = ? AND item_id = ?`, a.Skipped, a.Unclear, a.MemberID, a.ItemID)
}

// Recount works out whether a member has given all required answers for an item, or for each if itemID is 0.
func (t *Tx) Recount(b domain.Batch, m domain.Member, itemID int64) error {
	asked, err := t.Asked(b)
	if err != nil {
		return err
	}
	where, args := "member_id = ?", []any{domain.JSON(append([]domain.Criterion{}, domain.Required(asked)...)), b.ID, m.Annotator, m.ID}
	if itemID != 0 {
		where, args = where+" AND item_id = ?", append(args, itemID)
	}
	return t.exec(`UPDATE assignments SET answered = NOT EXISTS (SELECT 1 FROM json_each(?) q WHERE coalesce((
		SELECT a.value FROM batch_answers a WHERE batch_id = ? AND a.item_id = assignments.item_id AND annotator = ? AND NOT decision
			AND criterion_id = q.value ->> 'id' AND criterion_version >= q.value ->> 'labels_from' ORDER BY a.id DESC LIMIT 1), '') = '')
		WHERE `+where, args...)
}

// RecountOpen recounts every uncommitted batch that has a criterion, after a change in which answers to it are needed.
func (t *Tx) RecountOpen(criterionID int64) error {
	batches, err := t.Batches()
	for _, b := range batches {
		for _, m := range b.Members {
			if err == nil && b.Committed.IsZero() && slices.Contains(b.Criteria, criterionID) {
				err = t.Recount(b, m, 0)
			}
		}
	}
	return err
}
