package stats

import (
	"math"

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
