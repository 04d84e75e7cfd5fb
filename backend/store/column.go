package store

import (
	"fmt"

	"assize/backend/domain"
)

// entry is what one table says of one item. A list of them is in the order of the ids.
// Joining such lists here takes a fiftieth of the time that SQLite does.
type entry[T any] struct {
	id    int64
	value T
}

// seek moves along a list to an id, and gives the item's value if it has one.
func seek[T any](entries *[]entry[T], id int64) (value T, found bool) {
	rest := *entries
	for len(rest) > 0 && rest[0].id < id {
		rest = rest[1:]
	}
	if *entries = rest; len(rest) > 0 && rest[0].id == id {
		return rest[0].value, true
	}
	return value, false
}

// columnOf keeps what a query says of each item. Its first column is the id, and value makes the rest into a T.
func columnOf[T any](r Reader, p part, query string, columns []any, value func() T) Listed[entry[T]] {
	return listed(r.memory.columns, r.basis(fmt.Sprint(p.subject, query), p), func() (all []entry[T], _ error) {
		var id int64
		err := r.each(query, []any{p.subject}, append([]any{&id}, columns...), func() { all = append(all, entry[T]{id, value()}) })
		return all, err
	})
}

// shared has equal values point to one copy.
type shared[T comparable] map[T]*T

func (s shared[T]) of(value T) *T {
	copied := s[value]
	if copied == nil {
		copied = new(value)
		s[value] = copied
	}
	return copied
}

type placed struct {
	caseKey string
	split   uint8
	live    bool
}

var splits = [...]domain.Split{domain.Train, domain.Valid, domain.Test}

func (r Reader) placings() Listed[entry[placed]] {
	var caseKey string
	var bits int64
	return columnOf(r, allItems, `SELECT id, case_key, 2 * CASE split WHEN 'train' THEN 0 WHEN 'valid' THEN 1 ELSE 2 END + (step <> '') FROM items WHERE id > ? ORDER BY id`,
		[]any{&caseKey, &bits}, func() placed { return placed{caseKey, uint8(bits >> 1), bits&1 != 0} })
}

type scored struct {
	value            domain.Value
	abstained, stale bool
}

func (r Reader) scoresBy(versionID int64) Listed[entry[*scored]] {
	var value string
	var bits int64
	seen := shared[scored]{}
	return columnOf(r, part{"scores", versionID}, `SELECT item_id, value, 2 * stale + abstained FROM scores WHERE version_id = ? ORDER BY item_id`,
		[]any{&value, &bits}, func() *scored { return seen.of(scored{domain.Value(value), bits&1 != 0, bits&2 != 0}) })
}

func (r Reader) truthsOf(criterionID int64) Listed[entry[*domain.GroundTruth]] {
	var value, blind string
	var bits int64
	seen := shared[domain.GroundTruth]{}
	return columnOf(r, part{"ground_truth", criterionID}, `SELECT item_id, value, blind, 4 * version + 2 * random + unsettled FROM ground_truth WHERE criterion_id = ? ORDER BY item_id`,
		[]any{&value, &blind, &bits}, func() *domain.GroundTruth {
			return seen.of(domain.GroundTruth{Value: domain.Value(value), Blind: domain.Value(blind), Unsettled: bits&1 != 0, Random: bits&2 != 0, Version: int(bits >> 2)})
		})
}

type draw struct{ lot, rate float64 }

func (r Reader) drawsOf(evaluatorID int64) Listed[entry[draw]] {
	var d draw
	return columnOf(r, part{"samples", evaluatorID}, `SELECT item_id, lot, rate FROM samples WHERE evaluator_id = ? AND drawn ORDER BY item_id`,
		[]any{&d.lot, &d.rate}, func() draw { return d })
}

// Labels is the basis of all that follows from a criterion's labels.
func (r Reader) Labels(criterionID int64) Basis {
	return r.basis(fmt.Sprint("labels ", criterionID), part{"ground_truth", criterionID}, allItems)
}
