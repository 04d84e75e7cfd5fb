package stats

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strconv"

	"assize/backend/domain"
)

// The sides of an item: whose answer it is.
const (
	truthSide = iota
	scoreSide
	rivalSide
)

// answers holds an item's answer on each side.
type answers [3]domain.Value

// kind is one distinct combination of answers, and how many items have it.
type kind struct {
	// sides holds each side's positions.
	sides [3][]float64
	// labels holds each label's positions, where an item can have any number of them.
	labels [][]float64
	count  int
}

// pattern is the kinds of a case's items, and how many cases have just those.
type pattern struct {
	kinds []int
	count int
}

// sample is a set of items reduced to what figures depend on. Its order follows
// from the answers alone, not from the items' order or the cases' names.
type sample struct {
	n, cases int
	kinds    []kind
	patterns []pattern
}

// partsOf is how many separate answers one value holds: one, or one for each tag.
func partsOf(r domain.Rubric) int {
	if r.Type == domain.MultiSelect {
		return len(r.Answers)
	}
	return 1
}

// levelsOf is how many positions each part can take.
func levelsOf(r domain.Rubric) int {
	if r.Type == domain.Scale {
		return len(r.Answers)
	}
	return 2
}

// positions turns a value into one number for each part: a level counted from 0,
// 1 for a tag that is present, or a number itself. It is nil for no valid answer.
func positions(r domain.Rubric, v domain.Value) []float64 {
	switch r.Type {
	case domain.YesNo:
		if v == domain.Yes || v == domain.No {
			return []float64{float64(r.Level(v))}
		}
	case domain.Scale:
		if n, err := strconv.Atoi(string(v)); err == nil && n >= r.Min && n <= r.Max() {
			return []float64{float64(n - r.Min)}
		}
	case domain.MultiSelect:
		if v != domain.None && v[0] == '[' {
			present := make([]float64, len(r.Answers))
			for part, has := range r.Selected(v) {
				if has {
					present[part] = 1
				}
			}
			return present
		}
	case domain.Number:
		if n, ok := v.Number(); ok && !math.IsNaN(n) && !math.IsInf(n, 0) {
			return []float64{n}
		}
	case domain.Text:
		if v != domain.None {
			return []float64{0}
		}
	}
	return nil
}

// kindsOf finds the distinct kinds, in sorted order, and each item's place among
// them, which is -1 for an item that is left out.
func kindsOf(r domain.Rubric, items int, answersOf func(int) answers, sides int) (kinds []kind, places []int) {
	var found []kind
	seen, parsed := map[answers]int{}, map[domain.Value][]float64{}
	places = make([]int, items)
	for i := range places {
		given := answersOf(i)
		at, ok := seen[given]
		if !ok {
			at, seen[given] = len(found), len(found)
			found = append(found, kind{})
			for side, v := range given[:sides] {
				if parsed[v] == nil {
					parsed[v] = positions(r, v)
				}
				found[at].sides[side] = parsed[v]
			}
		}
		found[at].count++
		places[i] = at
	}
	var order []int
	for at, k := range found {
		if !slices.ContainsFunc(k.sides[:sides], func(p []float64) bool { return p == nil }) {
			order = append(order, at)
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		return slices.CompareFunc(found[a].sides[:], found[b].sides[:], slices.Compare[[]float64])
	})
	rank := slices.Repeat([]int{-1}, len(found))
	for _, at := range order {
		rank[at] = len(kinds)
		kinds = append(kinds, found[at])
	}
	for i, at := range places {
		places[i] = rank[at]
	}
	return kinds, places
}

func sampleOf(r domain.Rubric, items int, item func(int) (string, answers), sides int) sample {
	kinds, places := kindsOf(r, items, func(i int) answers { _, given := item(i); return given }, sides)
	return byCase(kinds, places, func(i int) string { name, _ := item(i); return name })
}

// numbering counts cases from 0, in the order that they are first seen.
type numbering struct {
	named map[string]int
	count int
}

// of is a case's number. left is how many items are still to come.
func (n *numbering) of(name string, left int) int {
	if n.named == nil {
		n.named = make(map[string]int, left)
	}
	at, seen := n.named[name]
	if !seen || name == "" {
		at, n.named[name], n.count = n.count, n.count, n.count+1
	}
	return at
}

// byCase gathers items, each at its place among the kinds, into their cases.
func byCase(kinds []kind, places []int, caseOf func(int) string) sample {
	s, items := sample{kinds: kinds}, len(places)

	// Each case is a chain through earlier, which saves a slice for every case.
	last, earlier, numbers := make([]int, 0, items), make([]int, items), numbering{}
	for i, place := range places {
		if place < 0 {
			continue
		}
		s.n++
		at := numbers.of(caseOf(i), items-i)
		if at == len(last) {
			last = append(last, -1)
		}
		earlier[i], last[at] = last[at], i
	}
	s.cases = len(last)

	var members []int
	var key []byte
	patterns := map[string]*pattern{}
	// Most cases have one item, and need no key.
	alone := make([]*pattern, len(kinds))
	for _, i := range last {
		if earlier[i] < 0 && alone[places[i]] != nil {
			alone[places[i]].count++
			continue
		}
		for members = members[:0]; i >= 0; i = earlier[i] {
			members = append(members, places[i])
		}
		slices.Sort(members)
		key = key[:0]
		for _, member := range members {
			key = binary.AppendUvarint(key, uint64(member))
		}
		if p := patterns[string(key)]; p != nil {
			p.count++
		} else {
			patterns[string(key)] = &pattern{kinds: slices.Clone(members), count: 1}
		}
		if len(members) == 1 {
			alone[members[0]] = patterns[string(key)]
		}
	}
	for _, key := range slices.Sorted(maps.Keys(patterns)) {
		s.patterns = append(s.patterns, *patterns[key])
	}
	return s
}

// span is the lowest and highest position that any side gave in a part.
func (s sample) span(part int) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, k := range s.kinds {
		for _, side := range k.sides {
			if side != nil {
				low, high = min(low, side[part]), max(high, side[part])
			}
		}
	}
	return low, high
}
