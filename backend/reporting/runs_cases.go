package reporting

import (
	"cmp"
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/store"
)

// WantedCases names a line of a comparison.
type WantedCases struct {
	WantedRuns
	CriterionID int64  `json:"criterion_id"`
	EvaluatorID int64  `json:"evaluator_id"`
	Tag         string `json:"tag,omitempty"`
}

// Moved is how one case fared in two runs.
type Moved struct {
	Case string  `json:"case"`
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// Change is To less From.
	Change float64 `json:"change"`
	// FromID and ToID are its items. Of several, they are those that differ most in the way that it moved.
	FromID int64 `json:"from_id"`
	ToID   int64 `json:"to_id"`
}

// CasesOf lists the cases behind a line, from the greatest fall to the greatest rise.
func CasesOf(ctx context.Context, st *store.Store, wanted WantedCases) ([]Moved, error) {
	moved := []Moved{}
	err := st.Snapshot(ctx, func(r store.Reader) error {
		p, err := pairOf(r, wanted.WantedRuns)
		if err != nil {
			return err
		}
		source := Source{CriterionID: wanted.CriterionID, EvaluatorID: wanted.EvaluatorID}
		if source.criterion, err = r.Criterion(wanted.CriterionID); err == nil && wanted.EvaluatorID != 0 {
			var e domain.Evaluator
			e, err = r.Evaluator(wanted.EvaluatorID)
			source.VersionID, source.design = e.InUse.ID, e.InUse.Design
		}
		if err != nil {
			return err
		}
		line, err := p.line(r, source)
		line.paired(func(name string, from, to said) bool {
			m := Moved{Case: name, From: from.mean(wanted.Tag), To: to.mean(wanted.Tag)}
			m.Change = difference(m.From, m.To)
			along := func(a, b store.Outcome) int {
				return cmp.Compare(m.Change*amount(a.Score, wanted.Tag), m.Change*amount(b.Score, wanted.Tag))
			}
			m.FromID, m.ToID = slices.MinFunc(from.outcomes, along).ItemID, slices.MaxFunc(to.outcomes, along).ItemID
			moved = append(moved, m)
			return true
		})
		return err
	})
	slices.SortStableFunc(moved, func(a, b Moved) int { return cmp.Compare(a.Change, b.Change) })
	return moved, err
}
