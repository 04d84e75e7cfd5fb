package store

import (
	"database/sql"
	"errors"

	"assize/backend/domain"
)

// ScoresOf reads the versions' scores for the items, by item and version.
func (r Reader) ScoresOf(itemIDs, versionIDs []int64) (map[int64]map[int64]domain.Score, error) {
	var s domain.Score
	all := map[int64]map[int64]domain.Score{}
	return all, r.each(`SELECT version_id, item_id, value, raw, probabilities, rationale, error, stale, model_digest, time
		FROM scores WHERE version_id`+inList+` AND item_id`+inList, []any{idList(versionIDs), idList(itemIDs)},
		[]any{&s.VersionID, &s.ItemID, &s.Value, &s.Raw, fromJSON(&s.Probabilities), &s.Rationale, &s.Error, &s.Stale, &s.ModelDigest, fromTime(&s.Time)},
		func() { put(all, s.ItemID, s.VersionID, s); s = domain.Score{} })
}

// Score reads one score, if there is one.
func (r Reader) Score(versionID, itemID int64) (score domain.Score, found bool, err error) {
	all, err := r.ScoresOf([]int64{itemID}, []int64{versionID})
	score, found = all[itemID][versionID]
	return score, found, err
}

// PutScore stores a score, in place of any that the version had for the item.
func (t *Tx) PutScore(s domain.Score) error {
	if s.Time.IsZero() {
		s.Time = t.Now
	}
	return t.exec(`INSERT OR REPLACE INTO scores (version_id, item_id, value, stale, raw, time, model_digest, probabilities, error, rationale)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		s.VersionID, s.ItemID, string(s.Value), s.Stale, s.Raw, s.Time.UnixMilli(), s.ModelDigest, jsonList(s.Probabilities), s.Error, s.Rationale)
}

// MarkStale records that something that the version read about the items has changed.
func (t *Tx) MarkStale(versionID int64, itemIDs []int64) error {
	return t.exec(`UPDATE scores SET stale = true WHERE version_id = ? AND item_id`+inList, versionID, idList(itemIDs))
}

// FreshScores is the set of items for which the version has a verdict from that model that is not stale.
func (r Reader) FreshScores(versionID int64, modelDigest string) (map[int64]bool, error) {
	var itemID int64
	fresh := map[int64]bool{}
	return fresh, r.each(`SELECT item_id FROM scores WHERE version_id = ? AND model_digest = ? AND value <> '' AND NOT stale`,
		[]any{versionID, modelDigest}, []any{&itemID}, func() { fresh[itemID] = true })
}

// ModelDigests lists the models that a version's verdicts came from.
func (r Reader) ModelDigests(versionID int64) ([]string, error) {
	return list(r, column[string], `SELECT DISTINCT model_digest FROM scores
		WHERE version_id = ? AND value <> '' AND NOT stale AND model_digest <> ''`, versionID)
}

// CachedReply fills reply from the model call with that key, if there was one.
func (r Reader) CachedReply(key []byte, reply any) (found bool, err error) {
	err = r.scan(`SELECT reply FROM model_calls WHERE key = ?`, []any{key}, fromJSON(reply))
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

// CacheReply keeps a model's reply.
func (t *Tx) CacheReply(key []byte, reply any) error {
	return t.exec(`INSERT OR REPLACE INTO model_calls (key, reply) VALUES (?, ?)`, key, domain.JSON(reply))
}
