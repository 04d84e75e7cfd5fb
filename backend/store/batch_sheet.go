package store

import (
	"strconv"

	"assize/backend/domain"
)

// Sheet is a workbook that was written for a member. What it showed tells an edit in it from a cell that was left alone.
type Sheet struct {
	ID     int64
	Member domain.Member
	// Key opens the key of each row. It is random, so no other benchmark has it.
	Key string
	// LastAnswer is the newest answer that it can have shown, and Versions the criteria's, by their ids.
	LastAnswer int64
	Versions   map[int64]int
	// Unclear has the items that it has shown or brought back as flagged, and Files a hash of each copy that came back.
	Unclear map[int64]bool
	Files   map[string]bool
}

// RowKey is the key of an item's row.
func (s Sheet) RowKey(itemID int64) string { return s.Key + "-" + strconv.FormatInt(itemID, 10) }

// SheetWithKey finds a workbook's record.
func (r Reader) SheetWithKey(key string) (s Sheet, found bool, err error) {
	err = r.each(`SELECT s.id, m.id, batch_id, annotator, key, last_answer, versions, unclear, files
		FROM sheets s JOIN batch_members m ON m.id = member_id WHERE key = ?`, []any{key},
		[]any{&s.ID, &s.Member.ID, &s.Member.BatchID, &s.Member.Annotator, &s.Key, &s.LastAnswer, fromJSON(&s.Versions), fromJSON(&s.Unclear), fromJSON(&s.Files)},
		func() { found = true })
	return s, found, err
}

// SaveSheet stores a new record, or what has come back for an old one.
func (t *Tx) SaveSheet(s Sheet) error {
	return t.exec(`INSERT INTO sheets (member_id, key, last_answer, versions, unclear, files) VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT (key) DO UPDATE SET unclear = excluded.unclear, files = excluded.files`,
		s.Member.ID, s.Key, s.LastAnswer, domain.JSON(s.Versions), domain.JSON(s.Unclear), domain.JSON(s.Files))
}
