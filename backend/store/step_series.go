package store

import (
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
)

// Period chooses live traffic: the steps from one moment up to another that pass a filter.
type Period struct {
	From, To time.Time
	Filter   filter.Filter
}

// Call is what graphs need to know of one record.
type Call struct {
	Time            int64
	Session         string
	Kind            domain.StepKind
	Failed          bool
	Latency, Tokens *float64
}

// EachCall goes through a period's records.
func (r Reader) EachCall(p Period, visit func(Call)) error {
	where, args, err := r.compile(p.Filter)
	if err != nil {
		return err
	}
	var c Call
	return r.each(`SELECT time, session, step, failed, latency, tokens`+live+`WHERE time >= ? AND time < ? AND record_id IS NOT NULL AND `+where,
		append([]any{p.From.UnixMilli(), p.To.UnixMilli()}, args...), []any{&c.Time, &c.Session, &c.Kind, &c.Failed, &c.Latency, &c.Tokens}, func() { visit(c) })
}

// LiveAnswer is a score or a ground truth for a step. Its Value is None where the evaluator failed.
type LiveAnswer struct {
	Time      int64
	Session   string
	VersionID int64
	Value     domain.Value
	// It was drawn because its Lot is below the Rate. With no VersionID and no Value, it is still waiting.
	Lot, Rate float64
}

// EachLiveScore goes through an evaluator's answers for a period. Of one that Assize runs, it has only
// those that were drawn by lot, since any other was chosen for a reason.
func (r Reader) EachLiveScore(e domain.Evaluator, p Period, visit func(LiveAnswer)) error {
	if e.InUse.Runs() {
		return r.eachAnswer(`(SELECT m.item_id, coalesce(m.version_id, 0) AS version_id, coalesce(value, '') AS value, rate
			FROM samples m LEFT JOIN scores s ON s.version_id = m.version_id AND s.item_id = m.item_id
			WHERE evaluator_id = ? AND drawn AND (m.version_id IS NULL OR NOT abstained AND NOT stale))`, e.ID, p, visit)
	}
	return r.eachAnswer(`(SELECT item_id, version_id, value, 1 AS rate FROM scores WHERE version_id = ? AND NOT abstained)`, e.InUse.ID, p, visit)
}

// EachLiveTruth goes through a period's blind ground truth, of the steps that were picked at random.
func (r Reader) EachLiveTruth(criterionID int64, p Period, visit func(LiveAnswer)) error {
	return r.eachAnswer(`(SELECT item_id, 0 AS version_id, blind AS value, 1 AS rate FROM ground_truth WHERE criterion_id = ? AND random AND blind <> '')`, criterionID, p, visit)
}

// eachAnswer starts from the answers, which may be far fewer than the steps, and at the period's first item.
func (r Reader) eachAnswer(answers string, id int64, p Period, visit func(LiveAnswer)) error {
	where, args, err := r.compile(p.Filter)
	if err != nil {
		return err
	}
	var a LiveAnswer
	from, to := p.From.UnixMilli(), p.To.UnixMilli()
	return r.each(`SELECT t.time, session, a.version_id, a.value, t.lot, a.rate FROM `+answers+` a CROSS JOIN steps t ON t.item_id = a.item_id LEFT JOIN items i ON i.id = t.item_id
		WHERE a.item_id >= (SELECT min(+item_id) FROM steps WHERE time >= ? AND time < ?) AND t.time >= ? AND t.time < ? AND NOT outgrown AND `+where,
		append([]any{id, from, to, from, to}, args...), []any{&a.Time, &a.Session, &a.VersionID, &a.Value, &a.Lot, &a.Rate}, func() { visit(a) })
}

// LatestChecked lists the latest steps that have both a version's score and a random blind label. With heldOut, it cannot have learned from them.
func (r Reader) LatestChecked(c domain.Criterion, v domain.Version, heldOut bool, most int) ([]Checked, error) {
	return list(r, func(c *Checked) []any { return []any{&c.Case, &c.Truth, &c.Score} },
		`SELECT case_key, g.blind, s.value FROM ground_truth g CROSS JOIN steps t ON t.item_id = g.item_id CROSS JOIN items i ON i.id = t.item_id
		CROSS JOIN scores s ON s.version_id = ? AND s.item_id = i.id WHERE criterion_id = ? AND random AND g.blind <> '' AND g.version >= ?
		AND s.value <> '' AND NOT stale AND (NOT ? OR split = 'test' OR received > ?) ORDER BY t.time DESC LIMIT ?`,
		v.ID, c.ID, c.MeaningFrom, heldOut && v.Tuned, v.Created.UnixMilli(), most)
}

// Checked is a score beside the blind ground truth.
type Checked struct {
	Case         string
	Truth, Score domain.Value
}
