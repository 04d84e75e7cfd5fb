package store

import (
	"cmp"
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

// StageTexts stores items' texts, each unseen until AddItem is given its id. Their ids count up from the first.
func (t *Tx) StageTexts(importID int64, texts []domain.Content) (first int64, err error) {
	err = t.scan(`SELECT coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'item_texts'), 0) + 1`, nil, &first)
	for i := 0; i < len(texts) && err == nil; i++ {
		c := texts[i]
		err = t.add(`INSERT INTO item_texts (id, import_id, metadata, output, reference, inputs, history, tool_calls)`, `(?, ?, ?, ?, ?, ?, ?, ?)`,
			first+int64(i), importID, fieldsJSON(c.Metadata), c.Output, c.Reference, fieldsJSON(c.Inputs), jsonList(c.History), string(c.ToolCalls))
	}
	return first, cmp.Or(err, t.flush())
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
