package store

import (
	"assize/backend/domain"
	"assize/backend/filter"
)

// Outcome is what figures need to know of one item.
type Outcome struct {
	ItemID int64
	Case   string
	Split  domain.Split
	Truth  domain.GroundTruth
	// Score is None where the evaluator met an error, or abstained.
	Score     domain.Value
	Abstained bool
	Stale     bool
	// Chosen is set for a score of live traffic that the lowest rate among the listed ones did not, or would not, draw.
	// A figure with such scores would lean to the items or the times that had a better chance.
	Chosen bool

	lot, rate float64
}

// compileFor keeps to the items that a criterion applies to.
func (r Reader) compileFor(criterionID int64, f filter.Filter) (where string, args []any, _ error) {
	c, err := r.Criterion(criterionID)
	if err != nil {
		return "", nil, err
	}
	return r.compile(filter.And(f, filter.InSlice(c.SliceID)))
}

// Labelled lists the items that pass the filter and have had a label for the criterion.
func (r Reader) Labelled(criterionID int64, f filter.Filter) ([]Outcome, error) {
	where, args, err := r.compileFor(criterionID, f)
	if err != nil {
		return nil, err
	}
	return list(r, func(o *Outcome) []any {
		return []any{&o.ItemID, &o.Case, &o.Split, &o.Truth.Value, &o.Truth.Blind, &o.Truth.Unsettled, &o.Truth.Random, &o.Truth.Version}
	}, `SELECT i.id, case_key, split, g.value, g.blind, g.unsettled, g.random, g.version FROM ground_truth g CROSS JOIN items i ON i.id = g.item_id
		WHERE g.criterion_id = ? AND `+where, append([]any{criterionID}, args...)...)
}

// Outcomes lists the items that pass the filter and that the version has been run on.
func (r Reader) Outcomes(criterionID, versionID int64, f filter.Filter) ([]Outcome, error) {
	where, args, err := r.compileFor(criterionID, f)
	if err != nil {
		return nil, err
	}
	var liveID, drawnBy int64
	err = r.scan(`SELECT coalesce((SELECT id FROM datasets WHERE name = ?), 0), coalesce((SELECT evaluator_id FROM evaluator_versions WHERE id = ? AND design <> '{}'), 0)`,
		[]any{domain.LiveDataset, versionID}, &liveID, &drawnBy)
	if err != nil {
		return nil, err
	} else if f.NamesItems(liveID) {
		drawnBy = 0
	}
	outcomes, err := list(r, func(o *Outcome) []any {
		return []any{&o.lot, &o.rate, &o.ItemID, &o.Case, &o.Split, &o.Truth.Value, &o.Truth.Blind, &o.Truth.Random, &o.Truth.Version, &o.Score, &o.Abstained, &o.Stale}
	}, `SELECT iif(i.step = '' OR NOT ?1 OR g.random, -1, coalesce(d.lot, 1)), coalesce(d.rate, 1),
			i.id, case_key, split, coalesce(g.value, ''), coalesce(g.blind, ''), coalesce(g.random, false), coalesce(g.version, 0), s.value, s.abstained, s.stale
		FROM scores s CROSS JOIN items i ON i.id = s.item_id LEFT JOIN ground_truth g ON g.criterion_id = ? AND g.item_id = i.id
			LEFT JOIN samples d ON d.evaluator_id = ?1 AND d.item_id = i.id AND d.drawn
		WHERE s.version_id = ? AND `+where, append([]any{drawnBy, criterionID, versionID}, args...)...)
	lowest := 1.0
	for _, o := range outcomes {
		lowest = min(lowest, o.rate)
	}
	for i, o := range outcomes {
		outcomes[i].Chosen = o.lot >= lowest
	}
	return outcomes, err
}
