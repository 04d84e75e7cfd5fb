package collecting

import (
	"cmp"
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
	// CriterionVersion is the one that was shown, if that may not be the latest.
	CriterionVersion int `json:"criterion_version,omitempty" minimum:"0"`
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
	version := min(cmp.Or(a.CriterionVersion, questions[at].Version), questions[at].Version)
	if version < questions[at].LabelsFrom {
		return store.BatchAnswer{}, domain.Errorf(domain.Conflict, "The question of %q has changed since it was shown. Reload the page, or ask for a new workbook.", questions[at].Name)
	}
	value, err := questions[at].Check(a.Value)
	if err != nil {
		return store.BatchAnswer{}, domain.Errorf(domain.Invalid, "That is not an answer to %q: %w.", questions[at].Name, err)
	}
	return store.BatchAnswer{BatchID: a.BatchID, ItemID: a.ItemID, CriterionID: a.CriterionID,
		CriterionVersion: version, Annotator: annotator, Value: value, Note: strings.TrimSpace(a.Note)}, nil
}

// change works on one of the annotator's items.
func (d Desk) change(ctx context.Context, at Place, work func(*store.Tx, seat, domain.Assignment) error) error {
	return d.Store.Write(ctx, func(tx *store.Tx) error {
		s, err := d.seat(tx.Reader, at.BatchID)
		if err != nil {
			return err
		}
		a, err := s.assignment(tx.Reader, at.ItemID)
		if err != nil {
			return err
		}
		return work(tx, s, a)
	})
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
	return d.change(ctx, answer.Place, func(tx *store.Tx, s seat, _ domain.Assignment) error {
		checked, err := answer.checked(s.questions, s.member.Annotator)
		if err != nil {
			return err
		}
		return cmp.Or(tx.AppendBatchAnswer(checked), tx.Recount(s.batch, s.member, answer.ItemID))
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
	return d.change(ctx, m.Place, func(tx *store.Tx, _ seat, a domain.Assignment) error {
		if a.Skipped = a.Skipped || m.Skipped; m.Unclear != nil {
			a.Unclear = *m.Unclear
		}
		return tx.SaveMarks(a)
	})
}
