package store

import (
	"time"

	"assize/backend/domain"
)

// LabelsOf reads every label of the items, oldest first within an item and criterion.
func (r Reader) LabelsOf(itemIDs []int64) (map[int64][]domain.Label, error) {
	var l domain.Label
	labels := map[int64][]domain.Label{}
	return labels, r.each(`SELECT item_id, criterion_id, criterion_version, annotator, value, note, blind, pick, time, coalesce(import_id, 0), decision, batch, coalesce(batch_id, 0)
		FROM labels WHERE item_id`+inList+` ORDER BY item_id, criterion_id, time, id`, []any{idList(itemIDs)},
		[]any{&l.ItemID, &l.CriterionID, &l.CriterionVersion, &l.Annotator, &l.Value, &l.Note, &l.Blind, &l.Pick, fromTime(&l.Time), &l.ImportID, &l.Decision, &l.Batch, &l.BatchID},
		func() { labels[l.ItemID] = append(labels[l.ItemID], l) })
}

// Fingerprint is the item's domain.Item.Fingerprint.
func (r Reader) Fingerprint(itemID int64) ([]byte, error) {
	found, err := list(r, column[[]byte], `SELECT fingerprint FROM items WHERE id = ?`, itemID)
	return first("item", found, err)
}

// AppendLabels adds labels of one item and criterion, with the ground truth that
// follows from them and all earlier ones.
func (t *Tx) AppendLabels(labels []domain.Label, truth domain.GroundTruth) error {
	if err := t.AppendUnsettled(labels); err != nil {
		return err
	}
	return t.putTruth(labels[0].CriterionID, labels[0].ItemID, truth)
}

// AppendUnsettled adds labels and leaves their ground truth to a Resettle in the same transaction.
func (t *Tx) AppendUnsettled(labels []domain.Label) error {
	for _, l := range labels {
		err := t.add(`INSERT INTO labels (item_id, criterion_id, criterion_version, annotator, annotator_key, value, blind, pick, time, import_id, note,
			decision, batch, batch_id)`, `(?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, nullif(?, 0))`,
			l.ItemID, l.CriterionID, l.CriterionVersion, l.Annotator, domain.NameKey(l.Annotator), string(l.Value),
			l.Blind, string(l.Pick), l.Time.UnixMilli(), l.ImportID, l.Note, l.Decision, l.Batch, l.BatchID)
		if err != nil {
			return err
		}
	}
	return nil
}

func put[K comparable, T any](all map[K]map[K]T, outer, inner K, value T) {
	if all[outer] == nil {
		all[outer] = map[K]T{}
	}
	all[outer][inner] = value
}

// Annotators names those who have labelled each criterion, in the order that they began.
func (r Reader) Annotators() (map[int64][]string, error) {
	var criterionID, firstLabel int64
	var name string
	names := map[int64][]string{}
	return names, r.each(`SELECT criterion_id, annotator, min(id) FROM labels GROUP BY criterion_id, annotator_key ORDER BY 3`,
		nil, []any{&criterionID, &name, &firstLabel}, func() { names[criterionID] = append(names[criterionID], name) })
}

// LabelledCounts says how many items have ground truth, by criterion.
func (r Reader) LabelledCounts() (map[int64]int, error) {
	ids, err := list(r, column[int64], `SELECT id FROM criteria c WHERE EXISTS (SELECT 1 FROM ground_truth WHERE criterion_id = c.id AND value <> '')`)
	counts := map[int64]int{}
	for i := 0; i < len(ids) && err == nil; i++ {
		counts[ids[i]], err = r.counted(part{"ground_truth", ids[i]}, `SELECT count(*) FROM ground_truth WHERE criterion_id = ? AND value <> ''`, ids[i])
	}
	return counts, err
}

// EachLabelled goes through each item's labels that still hold for the criterion, oldest first. They have no note or time.
func (r Reader) EachLabelled(c domain.Criterion, visit func(caseKey string, labels []domain.Label)) error {
	return r.eachLabelled(c, "", visit)
}

// EachLabelledTwice is EachLabelled for the items that have had more than one label.
func (r Reader) EachLabelledTwice(c domain.Criterion, visit func(caseKey string, labels []domain.Label)) error {
	return r.eachLabelled(c, `AND item_id IN (SELECT item_id FROM labels WHERE criterion_id = ?1 GROUP BY item_id HAVING count(*) > 1)`, visit)
}

func (r Reader) eachLabelled(c domain.Criterion, narrowed string, visit func(caseKey string, labels []domain.Label)) error {
	var l domain.Label
	var labels []domain.Label
	var caseKey, lastCase string
	flush := func() {
		if len(labels) > 0 {
			visit(lastCase, labels)
		}
		labels = nil
	}
	err := r.each(`SELECT item_id, case_key, annotator, value, blind, pick, decision FROM labels JOIN items i ON i.id = item_id
		WHERE criterion_id = ?1 AND criterion_version >= ?2 `+narrowed+` ORDER BY item_id, time, labels.id`,
		[]any{c.ID, c.LabelsFrom}, []any{&l.ItemID, &caseKey, &l.Annotator, &l.Value, &l.Blind, &l.Pick, &l.Decision}, func() {
			if len(labels) > 0 && labels[0].ItemID != l.ItemID {
				flush()
			}
			labels, lastCase = append(labels, l), caseKey
		})
	flush()
	return err
}

// LabelledSince counts the items outside the test split that got a label for the criterion after a moment.
func (r Reader) LabelledSince(criterionID int64, moment time.Time) (count int, err error) {
	err = r.scan(`SELECT count(DISTINCT item_id) FROM labels l JOIN items i ON i.id = item_id LEFT JOIN imports m ON m.id = import_id
		LEFT JOIN batches b ON b.id = batch_id WHERE criterion_id = ? AND split <> 'test' AND coalesce(m.published, b.committed, l.time) > ?`, []any{criterionID, moment.UnixMilli()}, &count)
	return count, err
}
