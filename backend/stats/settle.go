package stats

import "math"

// mostLabels is more labelling than anyone should be sent off to do.
const mostLabels = 2000

// LabelsToSettle is about how many more labelled items would put the interval wholly
// on one side of the threshold, if they are like those so far. It is 0 if that is so
// already. A kappa too near the threshold, or undefined after MinLabels, is not reachable.
func LabelsToSettle(a Agreement, threshold float64) (more int, reachable bool) {
	fewest := max(0, MinLabels-a.N)
	if a.Kappa == nil || a.Low == nil || a.High == nil {
		return fewest, fewest > 0
	}
	switch {
	case *a.High < threshold:
		return 0, true
	case *a.Low >= threshold:
		return fewest, true
	}
	// The side of the interval that faces the threshold shrinks with the root of n.
	reach, room := *a.Kappa-*a.Low, *a.Kappa-threshold
	if room < 0 {
		reach = *a.High - *a.Kappa
	}
	needed := float64(a.N) * (reach*reach/(room*room) - 1)
	if room == 0 || needed > mostLabels {
		return 0, false
	}
	// A round number, since it is a guess.
	step := 5.0
	if needed > 100 {
		step = 50
	}
	return max(fewest, int(step*max(1, math.Ceil(needed/step)))), true
}
