package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"assize/backend/domain"
)

// Imported is an import that stands.
type Imported struct {
	ID   int64     `json:"id"`
	Name string    `json:"name"`
	Time time.Time `json:"time"`
	// Items, Labels and Scores count what it added.
	Items  int `json:"items"`
	Labels int `json:"labels"`
	Scores int `json:"scores"`
}

// Journal is what an import changed besides adding items and labels, which name it themselves.
type Journal struct {
	// What has an id above Before, and up to After, is of its making.
	Before, After Marks
	Datasets      []string
	// Joined lists the earlier items that it put in each dataset.
	Joined     map[string][]int64
	References []Replaced
	// Scores are those that earlier items had. One with no Time is a place that was empty.
	Scores []domain.Score
	// Lasting is set where it brought more than can be taken back.
	Lasting bool
}

// Marks are the highest ids so far.
type Marks struct{ Criteria, Evaluators, Datasets int64 }

// Marks reads them.
func (r Reader) Marks() (m Marks, err error) {
	err = r.scan(`SELECT coalesce((SELECT max(id) FROM criteria), 0), coalesce((SELECT max(id) FROM evaluators), 0), coalesce((SELECT max(id) FROM datasets), 0)`,
		nil, &m.Criteria, &m.Evaluators, &m.Datasets)
	return m, err
}

// Imports lists those that changed something and stand, the latest first.
func (r Reader) Imports() ([]Imported, error) {
	return list(r, func(i *Imported) []any {
		return []any{&i.ID, &i.Name, fromTime(&i.Time), &i.Items, &i.Labels, &i.Scores}
	},
		`SELECT id, name, published, items, labels, scores FROM imports WHERE journal <> '' ORDER BY published DESC, id DESC`)
}

// Journal reads an import's.
func (r Reader) Journal(importID int64) (j Journal, err error) {
	err = r.scan(`SELECT journal FROM imports WHERE id = ?`, []any{importID}, fromJSON(&j))
	return j, err
}

const ofImport = ` FROM item_texts x CROSS JOIN items i USING (id) WHERE import_id = ?1`

// WorkedOn counts an import's items that have since been labelled, handed out, asked by a test run or put in another dataset.
func (r Reader) WorkedOn(importID int64, j Journal) (count int, err error) {
	keys := make([]string, len(j.Datasets))
	for i, name := range j.Datasets {
		keys[i] = domain.NameKey(name)
	}
	err = r.scan(`SELECT count(*)`+ofImport+` AND (EXISTS (SELECT 1 FROM labels l WHERE item_id = i.id AND l.import_id IS NOT ?1)
		OR EXISTS (SELECT 1 FROM datasets d CROSS JOIN dataset_items ON dataset_id = d.id AND item_id = i.id
			WHERE name_key NOT IN (SELECT value FROM json_each(?2)) AND NOT (d.id > ?3 AND d.id <= ?4))
		OR `+isHandedOut+` OR i.id IN (SELECT value FROM runs u JOIN run_cases ON run_id = u.id, json_each(alike) WHERE NOT (dataset_id > ?3 AND dataset_id <= ?4)))`,
		[]any{importID, textList(keys), j.Before.Datasets, j.After.Datasets}, &count)
	return count, err
}

// WriteUnchecked is Write for deleting items, where SQLite would check each foreign key by reading whole tables.
func (s *Store) WriteUnchecked(ctx context.Context, change func(*Tx) error) error {
	return s.write(ctx, s.unchecked, change)
}

