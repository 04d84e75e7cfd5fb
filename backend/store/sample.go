package store

import (
	"assize/backend/domain"
	"assize/backend/filter"
)

// Sampled is an evaluator's sampling, with how far it has come.
type Sampled struct {
	filter.Sampling
	// DrawnTo is the last item that has had its chance, and -1 where none has.
	DrawnTo int64 `json:"-"`
	// Waiting is the backlog, and Dropped counts what that had no room for.
	Waiting int    `json:"waiting"`
	Dropped int    `json:"dropped"`
	Problem string `json:"problem"`
}

// Sampled reads an evaluator's.
func (r Reader) Sampled(evaluatorID int64) (s Sampled, err error) {
	s.EvaluatorID = evaluatorID
	err = r.scan(`SELECT rate, filter, coalesce(drawn_to, -1), coalesce(dropped, 0), coalesce(problem, ''),
		(SELECT count(*) FROM samples INDEXED BY backlog WHERE evaluator_id = ?1 AND version_id IS NULL) FROM (SELECT 1) LEFT JOIN samplings ON evaluator_id = ?1`,
		[]any{evaluatorID}, &s.Rate, fromJSON(&s.Filter), &s.DrawnTo, &s.Dropped, &s.Problem, &s.Waiting)
	if err == nil && !s.Filter.PassesAll() {
		s.Filter, err = r.Current(s.Filter)
	}
	return s, err
}

// Current has a filter go by the version that is now in use of each evaluator that it names.
func (r Reader) Current(f filter.Filter) (filter.Filter, error) {
	var version, used int64
	inUse := map[int64]int64{}
	err := r.each(`SELECT v.id, in_use FROM evaluator_versions v JOIN evaluators e ON e.id = evaluator_id`, nil, []any{&version, &used}, func() { inUse[version] = used })
	return f.Following(inUse), err
}

func (t *Tx) changeSampling(evaluatorID int64, set string, args ...any) error {
	return t.all(t.later(`INSERT OR IGNORE INTO samplings (evaluator_id, drawn_to) VALUES (?, -1)`, evaluatorID),
		t.later(`UPDATE samplings SET `+set+` WHERE evaluator_id = ?1`, append([]any{evaluatorID}, args...)...))
}

// SetSampling replaces an evaluator's, and has the draw start again. What was drawn and not scored is forgotten.
func (t *Tx) SetSampling(s filter.Sampling) error {
	if err := t.changeSampling(s.EvaluatorID, `rate = ?2, filter = ?3, drawn_to = -1, dropped = 0, problem = ''`, s.Rate, domain.JSON(s.Filter)); err != nil {
		return err
	}
	return t.exec(`DELETE FROM samples WHERE evaluator_id = ? AND version_id IS NULL AND drawn`, s.EvaluatorID)
}

// SetSamplingProblem says why an evaluator's backlog does not move, or that it does.
func (t *Tx) SetSamplingProblem(evaluatorID int64, problem string) error {
	return t.changeSampling(evaluatorID, `problem = ?2`, problem)
}

// Draw adds to an evaluator's backlog the steps after one id, and up to another, that pass a filter and whose lot is below the rate.
func (t *Tx) Draw(evaluatorID int64, f filter.Filter, rate float64, after, to int64) error {
	where, args, err := t.compile(f)
	if err != nil {
		return err
	}
	return t.all(t.later(`INSERT INTO samples (evaluator_id, item_id, lot, drawn, rate) SELECT ?, i.id, lot, true, ?`+live+`
		WHERE t.item_id > ? AND t.item_id <= ? AND lot < ? AND record_id IS NOT NULL AND `+where+` ON CONFLICT DO UPDATE SET rate = max(rate, excluded.rate)`,
		append([]any{evaluatorID, rate, after, to, rate}, args...)...),
		func() error { return t.changeSampling(evaluatorID, `drawn_to = ?2`, to) }, func() error { return t.trimBacklog(evaluatorID) })
}

// Enqueue puts items at the head of an evaluator's backlog.
func (t *Tx) Enqueue(evaluatorID int64, itemIDs []int64) error {
	return t.all(t.later(`INSERT OR IGNORE INTO samples (evaluator_id, item_id, lot, drawn, rate) SELECT ?, value, -1, false, 0 FROM json_each(?)`, evaluatorID, idList(itemIDs)),
		func() error { return t.trimBacklog(evaluatorID) })
}

// LongestBacklog is how many items may wait for one evaluator.
const LongestBacklog = 10_000

// trimBacklog drops the highest lots, which is to lower the rate: what is left is still a fair sample of every hour.
func (t *Tx) trimBacklog(evaluatorID int64) error {
	const backlog = ` FROM samples INDEXED BY backlog WHERE evaluator_id = ?1 AND version_id IS NULL`
	result, err := t.run(`DELETE FROM samples WHERE evaluator_id = ?1 AND (item_id, drawn) IN (SELECT item_id, drawn`+backlog+` ORDER BY lot LIMIT -1 OFFSET ?2)`, evaluatorID, LongestBacklog)
	if err != nil {
		return err
	}
	dropped, err := result.RowsAffected()
	if err != nil || dropped == 0 {
		return err
	}
	return t.all(t.later(`UPDATE samples INDEXED BY backlog SET rate = cut FROM (SELECT max(lot) + 1e-12 AS cut`+backlog+`)
		WHERE evaluator_id = ?1 AND version_id IS NULL AND rate > 1.05 * cut`, evaluatorID),
		func() error { return t.changeSampling(evaluatorID, `dropped = dropped + ?2`, dropped) })
}

// Backlog lists the items that an evaluator should score next: of those that were drawn, or of those that were asked for.
func (r Reader) Backlog(evaluatorID int64, drawn bool, most int) ([]int64, error) {
	return list(r, column[int64], `SELECT item_id FROM samples INDEXED BY backlog WHERE evaluator_id = ? AND version_id IS NULL AND lot >= iif(?2, 0, -1) AND lot < iif(?2, 2, 0)
		ORDER BY lot LIMIT ?`, evaluatorID, drawn, most)
}

// CountTry notes that a version has tried items of its backlog. They leave it once they have been tried so often.
func (t *Tx) CountTry(v domain.Version, drawn bool, itemIDs []int64, enough int) error {
	return t.exec(`UPDATE samples SET tries = tries + 1, version_id = iif(tries + 1 >= ?, ?, NULL) WHERE evaluator_id = ? AND drawn = ? AND item_id`+inList,
		enough, v.ID, v.EvaluatorID, drawn, idList(itemIDs))
}

// IsMonitored reports whether the benchmark has live traffic, or anyone has said what to do with any.
func (r Reader) IsMonitored() (monitored bool, err error) {
	err = r.scan(`SELECT EXISTS (SELECT 1 FROM steps) OR EXISTS (SELECT 1 FROM automations) OR EXISTS (SELECT 1 FROM samplings)
		OR EXISTS (SELECT 1 FROM facts WHERE name = 'retention')`, nil, &monitored)
	return monitored, err
}
