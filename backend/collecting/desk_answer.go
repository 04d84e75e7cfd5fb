package collecting

import (
	"context"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/store"
)

// longestAnswer limits an answer and its note together, in bytes.
const longestAnswer = 200_000

// Answer is what someone says about an item of a batch. Criterion 0 is the golden response.
type Answer struct {
	Place
	CriterionID int64 `json:"criterion_id"`
	// Value is null to clear an earlier answer.
	Value domain.Value `json:"value"`
	Note  string       `json:"note" required:"false"`
}

// checked is the answer as it is stored.
func (a Answer) checked(questions []domain.Criterion, annotator string) (store.BatchAnswer, error) {
	at := slices.IndexFunc(questions, func(c domain.Criterion) bool { return c.ID == a.CriterionID })
	if at < 0 {
		return store.BatchAnswer{}, errNotYours
	}
	if len(a.Value)+len(a.Note) > longestAnswer {
		return store.BatchAnswer{}, domain.Errorf(domain.Invalid, "An answer and its note can take %s at most. Shorten them.", domain.Count(longestAnswer, "byte"))
	}
	value, err := questions[at].Check(a.Value)
	if err != nil {
		return store.BatchAnswer{}, domain.Errorf(domain.Invalid, "That is not an answer to %q: %w.", questions[at].Name, err)
	}
	return store.BatchAnswer{Label: domain.Label{BatchID: a.BatchID, ItemID: a.ItemID, CriterionID: a.CriterionID,
		CriterionVersion: questions[at].Version, Annotator: annotator, Value: value, Note: strings.TrimSpace(a.Note)}}, nil
}

// change works on one of the annotator's items, and then stores how far they have come with it.
func (d Desk) change(ctx context.Context, at Place, work func(*store.Tx, seat, *domain.Assignment) error) error {
	return d.Store.Write(ctx, func(tx *store.Tx) error {
		s, err := d.seat(tx.Reader, at.BatchID)
		if err != nil {
			return err
		}
		a, err := s.assignment(tx.Reader, at.ItemID)
		if err == nil {
			err = work(tx, s, &a)
		}
		if err != nil {
			return err
		}
		return s.advance(tx, a)
	})
}

func (s seat) advance(tx *store.Tx, a domain.Assignment) error {
	history, err := s.history(tx.Reader, a.ItemID)
	if err != nil {
		return err
	}
	own := latest(history)
	a.Answered = !slices.ContainsFunc(domain.Required(s.questions), func(c domain.Criterion) bool { return answerTo(c, own).Value == domain.None })
	return tx.SaveAssignment(a)
}

func answerTo(c domain.Criterion, own []domain.Label) domain.Label {
	for _, label := range own {
		if label.CriterionID == c.ID {
			return label
		}
	}
	return domain.Label{}
}

// Save appends an answer. Once it has returned, the answer survives a crash or a power cut.
func (d Desk) Save(ctx context.Context, answer Answer) error {
	return d.change(ctx, answer.Place, func(tx *store.Tx, s seat, _ *domain.Assignment) error {
		checked, err := answer.checked(s.questions, s.member.Annotator)
		if err != nil {
			return err
		}
		return tx.AppendBatchAnswer(checked)
	})
}

// Mark is what an annotator does with an item in place of answering.
type Mark struct {
	Place
	Skipped bool  `json:"skipped,omitempty"`
	Unclear *bool `json:"unclear,omitempty"`
}

// Mark puts an item off, or flags that the question is unclear for it.
func (d Desk) Mark(ctx context.Context, m Mark) error {
	return d.change(ctx, m.Place, func(_ *store.Tx, _ seat, a *domain.Assignment) error {
		if a.Skipped = a.Skipped || m.Skipped; m.Unclear != nil {
			a.Unclear = *m.Unclear
		}
		return nil
	})
}
