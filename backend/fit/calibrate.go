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
		slope, head.Base = matchSpread(sums, truths, len(r.Answers))
		head.Base += float64(r.Min)
		for level := r.Min; level < r.Max(); level++ {
			head.Cuts = append(head.Cuts, float64(level)+0.5)
		}
	} else {
		slope, head.Base = oddsLine(sums, truths)
		head.Cuts = []float64{0}
		if slope > 0 {
			head.Cuts[0] = head.Base + slope*passRateCut(sums, truths)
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
func matchSpread(sums, truths []float64, _ int) (slope, base float64) {
	mean, spread := stat.PopMeanStdDev(sums, nil)
	wantedMean, wantedSpread := stat.PopMeanStdDev(truths, nil)
	if spread < 1e-9 {
		return 0, wantedMean
	}
	slope = wantedSpread / spread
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

// passRateCut is the cut that passes as many items as the labels do. It falls only
// between different sums, so scores that are already yes or no stay as they are.
func passRateCut(sums, truths []float64) (cut float64) {
	sorted, noes, nearest := slices.Sorted(slices.Values(sums)), float64(len(truths))-floats.Sum(truths), math.Inf(1)
	for i := 1; i < len(sorted); i++ {
		if miss := math.Abs(float64(i) - noes); sorted[i] > sorted[i-1] && miss < nearest {
			cut, nearest = (sorted[i-1]+sorted[i])/2, miss
		}
	}
	return cut
}
