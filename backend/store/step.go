package store

import (
	"cmp"
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
)

// Place is where an item of live traffic stands in its session.
type Place struct {
	ItemID  int64           `json:"item_id"`
	Kind    domain.StepKind `json:"kind" enum:"completion,trace,tool,session"`
	Record  string          `json:"record"`
	Session string          `json:"session"`
	Parent  string          `json:"parent"`
	Time    time.Time       `json:"time"`
	Failed  bool            `json:"failed"`
	Said    int64           `json:"-"`
	Case    string          `json:"-"`
	Split   domain.Split    `json:"-"`
}

// live is the traffic as a query's tables, in the order that they must be read.
const live = ` FROM steps t CROSS JOIN items i ON i.id = t.item_id `

func (r Reader) places(where string, args ...any) ([]Place, error) {
	return list(r, func(p *Place) []any {
		return []any{&p.ItemID, &p.Kind, &p.Record, &p.Session, &p.Parent, fromTime(&p.Time), &p.Failed, &p.Said, &p.Case, &p.Split}
	}, `SELECT i.id, step, coalesce(record_id, ''), session, parent, time, failed, said, case_key, split`+live+`WHERE `+where, args...)
}

func textList(texts []string) string { return domain.JSON(append([]string{}, texts...)) }

// Records finds those of the ids that have been recorded.
func (r Reader) Records(ids []string) (map[string]Place, error) {
	places, err := r.places("record_id"+inList, textList(ids))
	return placesBy(places, func(p Place) string { return p.Record }), err
}

// Sessions finds those of the names that have been recorded, each with one of its steps.
func (r Reader) Sessions(names []string) (map[string]Place, error) {
	places, err := r.places(`t.item_id IN (SELECT (SELECT item_id FROM steps WHERE session = value) FROM json_each(?))`, textList(names))
	return placesBy(places, func(p Place) string { return p.Session }), err
}

func placesBy(places []Place, key func(Place) string) map[string]Place {
	found := make(map[string]Place, len(places))
	for _, p := range places {
		found[key(p)] = p
	}
	return found
}

// SessionsOfTraces names the session of each of OpenTelemetry's traces that has been seen.
func (r Reader) SessionsOfTraces(traces []string) (map[string]string, error) {
	var trace, session string
	found := map[string]string{}
	return found, r.each(`SELECT value, coalesce((SELECT session FROM steps WHERE trace = value), '') FROM json_each(?)`, []any{textList(traces)},
		[]any{&trace, &session}, func() { found[trace] = session })
}

// StepsOf lists a session's latest records, oldest first.
func (r Reader) StepsOf(session string, most int) ([]Place, error) {
	return r.places(`t.item_id IN (SELECT item_id FROM steps WHERE session = ? AND record_id IS NOT NULL ORDER BY item_id DESC LIMIT ?)
		ORDER BY time, t.item_id`, session, most)
}

// WholeSessions lists the items that stand for a session, the latest first.
func (r Reader) WholeSessions(session string) ([]Place, error) {
	return r.places(`session = ? AND +record_id IS NULL ORDER BY t.item_id DESC`, session)
}

// LatestSessions names those with a step that passes a filter, by the time of their latest such step.
func (r Reader) LatestSessions(f filter.Filter, from, to time.Time, most int) ([]string, error) {
	where, args, err := r.compile(f)
	if err != nil {
		return nil, err
	}
	return list(r, column[string], `SELECT DISTINCT session FROM steps t INDEXED BY steps_by_time CROSS JOIN items i ON i.id = t.item_id
		WHERE `+where+` AND time >= ? AND time < ? ORDER BY time DESC LIMIT ?`, append(args, from.UnixMilli(), to.UnixMilli(), most)...)
}

// AddStep gives an item its place in live traffic. A whole session's step has no id.
func (t *Tx) AddStep(itemID int64, s domain.Step) error {
	return t.exec(`INSERT INTO steps (item_id, record_id, said, session, trace, parent, time, received, lot, failed, latency, tokens)
		VALUES (?, nullif(?, ''), ?, ?, nullif(?, ''), ?, ?, ?, ?, ?, ?, ?)`,
		itemID, s.ID, s.Said(), s.Session, s.Trace, s.Parent, s.Time.UnixMilli(), t.Now.UnixMilli(), domain.Lot(cmp.Or(s.ID, s.Session)), s.Error != "", s.LatencyMS, s.Tokens())
}

// MoveSession puts the steps of one session in another, and in its case if it has steps already. A step that someone holds keeps its case.
func (t *Tx) MoveSession(from, to string) error {
	err := t.exec(`UPDATE items AS i SET (case_key, split) = (other.case_key, other.split)
		FROM (SELECT case_key, split`+live+`WHERE session = ?2 LIMIT 1) other WHERE id IN (SELECT item_id FROM steps WHERE session = ?1) AND NOT `+isHeld, from, to)
	if err == nil {
		err = t.exec(`UPDATE item_texts SET metadata = json_set(metadata, '$.session', ?2) WHERE id IN (SELECT item_id FROM steps WHERE session = ?1)`, from, to)
	}
	if err == nil {
		err = t.exec(`UPDATE OR REPLACE automation_matches SET session = ?2 WHERE session = ?1`, from, to)
	}
	if err != nil {
		return err
	}
	return t.exec(`UPDATE steps SET session = ?2 WHERE session = ?1`, from, to)
}

// GivenCase is the case and split that an import gave some inputs.
type GivenCase struct {
	Case  string
	Split domain.Split
}

// GivenCases has, by what they ask, the cases of the items that are not live traffic.
func (r Reader) GivenCases() (map[string]GivenCase, error) {
	var asked string
	var c GivenCase
	given := map[string]GivenCase{}
	return given, r.each(`SELECT asked, case_key, split FROM items WHERE step = '' ORDER BY id DESC`, nil, []any{&asked, &c.Case, &c.Split}, func() { given[asked] = c })
}

// Traffic says how much live traffic a benchmark holds.
type Traffic struct {
	Records int `json:"records"`
	// Latest is the time of the latest.
	Latest time.Time `json:"latest,omitzero"`
}

// Traffic counts it.
func (r Reader) Traffic() (t Traffic, err error) {
	err = r.scan(`SELECT (SELECT count(*) FROM steps) - (SELECT count(*) FROM steps WHERE record_id IS NULL), (SELECT max(time) FROM steps)`, nil, &t.Records, fromTime(&t.Latest))
	return t, err
}

// LastStep is the id of the last item of live traffic that was received before a moment, or 0.
func (r Reader) LastStep(before time.Time) (id int64, err error) {
	err = r.scan(`SELECT coalesce((SELECT item_id FROM steps WHERE received < ? ORDER BY item_id DESC LIMIT 1), 0)`, []any{before.UnixMilli()}, &id)
	return id, err
}
