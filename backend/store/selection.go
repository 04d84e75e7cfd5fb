package store

import (
	"assize/backend/domain"
	"assize/backend/filter"
)

// Count says how many items pass a filter.
func (r Reader) Count(f filter.Filter) (count int, err error) {
	where, args, err := r.compile(f)
	if err != nil {
		return 0, err
	}
	err = r.scan(`SELECT count(*) FROM items i WHERE `+where, args, &count)
	return count, err
}

// Select lists the ids of the items that pass a filter: sorted, and else as they were imported.
func (r Reader) Select(f filter.Filter, orders ...filter.Order) ([]int64, error) {
	return r.selectBy(f, func(c *compiler) (sql string) {
		for _, order := range orders {
			direction := " NULLS LAST, "
			if order.Descending {
				direction = " DESC" + direction
			}
			sql += "sort_key(" + c.operand(order.Operand) + ")" + direction
			if order.Field == filter.Distance {
				// Of two equal mistakes, the more confident is the worse.
				sql += c.with(`(SELECT iif(s.value IN ('true', 'false'), abs(s.raw), 0) FROM scores s WHERE version_id = ? AND item_id = i.id)`,
					order.Version) + direction
			}
		}
		return sql + "i.id"
	})
}

// SelectForScoring puts labelled items first, so that agreement shows early in a
// run, and keeps a case's items together, so that the model reads their shared start once.
func (r Reader) SelectForScoring(f filter.Filter, criterionID int64) ([]int64, error) {
	return r.selectBy(f, func(c *compiler) string {
		return c.operand(filter.Operand{Field: filter.Truth, Criterion: criterionID}) + " IS NULL, i.case_key, i.id"
	})
}

// SelectForLabelling shuffles items, the same way each time, with those first that no one has labelled for the criteria.
func (r Reader) SelectForLabelling(f filter.Filter, criterionIDs []int64) ([]int64, error) {
	return r.selectBy(f, func(c *compiler) string {
		return c.with(`EXISTS (SELECT 1 FROM ground_truth WHERE item_id = i.id AND value <> '' AND criterion_id`+inList+`)`,
			idList(criterionIDs)) + ", i.fingerprint, i.id"
	})
}

// Reserve lists the items in the later half of SelectForLabelling's shuffle, but for the test split's.
func (r Reader) Reserve() ([]int64, error) {
	return list(r, column[int64], `SELECT id FROM items WHERE fingerprint >= x'80' AND split <> 'test'`)
}

// AnyPickedByScore reports whether a score has chosen the first blind label of an item, for one of the criteria.
func (r Reader) AnyPickedByScore(criterionIDs []int64) (picked bool, err error) {
	err = r.scan(`SELECT EXISTS (SELECT 1 FROM ground_truth g CROSS JOIN labels l ON l.item_id = g.item_id AND l.criterion_id = g.criterion_id
		WHERE g.criterion_id`+inList+` AND g.blind = '' AND l.blind AND pick = 'score')`, []any{idList(criterionIDs)}, &picked)
	return picked, err
}

// SelectUnsure lists the items that a version has weighed, those first that came nearest to another answer.
func (r Reader) SelectUnsure(f filter.Filter, versionID int64) ([]int64, error) {
	where, args, err := r.compile(f)
	if err != nil {
		return nil, err
	}
	return list(r, column[int64], `SELECT id FROM (SELECT i.id, CASE
			WHEN thresholds IS NOT NULL THEN (SELECT min(abs(s.raw - t.value)) FROM json_each(thresholds) t)
			WHEN s.value IN ('true', 'false') THEN abs(s.raw)
			WHEN s.raw IS NOT NULL THEN -abs(s.raw - s.value)
			WHEN s.probabilities <> '' THEN (SELECT min(abs(p.value - 0.5)) FROM json_each(s.probabilities) p) END AS margin
		FROM (SELECT design ->> '$.code.thresholds' AS thresholds FROM evaluator_versions WHERE id = ?1)
		CROSS JOIN scores s CROSS JOIN items i ON i.id = s.item_id WHERE version_id = ?1 AND s.value <> '' AND NOT stale AND `+where+`)
		WHERE margin IS NOT NULL ORDER BY margin, id`, append([]any{versionID}, args...)...)
}

func (r Reader) selectBy(f filter.Filter, order func(*compiler) string) ([]int64, error) {
	c := compiler{reader: r}
	query := `SELECT i.id FROM items i WHERE ` + c.filter(f) + ` ORDER BY ` + order(&c)
	if c.err != nil {
		return nil, c.err
	}
	return list(r, column[int64], query, c.args...)
}

// Resolve turns a scope into a filter.
func (r Reader) Resolve(scope filter.Scope) (filter.Filter, error) {
	var datasets []domain.Dataset
	var slices []filter.Saved
	var err error
	if scope.Dataset != "" {
		datasets, err = r.Datasets()
	}
	if err == nil && scope.Slice != "" {
		slices, err = r.Slices()
	}
	if err != nil {
		return filter.Filter{}, err
	}
	return scope.Filter(datasets, slices)
}
