package monitoring

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// newsAtOnce keeps a transaction short, and fullBatch is as many items as an automation puts in one batch.
const newsAtOnce, fullBatch = 500, 1000

// automate has automations act on what is new. All that they do is stored with the fact that they did, so it happens once.
func (m *Monitor) automate(ctx context.Context) (bool, error) {
	if news, err := m.Store.Read(ctx).News(1); err != nil || len(news) == 0 {
		return false, err
	}
	return true, m.Store.WriteQuickly(ctx, func(tx *store.Tx) error {
		news, err1 := tx.News(newsAtOnce)
		all, err2 := tx.Automations()
		err := cmp.Or(err1, err2, tx.ForgetNews(news))
		for _, a := range all {
			if err == nil && !a.Paused && !a.Action.ByClock() {
				err = attempt(tx, a, func(a *filter.Automation) error { return m.act(tx, a, news) })
			}
		}
		return err
	})
}

// attempt stores an automation's new state. One that can no longer do its work says why, and stops no other.
func attempt(tx *store.Tx, a filter.Automation, work func(*filter.Automation) error) error {
	before := a.State
	err := tx.Attempt(func() error { return work(&a) })
	if err != nil && domain.KindOf(err) != domain.Internal {
		a.State = before
		a.State.Problem, err = err.Error(), nil
	}
	if err == nil && a.State != before {
		_, err = tx.SaveAutomation(a)
	}
	return err
}

func (m *Monitor) act(tx *store.Tx, a *filter.Automation, news []int64) error {
	f, pick, err := chosenBy(tx.Reader, *a)
	if err != nil {
		return err
	}
	matches, err := tx.Match(*a, f, news)
	if err != nil || len(matches) == 0 {
		return err
	}
	var batch domain.Batch
	if a.State.Problem = ""; a.Action == filter.AddToBatch {
		if batch, err = openBatch(tx, a, pick); batch.Items+len(matches) > fullBatch {
			matches, a.State.Problem = matches[:max(0, fullBatch-batch.Items)], fmt.Sprintf("%q is full, so matches are passed over. Commit or archive it, and another is begun.", batch.Name)
		}
	}
	ids := store.ItemIDs(matches)
	for i := 0; i < len(matches) && err == nil; i++ {
		if err = tx.NoteMatch(*a, matches[i]); err == nil && a.WholeSessions && a.Action != filter.CallWebhook {
			ids[i], err = tx.WholeSession(matches[i].Session)
		}
	}
	if err != nil || len(matches) == 0 {
		return err
	}
	a.State.Count, a.State.Last = a.State.Count+len(matches), m.Now().UTC()
	switch a.Action {
	case filter.AddToDataset:
		return tx.AddToDataset(a.Dataset, ids)
	case filter.AddToBatch:
		return deal(tx, batch, ids)
	case filter.RunEvaluators:
		for _, id := range a.Evaluators {
			err = cmp.Or(err, checkRuns(tx.Reader, id), tx.Enqueue(id, ids))
		}
		return err
	}
	return m.tellOf(tx, *a, matches)
}

// chosenBy is an automation's filter with all that goes without saying, and what that means for labels.
func chosenBy(r store.Reader, a filter.Automation) (filter.Filter, domain.Pick, error) {
	expanded, err := checkFilter(r, a.Filter)
	f := a.Filter
	// A whole session repeats its steps' text, so only its own scores and labels make it a match.
	if !expanded.ReadsAnswers() {
		f = filter.And(f, filter.Not(filter.OfKind(domain.WholeSession)))
	}
	if err != nil || a.WholeSessions || len(a.Criteria) == 0 {
		return f, expanded.Pick(), err
	}
	return r.ForLabelling(f, a.Criteria)
}

// openBatch is the automation's latest batch while that takes answers, and else a new one.
func openBatch(tx *store.Tx, a *filter.Automation, pick domain.Pick) (domain.Batch, error) {
	if b, err := tx.Batch(a.State.BatchID); err == nil && b.Open() {
		return b, tx.Tally(&b)
	}
	// The first to come are no random sample.
	if pick == domain.AtRandom {
		pick = domain.ByHand
	}
	return newBatch(tx, a, a.Name, pick)
}

func newBatch(tx *store.Tx, a *filter.Automation, stem string, pick domain.Pick) (domain.Batch, error) {
	stem = domain.Excerpt(stem, domain.MaxName-10)
	b, err := domain.NewBatch(stem, a.Criteria, a.Annotators)
	others, unread := tx.Batches()
	if err := cmp.Or(err, unread); err != nil {
		return b, err
	}
	b.Name, b.Pick = domain.FreeName(stem, others, func(b domain.Batch) string { return b.Name }), pick
	b, err = tx.AddBatch(b)
	a.State.BatchID = b.ID
	return b, err
}

// deal gives each item to the member who has the fewest.
func deal(tx *store.Tx, b domain.Batch, ids []int64) error {
	for _, id := range ids {
		member := &b.Members[slices.Index(b.Members, slices.MinFunc(b.Members, func(x, y domain.Member) int { return x.Assigned - y.Assigned }))]
		member.Assigned++
		if err := tx.Assign(member.ID, []int64{id}); err != nil {
			return err
		}
	}
	return nil
}
