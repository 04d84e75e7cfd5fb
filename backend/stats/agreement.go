// Package stats measures how well an evaluator agrees with the ground truth, and
// how good the judged product is. Every figure comes with a 95% interval that
// depends only on the answers and on which of them share a case, so every door
// shows the same numbers. docs/agreement.md has the definitions.
//
// Answers that the rubric does not allow, None among them, are left out. An item
// with no case is a case of its own.
package stats

import (
	"math"

	"assize/backend/domain"
)

// Pair is the ground truth and the score of one item.
type Pair struct {
	Case         string
	Truth, Score domain.Value
}

// Estimate is a kappa with its 95% interval. Either all three numbers are set,
// or none is and Undefined says why.
type Estimate struct {
	Kappa     *float64 `json:"kappa"`
	Low       *float64 `json:"low"`
	High      *float64 `json:"high"`
	Undefined string   `json:"undefined"`
}

// Agreement is all that is known about how scores match the ground truth.
type Agreement struct {
	N     int `json:"n"`
	Cases int `json:"cases"`
	Estimate
	// Match is the share of items whose score is exactly the ground truth.
	Match             float64 `json:"match"`
	MeanItemAgreement float64 `json:"mean_item_agreement"`
	// Tables holds one table, or for a multi-select one for each tag.
	Tables []Table `json:"tables"`
}

// Measure compares scores with the ground truth.
func Measure(r domain.Rubric, pairs []Pair) Agreement {
	if !r.Type.HasKappa() {
		return Agreement{Undefined: noKappaForType, Tables: []Table{}}
	}
	s := sampleOf(r, len(pairs), func(i int) (string, answers) {
		return pairs[i].Case, answers{pairs[i].Truth, pairs[i].Score}
	}, 2)
	a := Agreement{N: s.n, Cases: s.cases, Tables: make([]Table, partsOf(r))}
	for _, k := range s.kinds {
		agreement := closeness(r, k.sides[truthSide], k.sides[scoreSide])
		a.MeanItemAgreement += agreement * float64(k.count)
		if agreement == 1 {
			a.Match += float64(k.count)
		}
	}
	a.Match /= float64(max(s.n, 1))
	a.MeanItemAgreement /= float64(max(s.n, 1))
	for part := range a.Tables {
		a.Tables[part] = tableOf(r, s, part)
	}
	if r.Type == domain.MultiSelect {
		a.Estimate = estimate(s, s.defined(scoreSide))
	} else {
		a.Estimate = a.Tables[0].Estimate
	}
	return a
}

// Kappa is Measure's point figure alone, and whether it is defined.
func Kappa(r domain.Rubric, pairs []Pair) (float64, bool) {
	if !r.Type.HasKappa() {
		return 0, false
	}
	kinds, _ := kindsOf(r, len(pairs), func(i int) answers { return answers{pairs[i].Truth, pairs[i].Score} }, 2)
	s := sample{kinds: kinds}
	terms := s.defined(scoreSide)
	if len(terms) == 0 {
		return 0, false
	}
	return s.point(kappaFigure(terms)), true
}

// ItemAgreement runs from 1, for the same answer, to -1, for opposite ends of the
// scale or every tag wrong. It is 0 where the two cannot be compared.
func ItemAgreement(r domain.Rubric, truth, score domain.Value) float64 {
	t, s := positions(r, truth), positions(r, score)
	if !r.Type.HasKappa() || t == nil || s == nil {
		return 0
	}
	return closeness(r, t, s)
}

func closeness(r domain.Rubric, truth, score []float64) float64 {
	distance := 0.0
	for part := range truth {
		distance += math.Abs(truth[part] - score[part])
	}
	return 1 - 2*distance/float64(len(truth)*(levelsOf(r)-1))
}
