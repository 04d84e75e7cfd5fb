package stats

import (
	"slices"
	"strconv"

	"assize/backend/domain"
)

const (
	noOverlap = "No item has been labelled by two annotators yet."
	oneLabel  = "The annotators all gave one and the same answer, so their agreement cannot be told from chance."
)

// Labelled is one item's blind labels, one for each annotator, in the order in which they were given.
type Labelled struct {
	Case   string
	Values []domain.Value
}

// Consensus is how well two annotators agree with each other.
type Consensus struct {
	// N counts the items that at least two annotators labelled.
	N     int `json:"n"`
	Cases int `json:"cases"`
	Estimate
	// Match is the share of pairs of labels that are exactly the same.
	Match float64 `json:"match"`
}

// AnnotatorAgreement is the kappa between two labels of one item, over all such
// pairs taken both ways round.
//
// A tie-breaker sees only disputed items, and always sides with one party. Counting
// those pairs would lower the figure, and averaging them within the item would raise
// it. So an item gives only as many of its first labels as nearly every item has.
func AnnotatorAgreement(r domain.Rubric, items []Labelled) Consensus {
	if !r.Type.HasKappa() {
		return Consensus{Undefined: noKappaForType}
	}
	items, depth := labelledTwice(r, items)
	if len(items) == 0 {
		return Consensus{Undefined: noOverlap}
	}
	var pairs []Pair
	matches := 0.0
	for _, item := range items {
		values := item.Values[:min(depth, len(item.Values))]
		for i, a := range values {
			for _, b := range values[:i] {
				pairs = append(pairs, Pair{item.Case, a, b}, Pair{item.Case, b, a})
				if a == b {
					matches += 2
				}
			}
		}
	}
	s := sampleOf(r, len(pairs), func(i int) (string, answers) { return pairs[i].Case, answers{pairs[i].Truth, pairs[i].Score} }, 2)
	c, terms := Consensus{N: len(items), Cases: s.cases, Match: matches / float64(len(pairs))}, s.defined(scoreSide)
	if len(terms) == 0 {
		c.Undefined = oneLabel
		return c
	}
	f, prior := kappaFigure(terms), s.priorOfPairs(terms, float64(len(pairs))/float64(len(items)))
	s.n = len(items)
	low, high := s.interval(f, prior, -1, 1)
	c.Estimate = Estimate{Kappa: new(s.point(f)), Low: &low, High: &high}
	return c
}

// labelledTwice keeps the items with two valid labels or more, each with a named
// case, and says how many labels at least 95% of them have.
func labelledTwice(r domain.Rubric, all []Labelled) (items []Labelled, depth int) {
	var counts []int
	valid := map[domain.Value]bool{}
	invalid := func(v domain.Value) bool {
		if _, known := valid[v]; !known {
			valid[v] = positions(r, v) != nil
		}
		return !valid[v]
	}
	for i, item := range all {
		values := slices.DeleteFunc(slices.Clone(item.Values), invalid)
		name := "case " + item.Case
		if item.Case == "" {
			name = "item " + strconv.Itoa(i)
		}
		if len(values) >= 2 {
			items, counts = append(items, Labelled{name, values}), append(counts, len(values))
		}
	}
	if len(items) == 0 {
		return nil, 0
	}
	slices.Sort(counts)
	return items, counts[len(counts)/20]
}
