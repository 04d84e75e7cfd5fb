package monitoring

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

const (
	// An automation's matches go to its webhook together, so often at most, and so many of them by name.
	matchesEvery, namedMatches = time.Minute, 100
	// deliveryTries, with waits that double from firstWait, last about an hour and a half.
	deliveryTries, firstWait = 10, 10 * time.Second
)

// tell keeps a message for the Live screen, and for the automation's webhook if it has one.
func (m *Monitor) tell(tx *store.Tx, a filter.Automation, said filter.Message) error {
	return tellAt(tx, a, said, m.Now())
}

func tellAt(tx *store.Tx, a filter.Automation, said filter.Message, at time.Time) error {
	n := filter.Notice{Time: at, Message: said, Webhook: a.Webhook}
	if a.Webhook != "" {
		n.Due = at
	}
	return tx.AddNotice(a.ID, n)
}

// tellOf adds matches to the automation's message that is yet to leave, or begins one.
func (m *Monitor) tellOf(tx *store.Tx, a filter.Automation, matches []store.Place) error {
	latest, err := tx.Notices(a.ID, 1)
	if err != nil {
		return err
	}
	n, at := filter.Notice{Event: "match"}, m.Now()
	if len(latest) > 0 && latest[0].Tries == 0 && latest[0].Event == n.Event && latest[0].Webhook == a.Webhook {
		n = latest[0]
	} else if len(latest) > 0 && latest[0].Time.Add(matchesEvery).After(at) {
		at = latest[0].Time.Add(matchesEvery)
	}
	noun := map[bool]string{true: "new session", false: "new record"}[a.WholeSessions]
	for _, p := range matches[:min(len(matches), namedMatches-len(n.Matches))] {
		n.Matches = append(n.Matches, filter.Match{Session: p.Session, Record: map[bool]string{false: p.Record}[a.WholeSessions]})
	}
	n.Count += len(matches)
	if n.Text = fmt.Sprintf("%s matched.", domain.Count(n.Count, noun)); n.ID != 0 {
		return tx.SaveNotice(n)
	}
	return tellAt(tx, a, n.Message, at)
}

// deliver sends notices in order. A try is stored before it is made, so a crash can repeat a message and never loses one.
func (m *Monitor) deliver(ctx context.Context) (bool, error) {
	due, err := m.Store.Read(ctx).DueNotices(m.Now())
	if err != nil || len(due) == 0 {
		return false, err
	}
	err = m.Store.WriteQuickly(ctx, func(tx *store.Tx) (err error) {
		due, err = tx.DueNotices(m.Now())
		for i := range due {
			due[i].Tries, due[i].Due = due[i].Tries+1, m.Now().Add(firstWait<<min(due[i].Tries, deliveryTries))
			err = cmp.Or(err, tx.SaveNotice(due[i]))
		}
		return err
	})
	for i := 0; i < len(due) && err == nil; i++ {
		n := due[i]
		failure := send(ctx, m.Home, m.Store.Name(), n)
		if n.Problem = ""; failure != nil {
			n.Problem = failure.Error()
		}
		if failure == nil || n.Tries >= deliveryTries || domain.KindOf(failure) != domain.Unavailable {
			n.Due = time.Time{}
		}
		err = m.Store.WriteQuickly(ctx, func(tx *store.Tx) error { return tx.SaveNotice(n) })
	}
	return true, err
}