// TakeBack removes an import's labels, scores and items, and then whatever it made that is left unused.
func (t *Tx) TakeBack(importID int64, j Journal) error {
	own, err := list(t.Reader, column[int64], `SELECT id`+ofImport, importID)
	criteria, unread := t.Criteria()
	err = cmp.Or(err, unread)
	for _, c := range criteria {
		earlier, failure := list(t.Reader, column[int64], `SELECT DISTINCT item_id FROM labels l JOIN item_texts x ON x.id = item_id
			WHERE l.import_id = ?1 AND criterion_id = ?2 AND x.import_id IS NOT ?1`, importID, c.ID)
		err = cmp.Or(err, failure, t.exec(`DELETE FROM labels WHERE import_id = ? AND criterion_id = ?`, importID, c.ID), t.Resettle(c, earlier))
	}
	for _, s := range slices.Backward(j.Scores) {
		// Marking it first outdates the scores that read it.
		err = cmp.Or(err, t.MarkStale(s.VersionID, []int64{s.ItemID}), t.exec(`DELETE FROM scores WHERE version_id = ? AND item_id = ?`, s.VersionID, s.ItemID))
		if _, gone := t.Fingerprint(s.ItemID); !s.Time.IsZero() && gone == nil {
			err = cmp.Or(err, t.PutScore(s))
		}
	}
	for name, ids := range j.Joined {
		err = cmp.Or(err, t.exec(`DELETE FROM dataset_items WHERE dataset_id = (SELECT id FROM datasets WHERE name_key = ?) AND item_id`+inList, domain.NameKey(name), idList(ids)))
	}
	for piece := range slices.Chunk(own, 2000) {
		err = cmp.Or(err, t.remove(piece))
	}
	return cmp.Or(err, t.dropUnused(j), t.exec(`UPDATE imports SET journal = '', undone = ? WHERE id = ?`, t.Now.UnixMilli(), importID))
}

func (t *Tx) dropUnused(j Journal) error {
	datasets, err1 := list(t.Reader, column[int64], `SELECT id FROM datasets d WHERE id > ? AND id <= ?
		AND NOT EXISTS (SELECT 1 FROM dataset_items WHERE dataset_id = d.id) AND NOT EXISTS (SELECT 1 FROM runs WHERE cases_from = d.id)`, j.Before.Datasets, j.After.Datasets)
	evaluators, err2 := list(t.Reader, column[int64], `SELECT id FROM evaluators e WHERE id > ? AND id <= ? AND NOT EXISTS (SELECT 1 FROM evaluator_versions v WHERE evaluator_id = e.id
		AND (design <> '{}' OR EXISTS (SELECT 1 FROM scores WHERE version_id = v.id) OR EXISTS (SELECT 1 FROM version_sources WHERE source_id = v.id)))`, j.Before.Evaluators, j.After.Evaluators)
	if err := cmp.Or(err1, err2, t.all(
		t.later(`DELETE FROM run_cases WHERE run_id IN (SELECT id FROM runs WHERE dataset_id`+inList+`)`, idList(datasets)),
		t.later(`DELETE FROM runs WHERE dataset_id`+inList, idList(datasets)), t.later(`DELETE FROM datasets WHERE id`+inList, idList(datasets)),
		t.later(`DELETE FROM evaluator_versions WHERE evaluator_id`+inList, idList(evaluators)), t.later(`DELETE FROM evaluators WHERE id`+inList, idList(evaluators)))); err != nil {
		return err
	}
	// One that has been edited since is the user's own.
	criteria, err := list(t.Reader, column[int64], `SELECT id FROM criteria c WHERE id > ? AND id <= ? AND (SELECT count(*) FROM criterion_versions WHERE criterion_id = c.id) = 1
		AND id NOT IN (SELECT criterion_id FROM evaluators UNION SELECT criterion_id FROM labels UNION SELECT value FROM batches, json_each(batches.criteria))`, j.Before.Criteria, j.After.Criteria)
	return cmp.Or(err, t.all(t.later(`DELETE FROM ground_truth WHERE criterion_id`+inList, idList(criteria)),
		t.later(`DELETE FROM criterion_versions WHERE criterion_id`+inList, idList(criteria)), t.later(`DELETE FROM criteria WHERE id`+inList, idList(criteria))))
}
