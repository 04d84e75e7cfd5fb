package store

import (
	"time"

	"assize/backend/domain"
)

func (r Reader) batches(where string, args ...any) ([]domain.Batch, error) {
	return list(r, func(b *domain.Batch) []any {
		return []any{&b.ID, &b.Name, fromJSON(&b.Criteria), &b.Golden, &b.Pick, fromTime(&b.Created), fromTime(&b.Committed), &b.Archived}
	}, `SELECT id, name, criteria, golden, pick, created, committed, archived FROM batches WHERE `+where+` ORDER BY id DESC`, args...)
}

// Batches lists the batches, newest first, each with its members' progress.
func (r Reader) Batches() ([]domain.Batch, error) {
	all, err := r.batches("true")
	for i := range all {
		if err := r.Tally(&all[i]); err != nil {
			return nil, err
		}
	}
	return all, err
}

// Batch reads one batch and its members, without their progress.
func (r Reader) Batch(id int64) (domain.Batch, error) {
	found, err := r.batches("id = ?", id)
	b, err := first("batch", found, err)
	if err == nil {
		b.Members, err = r.members("batch_id = ?", id)
	}
	return b, err
}

// BatchNamed finds a batch by its name.
func (r Reader) BatchNamed(name string) (domain.Batch, error) {
	all, err := r.Batches()
	if err != nil {
		return domain.Batch{}, err
	}
	return domain.Named("batch", name, all, func(b domain.Batch) string { return b.Name })
}

func (r Reader) members(where string, args ...any) ([]domain.Member, error) {
	return list(r, func(m *domain.Member) []any { return []any{&m.ID, &m.BatchID, &m.Annotator, &m.Key} },
		`SELECT id, batch_id, annotator, key FROM batch_members WHERE `+where+` ORDER BY id`, args...)
}

// MemberWithKey finds the member whose workbook has that key.
func (r Reader) MemberWithKey(key string) (m domain.Member, found bool, err error) {
	all, err := r.members("key = ?", key)
	if len(all) == 0 {
		return m, false, err
	}
	return all[0], true, err
}

// Tally fills in a batch's count of items, and its members with their progress.
func (r Reader) Tally(b *domain.Batch) (err error) {
	b.Members, err = list(r, func(m *domain.Member) []any {
		return []any{&m.ID, &m.BatchID, &m.Annotator, &m.Key, &m.Assigned, &m.Done, &m.Skipped, &m.Unclear}
	}, `SELECT m.id, batch_id, annotator, key, count(a.id), count(*) FILTER (WHERE answered OR unclear),
		count(*) FILTER (WHERE skipped AND NOT answered AND NOT unclear), count(*) FILTER (WHERE unclear)
		FROM batch_members m LEFT JOIN assignments a ON member_id = m.id WHERE batch_id = ? GROUP BY m.id ORDER BY m.id`, b.ID)
	if err != nil {
		return err
	}
	return r.scan(`SELECT count(DISTINCT item_id) FROM batch_members m JOIN assignments ON member_id = m.id WHERE batch_id = ?`, []any{b.ID}, &b.Items)
}

// AddBatch stores a batch and its members, and gives it back with their ids.
func (t *Tx) AddBatch(b domain.Batch) (domain.Batch, error) {
	if others, err := t.batches("name_key = ?", domain.NameKey(b.Name)); err != nil {
		return b, err
	} else if len(others) > 0 {
		return b, domain.Errorf(domain.Conflict, "A batch is called %q already. Choose another name.", others[0].Name)
	}
	id, err := t.insert(`INSERT INTO batches (name, name_key, criteria, golden, pick, created) VALUES (?, ?, ?, ?, ?, ?)`,
		b.Name, domain.NameKey(b.Name), idList(b.Criteria), b.Golden, string(b.Pick), t.Now.UnixMilli())
	if err != nil {
		return b, err
	}
	for _, m := range b.Members {
		if err := t.exec(`INSERT INTO batch_members (batch_id, annotator, key) VALUES (?, ?, ?)`, id, m.Annotator, m.Key); err != nil {
			return b, err
		}
	}
	return t.Batch(id)
}

// SaveBatch stores whether a batch is committed or archived.
func (t *Tx) SaveBatch(b domain.Batch) error {
	return t.exec(`UPDATE batches SET committed = nullif(?, ?), archived = ? WHERE id = ?`, b.Committed.UnixMilli(), time.Time{}.UnixMilli(), b.Archived, b.ID)
}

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

// SaveAssignment stores how far a member has come with an item.
func (t *Tx) SaveAssignment(a domain.Assignment) error {
	return t.exec(`UPDATE assignments SET answered = ?, skipped = ?, unclear = ? WHERE member_id = ? AND item_id = ?`,
		a.Answered, a.Skipped, a.Unclear, a.MemberID, a.ItemID)
}
