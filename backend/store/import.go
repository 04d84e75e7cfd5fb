package store

import (
	"time"

	"assize/backend/domain"
)

// abandonedAfter is how long an import may stay unpublished before it counts as killed.
const abandonedAfter = 24 * time.Hour

// BeginImport opens an import, and clears away what killed ones left.
func (t *Tx) BeginImport(name string) (int64, error) {
	abandoned, err := list(t.Reader, column[int64], `SELECT id FROM imports WHERE published IS NULL AND started < ?`,
		t.Now.Add(-abandonedAfter).UnixMilli())
	if err != nil {
		return 0, err
	}
	for _, id := range abandoned {
		if err := t.DiscardImport(id); err != nil {
			return 0, err
		}
	}
	return t.insert(`INSERT INTO imports (name, started) VALUES (?, ?)`, name, t.Now.UnixMilli())
}

// StageText stores an item's text, unseen until AddItem is given the id.
func (t *Tx) StageText(importID int64, c domain.Content) (int64, error) {
	return t.insert(`INSERT INTO item_texts (import_id, metadata, output, reference, inputs, history, tool_calls)
		VALUES (?, ?, ?, ?, ?, ?, ?)`,
		importID, fieldsJSON(c.Metadata), c.Output, c.Reference, fieldsJSON(c.Inputs), jsonList(c.History), string(c.ToolCalls))
}

func fieldsJSON(fields domain.Fields) string {
	text, _ := fields.MarshalJSON()
	return string(text)
}

// PublishImport marks an import as whole. Without a journal, it has changed nothing.
func (t *Tx) PublishImport(i Imported, j *Journal) error {
	return t.exec(`UPDATE imports SET published = ?, items = ?, labels = ?, scores = ?, journal = coalesce(nullif(?, 'null'), '') WHERE id = ?`, t.Now.UnixMilli(), i.Items, i.Labels, i.Scores, domain.JSON(j), i.ID)
}

// PublishedImports moves whenever an import has finished or been undone.
func (r Reader) PublishedImports() (count int, err error) {
	err = r.scan(`SELECT count(published) + count(undone) FROM imports`, nil, &count)
	return count, err
}

// DiscardImport removes an unpublished import's texts.
func (t *Tx) DiscardImport(id int64) error {
	if err := t.exec(`DELETE FROM item_texts WHERE import_id = ?`, id); err != nil {
		return err
	}
	return t.exec(`DELETE FROM imports WHERE id = ?`, id)
}
