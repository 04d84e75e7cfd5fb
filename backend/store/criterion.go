package store

import (
	"cmp"

	"assize/backend/domain"
)

func (r Reader) criteria(where string, args ...any) ([]domain.Criterion, error) {
	return list(r, func(c *domain.Criterion) []any {
		return []any{&c.ID, &c.Name, &c.Version, &c.Archived, &c.Measure, &c.SliceID, &c.OfSlice, &c.TestSeen, &c.MeaningFrom, &c.LabelsFrom, &c.Threshold, fromJSON(&c.Rubric)}
	}, `SELECT id, name, version, archived, measure, slice_id, of_slice, test_seen, meaning_from, labels_from, threshold, rubric
		FROM criteria JOIN criterion_versions ON criterion_id = id AND number = version
		WHERE `+where+` ORDER BY position, id`, args...)
}

// Criteria lists the criteria in the user's order, archived ones too.
func (r Reader) Criteria() ([]domain.Criterion, error) { return r.criteria("NOT of_slice") }

// ActiveCriteria lists the criteria that are not archived.
func (r Reader) ActiveCriteria() ([]domain.Criterion, error) {
	return r.criteria("NOT archived AND NOT of_slice")
}

// Criterion reads one criterion.
func (r Reader) Criterion(id int64) (domain.Criterion, error) {
	found, err := r.criteria("id = ?", id)
	return first("criterion", found, err)
}

// CriterionNamed finds a criterion by its name.
func (r Reader) CriterionNamed(name string) (domain.Criterion, error) {
	all, err := r.Criteria()
	if err != nil {
		return domain.Criterion{}, err
	}
	return domain.Named("criterion", name, all, func(c domain.Criterion) string { return c.Name })
}

// answersGiven lists the distinct values that labels and scores hold for a criterion.
func (r Reader) answersGiven(criterionID int64) ([]domain.Value, error) {
	return list(r, column[domain.Value], `SELECT value FROM labels WHERE criterion_id = ?1 AND value <> ''
		UNION SELECT value FROM batch_answers WHERE criterion_id = ?1 AND value <> ''
		UNION SELECT value FROM evaluators e JOIN evaluator_versions v ON evaluator_id = e.id JOIN scores ON version_id = v.id
		WHERE criterion_id = ?1 AND value <> ''`, criterionID)
}

// AddCriterion puts a criterion last, and gives it back with its id.
func (t *Tx) AddCriterion(c domain.Criterion) (_ domain.Criterion, err error) {
	if err := t.checkCriterionName(c); err != nil {
		return c, err
	}
	c.LabelsFrom, c.Threshold = max(c.LabelsFrom, 1), cmp.Or(c.Threshold, domain.DefaultThreshold)
	c.MeaningFrom = max(c.MeaningFrom, c.LabelsFrom)
	c.Version = max(c.Version, c.MeaningFrom)
	c.ID, err = t.insert(`INSERT INTO criteria (name, name_key, position, version, archived, measure, slice_id, of_slice, test_seen, meaning_from, labels_from, threshold)
		VALUES (?, ?, (SELECT coalesce(max(position), 0) + 1 FROM criteria), ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		c.Name, domain.NameKey(c.Name), c.Version, c.Archived, c.Measure, c.SliceID, c.OfSlice, c.TestSeen, c.MeaningFrom, c.LabelsFrom, c.Threshold)
	if err != nil {
		return c, err
	}
	return c, t.keepRubric(c)
}

// SaveCriterion stores a changed criterion. A changed rubric needs a new Version.
func (t *Tx) SaveCriterion(c domain.Criterion) error {
	if err := t.checkCriterionName(c); err != nil {
		return err
	}
	if err := t.keepRubric(c); err != nil {
		return err
	}
	return t.exec(`UPDATE criteria SET name = ?, name_key = ?, version = ?, archived = ?, slice_id = ?, test_seen = max(test_seen, ?),
		meaning_from = ?, labels_from = ?, threshold = ? WHERE id = ?`,
		c.Name, domain.NameKey(c.Name), c.Version, c.Archived, c.SliceID, c.TestSeen, c.MeaningFrom, c.LabelsFrom, c.Threshold, c.ID)
}

func (t *Tx) keepRubric(c domain.Criterion) error {
	return t.exec(`INSERT INTO criterion_versions (criterion_id, number, rubric, created) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		c.ID, c.Version, domain.JSON(c.Rubric), t.Now.UnixMilli())
}

func (t *Tx) checkCriterionName(c domain.Criterion) error {
	others, err := t.criteria("name_key = ? AND id <> ?", domain.NameKey(c.Name), c.ID)
	if err != nil || len(others) == 0 {
		return err
	}
	if others[0].Archived {
		return domain.Errorf(domain.Conflict, "An archived criterion is called %q. Restore it, or choose another name.", others[0].Name)
	}
	return domain.Errorf(domain.Conflict, "A criterion is called %q already. Choose another name.", others[0].Name)
}

// OrderCriteria puts the criteria with the ids first, in that order.
func (t *Tx) OrderCriteria(ids []int64) error {
	return t.exec(`UPDATE criteria SET position = coalesce((SELECT key FROM json_each(?) WHERE value = criteria.id), ? + position)`,
		idList(ids), len(ids))
}
