package store

import (
	"assize/backend/domain"
)

// ScoresOf reads the versions' scores for the items, by item and version.
func (r Reader) ScoresOf(itemIDs, versionIDs []int64) (map[int64]map[int64]domain.Score, error) {
	var s domain.Score
	all := map[int64]map[int64]domain.Score{}
	return all, r.each(`SELECT version_id, item_id, value, abstained, raw, probabilities, rationale, error, stale, model_digest, time
		FROM scores WHERE version_id`+inList+` AND item_id`+inList, []any{idList(versionIDs), idList(itemIDs)},
		[]any{&s.VersionID, &s.ItemID, &s.Value, &s.Abstained, &s.Raw, fromJSON(&s.Probabilities), &s.Rationale, &s.Error, &s.Stale, &s.ModelDigest, fromTime(&s.Time)},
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
	t.touch("scores", s.VersionID)
	return t.add(`INSERT OR REPLACE INTO scores (version_id, item_id, value, abstained, stale, raw, time, model_digest, probabilities, error, rationale)`,
		`(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		s.VersionID, s.ItemID, string(s.Value), s.Abstained, s.Stale, s.Raw, s.Time.UnixMilli(), s.ModelDigest, jsonList(s.Probabilities), s.Error, s.Rationale)
}

// MarkStale records that something that the version read about the items has changed.
func (t *Tx) MarkStale(versionID int64, itemIDs []int64) error {
	return t.exec(`UPDATE scores SET stale = true WHERE version_id = ? AND item_id`+inList, versionID, idList(itemIDs))
}

// FreshScores is those of the items for which the version has a verdict or an abstention, from that model, that is not stale.
func (r Reader) FreshScores(versionID int64, modelDigest string, among []int64) (map[int64]bool, error) {
	return r.itemSet(`SELECT item_id FROM scores WHERE version_id = ? AND model_digest = ? AND error = '' AND NOT stale AND item_id`+inList, versionID, modelDigest, idList(among))
}

// ModelDigests lists the models that a version's verdicts came from.
func (r Reader) ModelDigests(versionID int64) ([]string, error) {
	return Remember(r, "digests", func() ([]string, error) {
		return list(r, column[string], `SELECT DISTINCT model_digest FROM scores WHERE version_id = ? AND model_digest <> '' AND value <> '' AND NOT stale`, versionID)
	}, r.scoresBy(versionID).Basis)
}

// IsScored reports whether any evaluator has given an item a verdict for a criterion.
func (r Reader) IsScored(criterionID, itemID int64) (scored bool, err error) {
	err = r.scan(`SELECT EXISTS (SELECT 1 FROM evaluators e JOIN evaluator_versions v ON evaluator_id = e.id
		JOIN scores ON version_id = v.id WHERE criterion_id = ? AND item_id = ? AND value <> '')`, []any{criterionID, itemID}, &scored)
	return scored, err
}

// SetRationale gives a score its reasons, unless its verdict has changed meanwhile.
func (t *Tx) SetRationale(s domain.Score) error {
	return t.exec(`UPDATE scores SET rationale = ? WHERE version_id = ? AND item_id = ? AND value = ?`,
		s.Rationale, s.VersionID, s.ItemID, string(s.Value))
}

// Unexplained is the set of items for which the version has a current verdict without reasons.
func (r Reader) Unexplained(versionID int64) (map[int64]bool, error) {
	return r.itemSet(`SELECT item_id FROM scores WHERE version_id = ? AND value <> '' AND NOT stale AND rationale = ''`, versionID)
}

func (r Reader) itemSet(query string, args ...any) (map[int64]bool, error) {
	var itemID int64
	set := map[int64]bool{}
	return set, r.each(query, args, []any{&itemID}, func() { set[itemID] = true })
}

// CommonErrors lists the errors that a version met most often, the commonest first.
func (r Reader) CommonErrors(versionID int64, limit int) ([]string, error) {
	return list(r, column[string], `SELECT error FROM scores WHERE version_id = ? AND error <> '' GROUP BY error ORDER BY count(*) DESC LIMIT ?`, versionID, limit)
}
