package stats

import (
	"slices"

	"assize/backend/domain"
)

// Triple is the ground truth of one item, and two evaluators' scores for it.
type Triple struct {
	Case        string
	Truth, A, B domain.Value
}

// Difference is B's kappa less A's on the same items, with its 95% interval.
// Either all the pointers are set, or none is and Undefined says why.
type Difference struct {
	N          int      `json:"n"`
	Cases      int      `json:"cases"`
	KappaA     *float64 `json:"kappa_a"`
	KappaB     *float64 `json:"kappa_b"`
	Difference *float64 `json:"difference"`
	Low        *float64 `json:"low"`
	High       *float64 `json:"high"`
	Undefined  string   `json:"undefined"`
	// Fixed counts the items where only B gives the ground truth; Broken, only A.
	Fixed  int `json:"fixed"`
	Broken int `json:"broken"`
}

// Compare measures two evaluators on the items that both scored. Pairing cancels
// the luck of the sample, so it finds gains that two separate intervals would hide.
func Compare(r domain.Rubric, t []Triple) Difference {
	if !r.Type.HasKappa() {
		return Difference{Undefined: noKappaForType}
	}
	s := sampleOf(r, len(t), func(i int) (string, answers) { return t[i].Case, answers{t[i].Truth, t[i].A, t[i].B} }, 3)
	d := Difference{N: s.n, Cases: s.cases}
	for _, k := range s.kinds {
		rightA := slices.Equal(k.sides[truthSide], k.sides[scoreSide])
		rightB := slices.Equal(k.sides[truthSide], k.sides[rivalSide])
		switch {
		case rightB && !rightA:
			d.Fixed += k.count
		case rightA && !rightB:
			d.Broken += k.count
		}
	}
	a, b := s.defined(scoreSide), s.defined(rivalSide)
	if len(a) == 0 || len(b) == 0 {
		d.Undefined = s.whyUndefined()
		return d
	}
	kappaA, kappaB := s.point(kappaFigure(a)), s.point(kappaFigure(b))
	terms := slices.Clone(b)
	for _, t := range a {
		terms = append(terms, t.weighted(-t.weight))
	}
	low, high := s.interval(kappaFigure(terms), s.prior(terms), -2, 2)
	difference := kappaB - kappaA
	d.KappaA, d.KappaB, d.Difference = &kappaA, &kappaB, &difference
	d.Low, d.High = new(min(low, difference)), new(max(high, difference))
	return d
}
