package domain

import (
	"slices"
	"time"
)

// Batch is items and criteria handed to annotators. Its answers are labels only once it is committed.
type Batch struct {
	ID       int64   `json:"id"`
	Name     string  `json:"name"`
	Criteria []int64 `json:"criteria"`
	// Golden asks for the best response to each item too.
	Golden bool `json:"golden"`
	// Pick is how its items were chosen.
	Pick      Pick      `json:"pick" enum:"random,hand,score"`
	Created   time.Time `json:"created"`
	Committed time.Time `json:"committed,omitzero"`
	Archived  bool      `json:"archived"`
	Items     int       `json:"items"`
	Members   []Member  `json:"members"`
}

const (
	// MostAnnotators is how many a batch can have.
	MostAnnotators = 100
	// SpotCheckSize is how many labels a spot check takes by default.
	SpotCheckSize = 20
)

// NewBatch checks what a batch asks, and of whom.
func NewBatch(name string, criteria []int64, annotators []string) (b Batch, err error) {
	b.Criteria = slices.Compact(slices.Sorted(slices.Values(criteria)))
	switch b.Name, err = CleanName("the batch", name); {
	case err != nil:
		return b, err
	case len(b.Criteria) == 0:
		return b, Errorf(Invalid, "Choose at least one criterion for the batch.")
	case len(annotators) == 0 || len(annotators) > MostAnnotators:
		return b, Errorf(Invalid, "Name from 1 to %d annotators.", MostAnnotators)
	}
	for _, name := range annotators {
		if name, err = CleanName("each annotator", name); err != nil {
			return b, err
		}
		if slices.ContainsFunc(b.Members, func(m Member) bool { return NameKey(m.Annotator) == NameKey(name) }) {
			return b, Errorf(Invalid, "%q is named twice. Give each annotator a name of their own.", name)
		}
		b.Members = append(b.Members, Member{Annotator: name})
	}
	return b, nil
}

// Open reports whether the batch still takes answers.
func (b Batch) Open() bool { return b.Committed.IsZero() && !b.Archived }

// Member is one annotator's part of a batch.
type Member struct {
	ID        int64  `json:"-"`
	BatchID   int64  `json:"-"`
	Annotator string `json:"annotator"`
	Assigned  int    `json:"assigned"`
	// Done counts the items that have every answer, or are flagged as Unclear.
	Done    int `json:"done"`
	Skipped int `json:"skipped"`
	Unclear int `json:"unclear"`
}

// Assignment is one item of a member's part.
type Assignment struct {
	MemberID, ItemID           int64
	Answered, Skipped, Unclear bool
}

// GoldenID stands in a batch's answers for the criterion of a golden response.
const GoldenID = 0

// Golden is the question that asks for a golden response.
var Golden = Criterion{ID: GoldenID, Name: "golden response", Version: 1, Type: Text, Answers: []Answer{},
	Question: "What would the best response have been?", Guidance: "Write it as the product should have said it."}

// Required narrows criteria to those that an item needs to be finished. A text criterion is optional beside others.
func Required(criteria []Criterion) (required []Criterion) {
	for _, c := range criteria {
		if c.Type != Text || c.ID == GoldenID {
			required = append(required, c)
		}
	}
	if required == nil {
		return criteria
	}
	return required
}
