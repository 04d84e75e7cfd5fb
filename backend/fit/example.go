package fit

import (
	"cmp"
	"slices"
	"strconv"

	"assize/backend/domain"
)

// Example is one labelled item. Those whose truth the rubric does not allow are left out.
type Example struct {
	// Case keeps items together in cross-validation. An item with none is a case of its own.
	Case  string
	Truth domain.Value
	// Blind, where set, is measured against in place of Truth: labels corrected to agree with a judge would flatter it.
	Blind domain.Value
	// Random is set for an item that was picked at random. Every example teaches the
	// weights, but only these show how common each answer is.
	Random  bool
	Signals Signals
}

func (e Example) measured() domain.Value { return cmp.Or(e.Blind, e.Truth) }

const (
	// MinLabels is the fewest labelled items that a fit is made from.
	MinLabels = 20
	// minEach is the fewest items that must differ from the commonest answer.
	minEach = 3
)

// Enough says what is still lacking before these answers can be learned from.
func Enough(r domain.Rubric, truths []domain.Value) error {
	if !r.Type.HasKappa() {
		return errType()
	}
	n, counts := 0, make([][]int, len(tagsOf(r)))
	for part := range counts {
		counts[part] = make([]int, levelsOf(r))
	}
	for _, truth := range truths {
		if levels := levelsIn(r, truth); levels != nil {
			n++
			for part, level := range levels {
				counts[part][int(level)]++
			}
		}
	}
	if n < MinLabels {
		return domain.Errorf(domain.Conflict, "Aligning needs at least %d labelled items to learn from, and has %d. Label %d more.", MinLabels, n, MinLabels-n)
	}
	others := 0
	for _, part := range counts {
		others = max(others, n-slices.Max(part))
	}
	if others >= minEach {
		return nil
	}
	commonest, more := slices.Index(counts[0], slices.Max(counts[0])), minEach-others
	switch r.Type {
	case domain.YesNo:
		return domain.Errorf(domain.Conflict, "%d of the %d labels are %s, so there is too little to tell apart. Label %d more whose answer is %s.",
			n-others, n, r.Format(r.LevelValue(commonest)), more, r.Format(r.LevelValue(1-commonest)))
	case domain.Scale:
		return domain.Errorf(domain.Conflict, "%d of the %d labels are %s, so there is too little to tell apart. Label %d more at other levels.",
			n-others, n, r.Format(r.LevelValue(commonest)), more)
	}
	return domain.Errorf(domain.Conflict, "Nearly all %d labels have the same tags, so there is too little to tell apart. Label %d more with other tags.", n, more)
}

// tagsOf names the parts of an answer, each of which gets a head: the tags, or one part with no name.
func tagsOf(r domain.Rubric) []string {
	if r.Type != domain.MultiSelect {
		return []string{""}
	}
	tags := make([]string, len(r.Answers))
	for i, answer := range r.Answers {
		tags[i] = answer.Name
	}
	return tags
}

func levelsOf(r domain.Rubric) int {
	if r.Type == domain.Scale {
		return len(r.Answers)
	}
	return 2
}

// levelsIn is each part's level, counted from 0. It is nil for no valid answer.
func levelsIn(r domain.Rubric, v domain.Value) (levels []float64) {
	switch {
	case r.Type == domain.MultiSelect && v != domain.None && v[0] == '[':
		for _, has := range r.Selected(v) {
			levels = append(levels, flag(has))
		}
	case r.Type == domain.YesNo && (v == domain.Yes || v == domain.No):
		return []float64{flag(v == domain.Yes)}
	case r.Type == domain.Scale:
		if n, err := strconv.Atoi(string(v)); err == nil && n >= r.Min && n <= r.Max() {
			return []float64{float64(n - r.Min)}
		}
	}
	return levels
}

// representative narrows rows to those picked at random, unless they are too few
// or too alike to go by.
func representative(ex []Example, rows []int) []int {
	random := slices.DeleteFunc(slices.Clone(rows), func(i int) bool { return !ex[i].Random })
	if len(random) < MinLabels || !slices.ContainsFunc(random, func(i int) bool { return ex[i].Truth != ex[random[0]].Truth }) {
		return rows
	}
	return random
}

// casesOf numbers each example's case, in order of first appearance.
func casesOf(ex []Example) (numbers []int, count int) {
	numbers, named := make([]int, len(ex)), map[string]int{}
	for i, e := range ex {
		number, ok := named[e.Case]
		if !ok || e.Case == "" {
			number, named[e.Case] = count, count
			count++
		}
		numbers[i] = number
	}
	return numbers, count
}
