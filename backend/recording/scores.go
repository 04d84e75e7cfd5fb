package recording

import (
	"cmp"
	"context"

	"assize/backend/domain"
	"assize/backend/scoring"
	"assize/backend/store"
)

// Attached counts a request's entries of scores.
type Attached struct {
	Stored  int `json:"stored"`
	Waiting int `json:"waiting" doc:"Those whose record or session has not arrived. They wait a day for it."`
}

// Score stores client scores, all or none.
func (r *Recorder) Score(ctx context.Context, all []domain.ClientScores) (done Attached, err error) {
	if len(all) > domain.MostSteps {
		return done, tooMany(len(all))
	}
	for i, c := range all {
		if err := c.Check(); err != nil {
			return done, domain.Errorf(domain.Invalid, "Nothing was stored, because of entry %d. %w", i+1, err)
		}
	}
	err = r.Store.WriteShared(ctx, func(tx *store.Tx) error {
		done, err = attach(tx, scoring.ClientsIn(tx), all)
		return err
	})
	return done, err
}

func attach(tx *store.Tx, clients scoring.Clients, all []domain.ClientScores) (done Attached, _ error) {
	ids := make([]string, len(all))
	for i, c := range all {
		ids[i] = c.Record
	}
	records, err := tx.Records(ids)
	if err != nil {
		return done, err
	}
	for _, c := range all {
		itemID := c.ItemID
		switch {
		case c.Record != "":
			itemID = records[c.Record].ItemID
		case c.Session != "":
			itemID, err = tx.WholeSession(c.Session)
		default:
			err = tx.CheckProgramOutput(itemID)
		}
		if err == nil && itemID == 0 {
			done.Waiting++
			// A name that is refused must be so now, and not when it would take its record with it.
			err = cmp.Or(clients.Put(0, c.Scores, true), tx.KeepEarly(c))
		} else if err == nil {
			done.Stored++
			err = clients.Put(itemID, c.Scores, true)
		}
		if err != nil {
			return done, err
		}
	}
	return done, nil
}
