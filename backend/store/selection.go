package store

import (
	"cmp"

	"assize/backend/domain"
	"assize/backend/filter"
)

// SelectForScoring puts labelled items first, so that agreement shows early in a
// run, and keeps a case's items together, so that the model reads their shared start once.
func (r Reader) SelectForScoring(f filter.Filter, criterionID int64) ([]int64, error) {
	c := compiler{reader: r}
	query := `SELECT i.id FROM items i WHERE ` + c.filter(f) + ` ORDER BY ` + c.operand(filter.Operand{Field: filter.Truth, Criterion: criterionID}) + ` IS NULL, i.case_key, i.id`
	if c.err != nil {
		return nil, c.err
	}
	return list(r, column[int64], query, c.args...)
}

// Shuffled lists the items that pass a filter in an order that looks random, and is the same each time.
func (r Reader) Shuffled(f filter.Filter) ([]int64, error) {
	c := compiler{reader: r, joins: true}
	where := c.filter(f)
	if c.err != nil {
		return nil, c.err
	}
	query := `SELECT i.id FROM ` + c.from() + ` WHERE ` + where + ` ORDER BY i.fingerprint, i.id`
	return listed(r.memory.selections, c.basis(query), func() ([]int64, error) { return list(r, column[int64], query, c.args...) }).Own()
}

// SelectForLabelling shuffles the items that pass a filter and lack one of the annotator's required
// answers, with those first that no one has labelled for the criteria.
func (r Reader) SelectForLabelling(f filter.Filter, annotator string, criterionIDs, required []int64) ([]int64, error) {
	shuffled, err := r.Shuffled(f)
	labelled, answers := map[int64]bool{}, map[int64]int{}
	for _, criterionID := range criterionIDs {
		truths, unread := r.truthsOf(criterionID).Get()
		for _, truth := range truths {
			if truth.value.Value != domain.None {
				labelled[truth.id] = true
			}
		}
		err = cmp.Or(err, unread)
	}
	for _, criterionID := range required {
		ids, unread := r.answeredBy(annotator, criterionID)
		for _, id := range ids {
			answers[id]++
		}
		err = cmp.Or(err, unread)
	}
	first, later := []int64{}, []int64{}
	for _, id := range shuffled {
		switch {
		case answers[id] == len(required):
		case labelled[id]:
			later = append(later, id)
		default:
			first = append(first, id)
		}
	}
	return append(first, later...), err
}

func (r Reader) answeredBy(annotator string, criterionID int64) ([]int64, error) {
	c := compiler{reader: r}
	query := `SELECT i.id FROM (SELECT DISTINCT item_id AS id FROM labels WHERE criterion_id = ? AND annotator_key = ?) i WHERE ` +
		c.filter(filter.Operand{Field: filter.Label, Criterion: criterionID, Name: annotator}.Exists())
	return listed(r.memory.selections, r.basis("answered by "+annotator).And(r.Labels(criterionID)), func() ([]int64, error) {
		return list(r, column[int64], query, append([]any{criterionID, domain.NameKey(annotator)}, c.args...)...)
	}).Get()
}

// Reserve lists the items in the later half of Shuffled's order, but for the test split's.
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
