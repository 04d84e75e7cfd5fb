package domain

import (
	"slices"
	"strconv"
	"strings"
)

// Fit is a small model, fitted to labels, that turns an item's signals into an
// answer. A version stores it whole, so a user can read and edit it.
type Fit struct {
	// Heads has one head for the criterion, or one for each tag of a multi-select.
	Heads []Head `json:"heads"`
	// Labels is how many labelled items it learned from.
	Labels int `json:"labels"`
}

// Head adds its terms to Base. The answer is the level, counted from the lowest,
// that equals the number of Cuts which the sum reaches.
type Head struct {
	Tag string `json:"tag,omitempty"`
	// Base is the sum for an average item: a level of the scale, or the log-odds of yes.
	Base  float64 `json:"base"`
	Terms []Term  `json:"terms"`
	// Cuts rise. Yes/no and a tag have one, and a scale has one fewer than its levels.
	Cuts []float64 `json:"cuts"`
}

// Term adds Weight × (signal − Mean) ÷ Scale to its head's sum.
type Term struct {
	Signal string  `json:"signal"`
	Mean   float64 `json:"mean"`
	Scale  float64 `json:"scale"`
	Weight float64 `json:"weight"`
	// Steps rise. If there are any, the signal is first replaced by its place among them:
	// 0 at the first step or below it, 1.5 midway between the second and the third.
	Steps []float64 `json:"steps,omitempty"`
}

// Signals names all that the fit reads, sorted.
func (f Fit) Signals() []string {
	var names []string
	for _, head := range f.Heads {
		for _, term := range head.Terms {
			names = append(names, term.Signal)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// SourcePrefix opens the name of a signal that is a score of the version whose id follows.
const SourcePrefix = "evaluator:"

// Sources lists the versions whose scores the fit reads.
func (f Fit) Sources() []int64 { return SourcesOf(f.Signals()) }

// SourcesOf lists the versions whose scores are among the signals.
func SourcesOf(signals []string) (versionIDs []int64) {
	for _, signal := range signals {
		if rest, ok := strings.CutPrefix(signal, SourcePrefix); ok {
			number, _, _ := strings.Cut(rest, ":")
			// A malformed id becomes 0, which is no version's.
			id, _ := strconv.ParseInt(number, 10, 64)
			versionIDs = append(versionIDs, id)
		}
	}
	slices.Sort(versionIDs)
	return slices.Compact(versionIDs)
}
