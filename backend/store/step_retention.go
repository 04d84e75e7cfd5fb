package store

import (
	"cmp"
	"context"
	"math"
	"time"

	"assize/backend/domain"
)

// isHandedOut is true of an item i that a batch has, or has given a reference.
const isHandedOut = `EXISTS (SELECT 1 FROM batch_members m CROSS JOIN assignments ON member_id = m.id AND item_id = i.id)
	OR EXISTS (SELECT 1 FROM batch_references WHERE item_id = i.id)`

// isHeld is true of a live item i that people have worked on or set aside.
const isHeld = `(EXISTS (SELECT 1 FROM labels WHERE item_id = i.id)
	OR EXISTS (SELECT 1 FROM datasets d CROSS JOIN dataset_items ON dataset_id = d.id AND item_id = i.id WHERE d.name <> '` + domain.LiveDataset + `')
	OR ` + isHandedOut + ` OR i.id IN (SELECT value FROM run_cases, json_each(alike)))`

// Retention is how much live traffic is kept.
func (r Reader) Retention() (kept domain.Retention, err error) {
	err = r.scan(`SELECT coalesce((SELECT value FROM facts WHERE name = 'retention'), '')`, nil, fromJSON(&kept))
	return kept, err
}

// SetRetention replaces Retention.
func (t *Tx) SetRetention(kept domain.Retention) error {
	return t.exec(`INSERT OR REPLACE INTO facts (name, value) VALUES ('retention', ?)`, domain.JSON(kept))
}

// ExpiredTo is the id of the last item that is past a retention, or 0.
func (r Reader) ExpiredTo(kept domain.Retention, now time.Time) (id int64, err error) {
	err = r.scan(`SELECT max(
		iif(?1, coalesce((SELECT item_id - 1 FROM steps WHERE received >= ?2 ORDER BY item_id LIMIT 1), (SELECT max(item_id) FROM steps), 0), 0),
		iif(?3, coalesce((SELECT item_id FROM steps WHERE +record_id IS NOT NULL ORDER BY item_id DESC LIMIT 1 OFFSET ?3), 0), 0))`,
		[]any{kept.Days, now.AddDate(0, 0, -kept.Days).UnixMilli(), kept.Records}, &id)
	return id, err
}

const removable = live + `WHERE t.item_id > ? AND t.item_id <= ? AND NOT ` + isHeld

// CountRemovable says how many items Remove would, up to an id.
func (r Reader) CountRemovable(to int64) (count int, err error) {
	err = r.scan(`SELECT count(*)`+removable, []any{0, to}, &count)
	return count, err
}

// Remove deletes the live traffic up to an id, and outgrown sessions, a piece at a time. It
// leaves what is held, what automations are yet to see, and what is in the evaluators' backlogs.
func (s *Store) Remove(ctx context.Context, to int64, evaluatorIDs []int64) error {
	const idle = ` AND i.id NOT IN (SELECT item_id FROM step_news) AND NOT EXISTS (SELECT 1 FROM samples WHERE evaluator_id` + inList + ` AND item_id = i.id AND version_id IS NULL)`
	for chosen, last := range map[string]int64{"": to, " AND outgrown": math.MaxInt64} {
		next := func(r Reader, after int64) ([]int64, error) {
			return list(r, column[int64], `SELECT i.id`+removable+chosen+idle+` ORDER BY t.item_id LIMIT 500`, after, last, idList(evaluatorIDs))
		}
		for after := int64(0); ; {
			ids, err := next(s.Read(ctx), after)
			if err == nil && len(ids) > 0 && after == 0 {
				err = s.Backups.TakeDaily(ctx)
			}
			if err == nil && len(ids) > 0 {
				// Someone may have labelled one meanwhile.
				err = s.WriteUnchecked(ctx, func(t *Tx) error {
					still, err := next(t.Reader, ids[0]-1)
					return cmp.Or(err, t.remove(still))
				})
			}
			if err != nil {
				return err
			} else if len(ids) == 0 {
				break
			}
			after = ids[len(ids)-1]
		}
	}
	return nil
}

func (t *Tx) remove(ids []int64) error {
	items, err := t.Items(ids)
	if err != nil {
		return err
	}
	gone := idList(ids)
	return t.all(func() error { return t.countFields(items, -1) },
		t.later(`DELETE FROM scores WHERE version_id IN (SELECT id FROM evaluator_versions) AND item_id`+inList, gone),
		t.later(`DELETE FROM samples WHERE evaluator_id IN (SELECT id FROM evaluators) AND item_id`+inList, gone),
		t.later(`DELETE FROM ground_truth WHERE criterion_id IN (SELECT id FROM criteria) AND item_id`+inList, gone),
		t.later(`DELETE FROM dataset_items WHERE dataset_id IN (SELECT id FROM datasets) AND item_id`+inList, gone),
		t.later(`DELETE FROM automation_matches AS m WHERE session IN (SELECT session FROM steps WHERE item_id`+inList+`) AND (item_id`+inList+`
			OR NOT EXISTS (SELECT 1 FROM steps WHERE session = m.session AND NOT item_id`+inList+`))`, gone, gone, gone),
		t.later(`DELETE FROM step_news WHERE item_id`+inList, gone),
		t.later(`DELETE FROM steps WHERE item_id`+inList, gone),
		t.later(`DELETE FROM items WHERE id`+inList, gone),
		t.later(`DELETE FROM item_texts WHERE id`+inList, gone))
}
