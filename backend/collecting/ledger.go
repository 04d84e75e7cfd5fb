package collecting

import (
	"maps"
	"slices"

	"assize/backend/domain"
	"assize/backend/store"
)

// ledger is a batch's latest answers, as the labels that a commit would make of them.
type ledger struct {
	batch     domain.Batch
	questions []domain.Criterion
	// ids are the items that have an answer, and the maps are keyed by them.
	ids     []int64
	cases   map[int64]string
	answers map[int64][]domain.Label
	// earlier are the labels from outside the batch.
	earlier map[int64][]domain.Label
}

func ledgerOf(r store.Reader, batchID int64) (l ledger, err error) {
	if l.batch, err = r.Batch(batchID); err != nil {
		return l, err
	}
	if l.questions, err = r.Questions(l.batch); err != nil {
		return l, err
	}
	all, err := r.BatchAnswers(batchID, 0)
	if err != nil {
		return l, err
	}
	byItem := map[int64][]store.BatchAnswer{}
	for _, a := range all {
		byItem[a.ItemID] = append(byItem[a.ItemID], a)
	}
	l.ids, l.answers = slices.Sorted(maps.Keys(byItem)), map[int64][]domain.Label{}
	if l.earlier, err = r.LabelsOf(l.ids); err != nil {
		return l, err
	}
	for id, answers := range byItem {
		l.earlier[id] = slices.DeleteFunc(l.earlier[id], func(e domain.Label) bool { return e.BatchID == batchID })
		for _, label := range latest(answers) {
			// One who had seen a score for the item by then was swayed.
			swayed := func(e domain.Label) bool {
				return e.CriterionID == label.CriterionID && e.By(label.Annotator) && !e.Blind && !e.Time.After(label.Time)
			}
			label.Batch, label.Pick, label.Blind = l.batch.Name, l.batch.Pick, !slices.ContainsFunc(l.earlier[id], swayed)
			l.answers[id] = append(l.answers[id], label)
		}
	}
	l.cases, err = r.GroupsOf(store.ByInput, l.ids)
	return l, err
}

// given is the batch's answers for an item and question. A cleared one is no answer, and so clears no earlier label.
func (l ledger) given(id int64, c domain.Criterion) []domain.Label {
	return slices.DeleteFunc(c.Holding(l.answers[id]), func(a domain.Label) bool { return a.Value == domain.None })
}

// together is all the labels that an item would have after the commit, oldest first.
func (l ledger) together(id int64, c domain.Criterion) []domain.Label {
	return byTime(c.Holding(slices.Concat(l.earlier[id], l.given(id, c))))
}

func byTime(labels []domain.Label) []domain.Label {
	slices.SortStableFunc(labels, func(a, b domain.Label) int { return a.Time.Compare(b.Time) })
	return labels
}

// golden is each case's golden responses, oldest first.
func (l ledger) golden() map[string][]domain.Label {
	responses := map[string][]domain.Label{}
	for _, id := range l.ids {
		if given := l.given(id, domain.Golden); len(given) > 0 {
			responses[l.cases[id]] = byTime(append(responses[l.cases[id]], given...))
		}
	}
	return responses
}

// lastDecision is nil if no adjudicator has spoken.
func lastDecision(labels []domain.Label) *domain.Label {
	for i, label := range slices.Backward(labels) {
		if label.Decision {
			return &labels[i]
		}
	}
	return nil
}
