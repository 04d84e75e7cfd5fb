package store

import (
	"cmp"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
)

// Questions is what a dataset asks: each of its cases' inputs once, however many outputs it has for them.
type Questions struct {
	Items []Identity
	// Alike has the ids of the items that ask each question.
	Alike [][]int64
	place map[[2]string]int
}

// QuestionsIn finds those of the items that pass a filter.
func (r Reader) QuestionsIn(f filter.Filter) (q Questions, err error) {
	q.Items, err = r.Identities(f)
	q.place = map[[2]string]int{}
	for _, item := range q.Items {
		at, known := q.place[item.Question()]
		if !known {
			at, q.place[item.Question()], q.Alike = len(q.Alike), len(q.Alike), append(q.Alike, nil)
		}
		q.Alike[at] = append(q.Alike[at], item.ID)
	}
	return q, err
}

// Question is equal for items that ask the same.
func (item Identity) Question() [2]string { return [2]string{item.Case, item.Asked} }

// Like lists the items that ask the same as one of them.
func (q Questions) Like(item Identity) []int64 { return q.Alike[q.place[item.Question()]] }

// Question gives items that ask the same as one test case, with the first one's id. It keeps only the
// metadata that they share, since the rest, such as the system's name, is of an output and not of the question.
func (r Reader) Question(alike []int64) (domain.Item, error) {
	items, err := r.Items(alike)
	question, err := first("item", items, err)
	for _, other := range items {
		question.Reference = cmp.Or(question.Reference, other.Reference)
		question.Metadata = slices.DeleteFunc(slices.Clone(question.Metadata), func(f domain.Field) bool { return !slices.Contains(other.Metadata, f) })
	}
	if len(items) > 1 {
		question.SourceID = question.Case
	}
	question.Output, question.ToolCalls, question.Target = nil, domain.None, ""
	return question, err
}
