package store

import (
	"time"

	"assize/backend/domain"
)

// Client scores wait for their record so long, and so many at most.
const earlyFor, mostEarly = 24 * time.Hour, 100_000

// KeepEarly has client scores wait for their record or session. The oldest make room.
func (t *Tx) KeepEarly(c domain.ClientScores) error {
	id, err := t.insert(`INSERT INTO early_scores (of_session, subject, scores, received) VALUES (?, ?, ?, ?)`,
		c.Session != "", c.Record+c.Session, fieldsJSON(c.Scores), t.Now.UnixMilli())
	if err != nil {
		return err
	}
	return t.exec(`DELETE FROM early_scores WHERE id < max(?, (SELECT id FROM early_scores WHERE received >= ? ORDER BY id LIMIT 1))`,
		id-mostEarly, t.Now.Add(-earlyFor).UnixMilli())
}

// TakeEarly gives the scores that were waiting for any of the records or sessions, oldest first.
func (t *Tx) TakeEarly(records, sessions []string) ([]domain.ClientScores, error) {
	const where = ` FROM early_scores WHERE subject` + inList + ` AND NOT of_session OR subject` + inList + ` AND of_session`
	args := []any{textList(records), textList(sessions)}
	early, err := list(t.Reader, func(c *domain.ClientScores) []any { return []any{&c.Record, &c.Session, fromJSON(&c.Scores)} },
		`SELECT iif(of_session, '', subject), iif(of_session, subject, ''), scores`+where+` ORDER BY id`, args...)
	if err != nil || len(early) == 0 {
		return nil, err
	}
	return early, t.exec(`DELETE`+where, args...)
}
