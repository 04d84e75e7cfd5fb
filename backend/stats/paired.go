package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"assize/backend/domain"
)

// Shift is the mean of paired differences, with its 95% interval. The pointers are nil where there are too few.
type Shift struct {
	Cases      int      `json:"cases"`
	Difference *float64 `json:"difference"`
	Low        *float64 `json:"low"`
	High       *float64 `json:"high"`
}

// Paired measures each case's difference between two runs. Pairing cancels how hard the cases are.
// The interval stays open even where no case differs, since the next one might.
func Paired(r domain.Rubric, differences []float64) Shift {
	s := sampleOf(domain.Rubric{Type: domain.Number}, len(differences), func(i int) (string, answers) { return "", answers{domain.NumberValue(differences[i])} }, 1)
	if s.n == 0 {
		return Shift{}
	}
	least, most := s.span(0)
	step, reach := max(-least, most), math.Inf(1)
	if r.Type != domain.Number {
		step, reach = max(step, 1), float64(levelsOf(r)-1)
	}
	f := figure{size: 2, average: r.Type != domain.YesNo,
		add:   func(sums []float64, k *kind) { sums[0]++; sums[1] += k.sides[0][0] },
		value: func(sums []float64) float64 { return sums[1] / sums[0] }}
	low, high := s.interval(f, []group{{[]float64{1, -step}, 0.5}, {[]float64{1, step}, 0.5}}, -reach, reach)
	return Shift{s.cases, finite(s.point(f)), finite(low), finite(high)}
}

// CasesToSettle is about how many cases in all would move an interval's near end past a line, if the figure held.
// It is 0 where no number of them would.
func CasesToSettle(cases int, figure, low, high, line float64) int {
	margin := figure - low
	if figure < line {
		margin = high - figure
	}
	ratio := margin / (figure - line)
	needed := math.Ceil(float64(cases) * ratio * ratio)
	if !(needed < 1e7) {
		return 0
	}
	return max(int(needed), cases+1)
}

// Marked is one item's value, and whether it is in a subset.
type Marked struct {
	Case  string
	Value float64
	In    bool
}

// Gap is how a subset's mean differs from that of the other items.
type Gap struct {
	Inside, Outside float64
	// Cases counts those with an item inside.
	Cases int
	// P is the chance of a mean as far below the others' by luck.
	P float64
}

// fewestForGap is how many cases each side needs before a gap is tested at all.
const fewestForGap = 5

// Shortfall tests whether a subset does worse than the rest. It takes the larger of two variances:
// by case, which a few equal answers make too small, and by item, which ignores that a case's items are alike.
func Shortfall(items []Marked) Gap {
	var n, inside, sum, sumInside float64
	cases, others := map[string]bool{}, map[string]bool{}
	for _, item := range items {
		if n, sum = n+1, sum+item.Value; item.In {
			inside, sumInside, cases[item.Case] = inside+1, sumInside+item.Value, true
		} else {
			others[item.Case] = true
		}
	}
	gap := Gap{sumInside / inside, (sum - sumInside) / (n - inside), len(cases), 1}
	if min(len(cases), len(others)) < fewestForGap {
		return gap
	}
	share, mean := inside/n, sum/n
	var byItem, byCase float64
	pulls := map[string]float64{}
	for _, item := range items {
		byItem += (item.Value - mean) * (item.Value - mean) * share * (1 - share)
		if pulls[item.Case] -= share * (item.Value - mean); item.In {
			pulls[item.Case] += item.Value - mean
		}
	}
	for _, pull := range pulls {
		byCase += pull * pull
	}
	if variance := max(byItem, byCase); variance > 1e-12 {
		gap.P = distuv.UnitNormal.CDF((sumInside - inside*mean) / math.Sqrt(variance))
	}
	return gap
}
