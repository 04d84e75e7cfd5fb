package aligning

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/fit"
	"assize/backend/scoring"
	"assize/backend/store"
)

// mostLabels is as many labelled items as a fit learns from. More would only take longer.
const mostLabels = 3000

// pool is labelled items of the train and valid splits, shuffled so that its start is a fair sample.
type pool struct {
	criterion domain.Criterion
	items     []domain.Item
	// examples follow the items, and have the signals that every candidate shares.
	examples []fit.Example
}

// poolFor fails where there are too few labels to learn from.
func (a Aligner) poolFor(ctx context.Context, criterionID int64) (pool, error) {
	r := a.Store.Read(ctx)
	criterion, err := r.Criterion(criterionID)
	p := pool{criterion: criterion}
	if err != nil {
		return p, err
	}
	if criterion.Measure {
		return p, domain.Errorf(domain.Invalid, "%q stands alone as a measure, so it has no labels to be aligned with.", criterion.Name)
	}
	labelled, err := r.Labelled(criterion.ID, filter.And(filter.Not(filter.InSplit(domain.Test)),
		filter.Operand{Field: filter.Output}.Exists(), filter.Operand{Field: filter.Truth, Criterion: criterion.ID}.Exists())).Own()
	if err != nil {
		return p, err
	}
	lots := make(map[int64]uint64, len(labelled))
	for _, o := range labelled {
		lots[o.ItemID] = domain.StableHash("pool", domain.JSON(o.ItemID))
	}
	slices.SortFunc(labelled, func(a, b store.Outcome) int { return cmp.Compare(lots[a.ItemID], lots[b.ItemID]) })
	var ids []int64
	for _, o := range labelled[:min(len(labelled), mostLabels)] {
		ids = append(ids, o.ItemID)
		p.examples = append(p.examples, fit.Example{Case: o.Case, Truth: o.Truth.Value, Blind: o.Truth.Blind, Random: o.Truth.Random, Signals: fit.Signals{}})
	}
	p.items, err = r.Items(ids)
	return p, cmp.Or(err, p.enough())
}

// enough says how many more labels are needed, if any are.
func (p pool) enough() error {
	truths := make([]domain.Value, len(p.examples))
	for i, e := range p.examples {
		truths[i] = e.Truth
	}
	err := fit.Enough(p.criterion.Rubric, truths)
	if domain.KindOf(err) == domain.Conflict {
		return domain.Errorf(domain.Conflict, "%w Only the train and valid splits count, which hold 7 in 10 items.", err)
	}
	return err
}

func (p pool) commonest() (answer domain.Value) {
	counts := map[domain.Value]int{}
	for _, e := range p.examples {
		if counts[e.Truth]++; counts[e.Truth] > counts[answer] {
			answer = e.Truth
		}
	}
	return answer
}

func (p pool) first(n int) pool {
	n = min(n, len(p.items))
	return pool{p.criterion, p.items[:n], p.examples[:n]}
}

// reached narrows the pool, and a survey of it that was cut short, to the items that it read.
func (p pool) reached(readings []scoring.Reading) (pool, []scoring.Reading) {
	narrow, read := pool{criterion: p.criterion}, []scoring.Reading{}
	for i, reading := range readings {
		if reading.Signals != nil {
			narrow.items, narrow.examples, read = append(narrow.items, p.items[i]), append(narrow.examples, p.examples[i]), append(read, reading)
		}
	}
	return narrow, read
}

// share gives every candidate the signals of a survey.
func (p pool) share(readings []scoring.Reading) {
	for i, reading := range readings {
		maps.Copy(p.examples[i].Signals, reading.Signals)
	}
}

// with is the examples with one candidate's own signals too. readings may be nil.
func (p pool) with(readings []scoring.Reading) []fit.Example {
	examples := slices.Clone(p.examples)
	for i := range min(len(examples), len(readings)) {
		examples[i].Signals = maps.Clone(examples[i].Signals)
		maps.Copy(examples[i].Signals, readings[i].Signals)
	}
	return examples
}

func (p pool) ids() []int64 {
	ids := make([]int64, len(p.items))
	for i, item := range p.items {
		ids[i] = item.ID
	}
	return ids
}

// asItStands is the trial of a judge's own verdicts.
func (p pool) asItStands(readings []scoring.Reading) fit.Trial {
	answers := make([]domain.Value, len(readings))
	for i, reading := range readings {
		answers[i] = reading.Verdict.Value
	}
	return fit.Fixed(p.criterion.Rubric, p.examples, answers)
}

// labelledTest chooses the labelled items that the pool is kept apart from.
func (p pool) labelledTest() filter.Filter {
	return filter.And(filter.InSplit(domain.Test), filter.Operand{Field: filter.Truth, Criterion: p.criterion.ID}.Exists())
}
