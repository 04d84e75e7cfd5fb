package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"assize/backend/domain"
)

// calibrate turns a head's sums into the rubric's units, and sets its cuts.
func calibrate(r domain.Rubric, head *domain.Head, sums, truths []float64) {
	var slope float64
	if r.Type == domain.Scale {
		slope, head.Base = matchSpread(sums, truths)
		head.Base += float64(r.Min)
		for level := r.Min; level < r.Max(); level++ {
			head.Cuts = append(head.Cuts, float64(level)+0.5)
		}
	} else {
		slope, head.Base = oddsLine(sums, truths)
		head.Cuts = []float64{0}
		if slope > 0 {
			floats.Scale(slope, sums)
			floats.AddConst(head.Base, sums)
			head.Cuts[0] = passCut(sums, stat.Mean(truths, nil))
		}
	}
	if slope == 0 {
		head.Terms = []domain.Term{}
	}
	for i := range head.Terms {
		head.Terms[i].Weight *= slope
	}
}

// matchSpread finds the line that gives the sums the truths' mean and spread.
// Regression would pull every answer to the middle, which kappa punishes.
func matchSpread(sums, truths []float64) (slope, base float64) {
	// The ends of the scale cut off a little of the spread.
	const lostAtEnds = 1.05
	mean, spread := stat.PopMeanStdDev(sums, nil)
	wantedMean, wantedSpread := stat.PopMeanStdDev(truths, nil)
	if spread < 1e-9 {
		return 0, wantedMean
	}
	slope = lostAtEnds * wantedSpread / spread
	return slope, wantedMean - slope*mean
}

// oddsLine finds the line that turns sums into log-odds, taking the sums of each
// answer to be normal with one spread. The slope stays above 0, however the labels run.
func oddsLine(sums, truths []float64) (slope, base float64) {
	n, yeses := float64(len(sums)), floats.Sum(truths)
	base = logOdds((yeses + 0.5) / (n + 1))
	_, spread := stat.PopMeanStdDev(sums, nil)
	if yeses == 0 || yeses == n || spread < 1e-9 {
		return 0, base
	}
	yes := floats.Dot(sums, truths) / yeses
	no := (floats.Sum(sums) - yes*yeses) / (n - yeses)
	gap := max(yes-no, spread/20)
	noise := max(spread*spread-gap*gap*yeses*(n-yeses)/(n*n), spread*spread/10)
	slope = gap / noise
	return slope, base - slope*(yes+no)/2
}

// passCut lies midway between two cuts of the log-odds. One passes as many items as
// the labels do, but may split a crowd of near-equal items at random. The other is
// where the odds say that kappa peaks, which for a kappa of a half is a probability
// midway between the pass rate and a half.
//
// Some sums are always on each side, so scores that are already yes or no stay as they are.
func passCut(odds []float64, passRate float64) float64 {
	sorted, nearest := slices.Sorted(slices.Values(odds)), math.Inf(1)
	var gaps []float64
	var atPassRate float64
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			continue
		}
		gaps = append(gaps, (sorted[i-1]+sorted[i])/2)
		if miss := math.Abs(1 - float64(i)/float64(len(sorted)) - passRate); miss < nearest {
			atPassRate, nearest = gaps[len(gaps)-1], miss
		}
	}
	cut := (atPassRate + logOdds((passRate+0.5)/2)) / 2
	return min(max(cut, gaps[0]), gaps[len(gaps)-1])
}
