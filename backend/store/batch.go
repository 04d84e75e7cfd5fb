package store

import (
	"slices"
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
	return list(r, func(m *domain.Member) []any { return []any{&m.ID, &m.BatchID, &m.Annotator} },
		`SELECT id, batch_id, annotator FROM batch_members WHERE `+where+` ORDER BY id`, args...)
}

// Tally fills in a batch's count of items, and its members with their progress.
func (r Reader) Tally(b *domain.Batch) (err error) {
	b.Members, err = list(r, func(m *domain.Member) []any {
		return []any{&m.ID, &m.BatchID, &m.Annotator, &m.Assigned, &m.Done, &m.Skipped, &m.Unclear}
	}, `SELECT m.id, batch_id, annotator, count(a.id), count(*) FILTER (WHERE answered OR unclear),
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
		if err := t.exec(`INSERT INTO batch_members (batch_id, annotator) VALUES (?, ?)`, id, m.Annotator); err != nil {
			return b, err
		}
	}
	return t.Batch(id)
}

// SaveBatch stores whether a batch is committed or archived.
func (t *Tx) SaveBatch(b domain.Batch) error {
	return t.exec(`UPDATE batches SET committed = nullif(?, ?), archived = ? WHERE id = ?`, b.Committed.UnixMilli(), time.Time{}.UnixMilli(), b.Archived, b.ID)
}

// Questions lists a batch's criteria in the user's order, and last the golden response if it asks for one.
func (r Reader) Questions(b domain.Batch) ([]domain.Criterion, error) {
	criteria, err := r.criteria("id"+inList, idList(b.Criteria))
	if err == nil && len(criteria) < len(b.Criteria) {
		err = domain.Errorf(domain.NotFound, "One of those criteria is not in this benchmark.")
	}
	if b.Golden {
		criteria = append(criteria, domain.Golden)
	}
	return criteria, err
}

// Asked is Questions without those that have been archived.
func (r Reader) Asked(b domain.Batch) ([]domain.Criterion, error) {
	criteria, err := r.Questions(b)
	return slices.DeleteFunc(criteria, func(c domain.Criterion) bool { return c.Archived }), err
}
