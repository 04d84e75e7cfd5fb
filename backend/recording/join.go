package recording

import (
	"cmp"
	"slices"

	"assize/backend/domain"
	"assize/backend/store"
)

// joinTraces gives all spans of a trace the session that any of them names, whichever came first.
func (b *batch) joinTraces() error {
	sessions, err := b.tx.SessionsOfTraces(b.each(func(s domain.Step) string { return s.Trace }))
	for _, s := range b.steps {
		if had := sessions[s.Trace]; err == nil && s.Trace != "" && s.Session != s.Trace && (had == "" || had == s.Trace) {
			if sessions[s.Trace] = s.Session; had != "" {
				err = b.tx.MoveSession(had, s.Session)
			}
		}
	}
	for i, s := range b.steps {
		if s.Session == s.Trace {
			b.steps[i].Session = cmp.Or(sessions[s.Trace], s.Session)
		}
	}
	return err
}

// joinParents puts a step that names no session in its parent's, whichever came first.
func (b *batch) joinParents() error {
	above, err := b.tx.Records(b.each(func(s domain.Step) string { return map[bool]string{true: s.Parent}[s.Session == s.Parent] }))
	for _, s := range b.steps {
		above[s.ID] = store.Place{Session: s.Session, Parent: s.Parent}
	}
	for i, s := range b.steps {
		// The count ends a ring of parents.
		for at, hops := above[s.ID], 0; at.Session == at.Parent && above[at.Parent].Session != "" && hops < 100; hops++ {
			at = above[at.Parent]
			b.steps[i].Session = at.Session
		}
	}
	orphans, unread := b.tx.Sessions(b.each(func(s domain.Step) string { return map[bool]string{true: s.ID}[s.Session != s.ID] }))
	for _, s := range b.steps {
		if _, named := orphans[s.ID]; named {
			// A session may have that name by chance.
			steps, unread := b.tx.StepsOf(s.ID, store.LongestSession)
			if err = cmp.Or(err, unread); slices.ContainsFunc(steps, func(p store.Place) bool { return p.Parent == s.ID }) {
				err = cmp.Or(err, b.tx.MoveSession(s.ID, s.Session))
			}
		}
	}
	return cmp.Or(err, unread)
}
