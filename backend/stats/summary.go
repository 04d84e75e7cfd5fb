package stats

import (
	"math"

	"assize/backend/domain"
)

// Answer is one item's ground truth or score.
type Answer struct {
	Case  string
	Value domain.Value
}

// Share is how often one of a rubric's answers was given.
type Share struct {
	// Name is No or Yes, a level's number, or a tag.
	Name  string  `json:"name"`
	Count int     `json:"count"`
	Share float64 `json:"share"`
}

// Summary says how good a set of items is.
type Summary struct {
	N     int `json:"n"`
	Cases int `json:"cases"`
	// Shares follow the rubric's Answers. A multi-select's need not add up to 1.
	Shares []Share `json:"shares"`
	// Mean is the pass rate for yes/no, and the average of a scale or a number. It
	// is nil for other types and for no answers.
	Mean *float64 `json:"mean"`
	// Low and High are nil when Mean is, and for a number with a single case.
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
}

// Summarise counts answers, and gives their mean with a 95% interval by case.
func Summarise(r domain.Rubric, a []Answer) Summary { return summarise(r, a, maxGroups) }

// SummariseQuickly is for a graph's many points. It goes over to the large-sample interval sooner.
func SummariseQuickly(r domain.Rubric, a []Answer) Summary { return summarise(r, a, 16) }

func summarise(r domain.Rubric, a []Answer, mostGroups int) Summary {
	s := sampleOf(r, len(a), func(i int) (string, answers) { return a[i].Case, answers{a[i].Value} }, 1)
	summary := Summary{N: s.n, Cases: s.cases, Shares: sharesOf(r, s)}
	if s.n == 0 || r.Type == domain.Text || r.Type == domain.MultiSelect {
		return summary
	}
	f := figure{
		size:       2,
		mostGroups: mostGroups,
		average:    r.Type != domain.YesNo,
		add:        func(sums []float64, k *kind) { sums[0]++; sums[1] += k.sides[0][0] },
		value:      func(sums []float64) float64 { return float64(r.Min) + sums[1]/sums[0] },
	}
	floor, ceiling := math.Inf(-1), math.Inf(1)
	least, most := s.span(0)
	if r.Type != domain.Number {
		top := float64(levelsOf(r) - 1)
		floor, ceiling = float64(r.Min), float64(r.Min)+top
		// Reaching one level further keeps the interval open when all answers are alike.
		least, most = max(least-1, 0), min(most+1, top)
	}
	// Half an item at each end: for a pass rate, Jeffreys' prior.
	prior := []group{{[]float64{1, least}, 0.5}, {[]float64{1, most}, 0.5}}
	low, high := s.interval(f, prior, floor, ceiling)
	summary.Mean = finite(s.point(f))
	if summary.Mean != nil && finite(high-low) != nil {
		summary.Low, summary.High = &low, &high
	}
	return summary
}

func sharesOf(r domain.Rubric, s sample) []Share {
	if !r.Type.HasKappa() {
		return []Share{}
	}
	shares := make([]Share, len(r.Answers))
	for _, k := range s.kinds {
		for part, position := range k.sides[0] {
			if r.Type != domain.MultiSelect {
				shares[int(position)].Count += k.count
			} else if position == 1 {
				shares[part].Count += k.count
			}
		}
	}
	for i, answer := range r.Answers {
		shares[i].Name = answer.Name
		if r.Type == domain.Scale {
			shares[i].Name = r.Format(r.LevelValue(i))
		}
		shares[i].Share = float64(shares[i].Count) / float64(max(s.n, 1))
	}
	return shares
}

func finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}
