package store

import "assize/backend/domain"

// Finding fills body with the latest finding of a kind about a subject, and leaves it alone if there is none.
func (r Reader) Finding(kind string, subject int64, body any) error {
	return r.each(`SELECT body FROM findings WHERE kind = ? AND subject = ?`, []any{kind, subject}, []any{fromJSON(body)}, func() {})
}

// PutFinding stores a finding, in place of the last of its kind about the subject.
func (t *Tx) PutFinding(kind string, subject int64, body any) error {
	return t.exec(`INSERT OR REPLACE INTO findings (kind, subject, body) VALUES (?, ?, ?)`, kind, subject, domain.JSON(body))
}

// DropFinding forgets a finding, if there is one.
func (t *Tx) DropFinding(kind string, subject int64) error {
	return t.exec(`DELETE FROM findings WHERE kind = ? AND subject = ?`, kind, subject)
}
