package importing

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"assize/backend/domain"
	"assize/backend/scoring"
	"assize/backend/store"
)

// Undo takes back the latest import that stands, all or nothing. An id other than 0 must be that import's.
// It loses no work of anyone's but what the file holds, and importing that again brings it back.
func Undo(ctx context.Context, st *store.Store, id int64) (undone store.Imported, err error) {
	if undone, _, err = undoable(st.Read(ctx), id); err != nil {
		return undone, err
	}
	if _, err := st.Backups.Take(ctx, store.BeforeDeleting); err != nil {
		return undone, err
	}
	return undone, st.WriteUnchecked(ctx, func(tx *store.Tx) error {
		// Someone may have worked on it meanwhile.
		_, journal, err := undoable(tx.Reader, undone.ID)
		if err != nil {
			return err
		}
		return cmp.Or(restoreReferences(tx, journal.References), tx.TakeBack(undone.ID, journal))
	})
}

func undoable(r store.Reader, id int64) (latest store.Imported, journal store.Journal, _ error) {
	all, err := r.Imports()
	if err != nil || len(all) == 0 {
		return latest, journal, cmp.Or(err, domain.Errorf(domain.Conflict, "There is no import to undo."))
	} else if latest = all[0]; id != 0 && id != latest.ID {
		return latest, journal, domain.Errorf(domain.Conflict, "Only the latest import can be undone, which is now %s. Undo that first.", latest.Name)
	}
	if journal, err = r.Journal(latest.ID); err != nil || journal.Lasting {
		return latest, journal, cmp.Or(err, domain.Errorf(domain.Conflict, "%s is a portable benchmark, whose import cannot be undone. Archive what you do not want.", latest.Name))
	}
	held, err := r.WorkedOn(latest.ID, journal)
	if err == nil && held > 0 {
		err = domain.Errorf(domain.Conflict,
			"The import of %s stays, since undoing it would lose later work on %s: a label, a batch, a test run or another dataset.", latest.Name, domain.Count(held, "item"))
	}
	return latest, journal, err
}

// restoreReferences leaves any that has changed again since.
func restoreReferences(tx *store.Tx, replaced []store.Replaced) error {
	var restored []int64
	for _, r := range replaced {
		now, err := tx.References([]int64{r.ItemID})
		if text, has := now[r.ItemID]; err == nil && has && text == r.Golden {
			restored = append(restored, r.ItemID)
			_, err = tx.SetReference(r.ItemID, r.Earlier)
		}
		if err != nil {
			return err
		}
	}
	return scoring.OutdateReferences(tx, restored)
}

// noteReferences keeps what the items had, now that they have been given others.
func (p *publication) noteReferences(earlier map[int64]*string) error {
	ids := slices.Sorted(maps.Keys(earlier))
	now, err := p.tx.References(ids)
	for _, id := range ids {
		p.journal.References = append(p.journal.References, store.Replaced{ItemID: id, Earlier: earlier[id], Golden: now[id]})
	}
	return err
}

// noteJoined keeps which earlier items are about to join a further dataset.
func (p *publication) noteJoined(e *entry) error {
	in, err := p.tx.DatasetsOf([]int64{e.ID})
	for _, name := range e.datasets {
		if !slices.ContainsFunc(in[e.ID], func(other string) bool { return domain.NameKey(other) == domain.NameKey(name) }) {
			p.journal.Joined[name] = append(p.journal.Joined[name], e.ID)
		}
	}
	return err
}

// conclude marks the import as whole. One that changed nothing leaves nothing to undo.
func (p *publication) conclude() (err error) {
	r, j := p.result, &p.journal
	j.Datasets, j.Lasting = r.Datasets, p.request.portable != nil
	if j.After, err = p.tx.Marks(); r.Items+r.Labels+r.Scores+r.References+len(j.Joined) == 0 && j.After == j.Before {
		j = nil
	} else if !j.Lasting {
		p.result.ID = p.importID
	}
	return cmp.Or(err, p.tx.PublishImport(store.Imported{ID: p.importID, Items: r.Items, Labels: r.Labels, Scores: r.Scores}, j))
}
