package store

import (
	"cmp"
	"slices"

	"assize/backend/domain"
)

// LongestSession is how many of a session's latest records are shown, and judged as its whole.
const LongestSession = 500

// Outermost keeps the steps that the user saw: no tool, and none within another. Failing those, it keeps all.
func Outermost(steps []Place) []Place {
	within := placesBy(steps, func(p Place) string { return p.Record })
	outer := slices.DeleteFunc(slices.Clone(steps), func(p Place) bool { _, inner := within[p.Parent]; return inner || p.Kind == domain.Tool })
	if len(outer) == 0 {
		return steps
	}
	return outer
}

// ItemIDs lists the places' items.
func ItemIDs(places []Place) []int64 {
	ids := make([]int64, len(places))
	for i, p := range places {
		ids[i] = p.ItemID
	}
	return ids
}

// Conversation is a session as one step, and its last step's place. That is zero if there is no such session.
func (r Reader) Conversation(session string) (whole domain.Step, last Place, _ error) {
	steps, err := r.StepsOf(session, LongestSession)
	if err != nil || len(steps) == 0 {
		return whole, last, err
	}
	steps = Outermost(steps)
	items, err := r.Items(ItemIDs(steps))
	if last = steps[len(steps)-1]; err != nil {
		return whole, last, err
	}
	whole = domain.Conversation(items)
	whole.Session, whole.Time = session, last.Time
	return whole, last, nil
}

// WholeSession gives the item that stands for a session as it is now, or 0 if there is no such session.
// Labels belong to one text, so a session that has grown gets another. Its client scores go along, but for those that a label is checked against.
func (t *Tx) WholeSession(session string) (int64, error) {
	whole, last, err := t.Conversation(session)
	if err != nil || last.ItemID == 0 {
		return 0, err
	}
	item := whole.Item()
	item.SourceID, item.Case, item.Split = session, last.Case, last.Split
	earlier, err := t.WholeSessions(session)
	if err != nil {
		return 0, err
	}
	if len(earlier) > 0 && earlier[0].Said == whole.Said() {
		return earlier[0].ItemID, nil
	}
	id, err := t.PutItem(item, domain.LiveDataset)
	if err == nil && len(earlier) > 0 {
		err = t.all(t.later(`UPDATE steps SET outgrown = true WHERE item_id = ?`, earlier[0].ItemID),
			t.later(`UPDATE scores SET item_id = ?2 WHERE item_id = ?1 AND version_id IN (SELECT in_use FROM evaluators e WHERE sent
				AND NOT EXISTS (SELECT 1 FROM labels WHERE item_id = ?1 AND criterion_id = e.criterion_id))`, earlier[0].ItemID, id))
	}
	return id, cmp.Or(err, t.AddStep(id, whole))
}
