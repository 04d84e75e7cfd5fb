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
	// An agent's tools, and a session as a whole, ask the product nothing.
	q.Items, err = r.Identities(filter.And(f, filter.Not(filter.OfKind(domain.Tool)), filter.Not(filter.OfKind(domain.WholeSession))))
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

// Has reports whether any of them asks the same as an item.
func (q Questions) Has(item Identity) bool { _, has := q.place[item.Question()]; return has }

// Like lists the items that ask the same as one of them.
func (q Questions) Like(item Identity) []int64 { return q.Alike[q.place[item.Question()]] }

// Question is what a run is to answer.
type Question struct {
	domain.Item
	// testCase is set where no output came with it, so that all its metadata is of the question.
	testCase bool
}

// MetadataWith adds an answer's metadata. An answer cannot move a test case to another slice, so a rival entry gets another name.
func (q Question) MetadataWith(answers domain.Fields) domain.Fields {
	answers = slices.Clone(answers)
	for i, field := range answers {
		if own, has := q.Metadata.Get(field.Name); has && q.testCase && own.Text() != field.Value.Text() {
			answers[i].Name = "output_" + field.Name
		}
	}
	return q.Metadata.With(answers)
}

// Question gives items that ask the same as one, with the first one's id. It keeps only the metadata
// that they share, since the rest, such as the system's name, is of an output and not of the question.
func (r Reader) Question(alike []int64) (Question, error) {
	items, err := r.Items(alike)
	item, err := first("item", items, err)
	item.Metadata, item.Step = item.OwnMetadata(), ""
	q := Question{item, !slices.ContainsFunc(items, func(other domain.Item) bool { return other.Output != nil })}
	for _, other := range items {
		if q.Reference = cmp.Or(q.Reference, other.Reference); q.testCase && other.Reference != nil && *other.Reference != *q.Reference {
			return q, domain.Errorf(domain.Conflict, "Two test cases ask the same, but one has the reference %q and the other %q. Put what tells them apart in an input, or answer them by id from a file.",
				domain.Excerpt(*q.Reference, 40), domain.Excerpt(*other.Reference, 40))
		}
		q.Metadata = slices.DeleteFunc(slices.Clone(q.Metadata), func(f domain.Field) bool { return !slices.Contains(other.Metadata, f) })
	}
	if len(items) > 1 {
		q.SourceID = q.Case
	}
	q.Output, q.ToolCalls, q.Target = nil, domain.None, ""
	return q, err
}
