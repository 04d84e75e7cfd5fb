package collecting

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"assize/backend/domain"
	"assize/backend/store"
)

// Conflict is an item and criterion on which annotators differ, or a case with several golden responses.
type Conflict struct {
	ItemID int64 `json:"item_id"`
	// CriterionID is 0 for golden responses.
	CriterionID int64 `json:"criterion_id"`
	// Labels has each annotator's answer, from before the batch too.
	Labels []domain.Label `json:"labels"`
	// Tie is set where the answers alone settle nothing.
	Tie bool `json:"tie"`
	// Decision is the adjudicator's, and Outcome what a commit would make the answer.
	Decision *domain.Label `json:"decision,omitempty"`
	Outcome  domain.Value  `json:"outcome"`
}

// Flag is an annotator's word that the question is unclear for an item.
type Flag struct {
	ItemID    int64    `json:"item_id"`
	Annotator string   `json:"annotator"`
	Notes     []string `json:"notes"`
}

// Review is what to know before a batch is committed.
type Review struct {
	Criteria []domain.Criterion `json:"criteria"`
	// Labels and Golden count the answers and the cases that a commit would take.
	Labels int `json:"labels"`
	Golden int `json:"golden"`
	// Conflicts has the ties first. Undecided counts the ties that no adjudicator has settled.
	Conflicts []Conflict `json:"conflicts"`
	Undecided int        `json:"undecided"`
	Unclear   []Flag     `json:"unclear"`
}

// Inspect reviews a batch, and changes nothing.
func Inspect(ctx context.Context, st *store.Store, batchID int64) (review Review, err error) {
	err = st.Snapshot(ctx, func(r store.Reader) error {
		l, err := ledgerOf(r, batchID)
		if err == nil {
			review, err = l.review(r)
		}
		return err
	})
	return review, err
}

func (l ledger) review(r store.Reader) (Review, error) {
	golden := l.golden()
	review := Review{Criteria: l.questions, Golden: len(golden), Conflicts: []Conflict{}, Unclear: []Flag{}}
	for _, id := range l.ids {
		for _, c := range l.questions {
			given := l.given(id, c)
			if c.ID == domain.GoldenID || len(given) == 0 {
				continue
			}
			review.Labels += len(given)
			labels := slices.DeleteFunc(domain.Latest(l.together(id, c)), func(l domain.Label) bool { return l.Value == domain.None })
			if conflict, differ := conflictIn(labels); differ && c.Type.HasKappa() {
				fingerprint, err := r.Fingerprint(id)
				if err != nil {
					return review, err
				}
				conflict.Tie, conflict.Outcome = c.Settle(conflict.Labels, fingerprint).Unsettled, c.Settle(labels, fingerprint).Value
				review.Conflicts = append(review.Conflicts, conflict)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(golden)) {
		if conflict, differ := conflictIn(golden[key]); differ {
			conflict.Tie, conflict.Outcome = true, chosenResponse(golden[key])
			review.Conflicts = append(review.Conflicts, conflict)
		}
	}
	rank := map[bool]int{true: 0, false: 1}
	slices.SortStableFunc(review.Conflicts, func(a, b Conflict) int { return rank[a.Tie] - rank[b.Tie] })
	for _, c := range review.Conflicts {
		if c.Tie && c.Decision == nil {
			review.Undecided++
		}
	}
	err := l.addFlags(r, &review)
	return review, err
}

func conflictIn(labels []domain.Label) (c Conflict, differ bool) {
	c.Decision = lastDecision(labels)
	c.Labels = slices.DeleteFunc(slices.Clone(labels), func(l domain.Label) bool { return l.Decision })
	for _, label := range c.Labels {
		c.ItemID, c.CriterionID, differ = c.Labels[0].ItemID, label.CriterionID, differ || label.Value != c.Labels[0].Value
	}
	// A decision that overrules everyone must be seen too.
	if d := c.Decision; d != nil && len(c.Labels) > 0 {
		c.ItemID, differ = d.ItemID, differ || d.Value != c.Labels[0].Value
	}
	return c, differ
}

// chosenResponse is the adjudicator's, or else the latest.
func chosenResponse(responses []domain.Label) domain.Value {
	return cmp.Or(lastDecision(responses), &responses[len(responses)-1]).Value
}

func (l ledger) addFlags(r store.Reader, review *Review) error {
	for _, m := range l.batch.Members {
		assignments, err := r.Assignments(m.ID)
		if err != nil {
			return err
		}
		for _, a := range assignments {
			if a.Unclear {
				own := slices.DeleteFunc(slices.Clone(l.answers[a.ItemID]), func(l domain.Label) bool { return !l.By(m.Annotator) })
				review.Unclear = append(review.Unclear, Flag{a.ItemID, m.Annotator, notesOf(own)})
			}
		}
	}
	return nil
}

func notesOf(labels []domain.Label) []string {
	notes := []string{}
	for _, label := range labels {
		if label.Note != "" && !slices.Contains(notes, label.Note) {
			notes = append(notes, label.Note)
		}
	}
	return notes
}

// Decide records an adjudicator's answer, which overrules the annotators'. A null value takes it back.
func Decide(ctx context.Context, st *store.Store, adjudicator string, answer Answer) error {
	return st.Write(ctx, func(tx *store.Tx) error {
		b, err := tx.Batch(answer.BatchID)
		if err != nil || !b.Committed.IsZero() {
			return cmp.Or(err, domain.Errorf(domain.Conflict, "%q is committed. Undo the commit to decide anything more.", b.Name))
		}
		questions, err := tx.Questions(b)
		if err != nil {
			return err
		}
		earlier, err := tx.BatchAnswers(b.ID, answer.ItemID)
		if err != nil || len(earlier) == 0 || answer.ItemID == 0 {
			return cmp.Or(err, domain.Errorf(domain.Invalid, "No one has answered that item in %q, so there is nothing to decide.", b.Name))
		}
		// Under a name of its own, a decision never takes the place of its maker's label as an annotator.
		decision, err := answer.checked(questions, domain.Excerpt(adjudicator, domain.MaxName-20)+" (adjudicator)")
		if decision.Decision = true; err != nil {
			return err
		}
		return tx.AppendBatchAnswer(decision)
	})
}
