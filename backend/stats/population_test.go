package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat/distuv"

	"assize/backend/domain"
)

// population makes items whose true figures are known. Truth and score are noisy
// views of one hidden quality, cut into levels.
type population struct {
	name   string
	rubric domain.Rubric
	// shares is how often each level, or each tag, is the truth.
	shares []float64
	// noise is the score's error, where the quality's spread is 1.
	noise float64
	// blunders is the share of scores that ignore the item.
	blunders float64
	// perCase items share half the variance of their quality and of their error.
	cases, perCase int
}

func (p population) draw(random *rand.Rand, cases int) []Triple {
	var cuts []float64
	below := 0.0
	for _, share := range p.shares {
		if p.rubric.Type == domain.MultiSelect {
			cuts = append(cuts, distuv.UnitNormal.Quantile(1-share))
		} else if below += share; len(cuts) < len(p.shares)-1 {
			cuts = append(cuts, distuv.UnitNormal.Quantile(below))
		}
	}
	value := func(hidden []float64) domain.Value {
		if p.rubric.Type != domain.MultiSelect {
			level, _ := slices.BinarySearch(cuts, hidden[0])
			return p.rubric.LevelValue(level)
		}
		selected := make([]bool, len(cuts))
		for tag, cut := range cuts {
			selected[tag] = hidden[tag] > cut
		}
		return p.rubric.SelectedValue(selected)
	}
	parts := partsOf(p.rubric)
	var items []Triple
	for c := range cases {
		shared := make([]float64, 3*parts)
		for i := range shared {
			shared[i] = random.NormFloat64()
		}
		normal := func(i int) float64 { return (shared[i] + random.NormFloat64()) / math.Sqrt2 }
		for range p.perCase {
			truth, a, b := make([]float64, parts), make([]float64, parts), make([]float64, parts)
			for part := range parts {
				truth[part] = normal(3 * part)
				// B keeps some of A's error, as a reworded prompt would.
				errorA := p.noise * normal(3*part+1)
				a[part] = (truth[part] + errorA) / math.Hypot(1, p.noise)
				b[part] = (truth[part] + 0.5*errorA + 0.5*p.noise*normal(3*part+2)) / math.Hypot(1, p.noise/math.Sqrt2)
				if random.Float64() < p.blunders {
					a[part] = 2 * random.NormFloat64()
				}
			}
			items = append(items, Triple{strconv.Itoa(c), value(truth), value(a), value(b)})
		}
	}
	return items
}

// bell spreads a long scale's levels around a mean.
func bell(levels int, mean, spread float64) []float64 {
	curve, shares := distuv.Normal{Mu: mean, Sigma: spread}, make([]float64, levels)
	for level := range shares {
		shares[level] = 0.999*(curve.CDF(float64(level)+0.5)-curve.CDF(float64(level)-0.5)) + 1e-9
	}
	return shares
}

var (
	even    = []float64{0.5, 0.5}
	skewed  = []float64{0.1, 0.9}
	middle  = []float64{0.1, 0.2, 0.4, 0.2, 0.1}
	topmost = []float64{0.02, 0.03, 0.1, 0.35, 0.5}
	mixed   = []float64{0.6, 0.4, 0.3, 0.15, 0.1, 0.05}
	sixTags = tags("a", "b", "c", "d", "e", "f")
)

var populations = []population{
	{"yes/no, even", yesNo, even, 1, 0, 18, 1},
	{"yes/no, even, near perfect", yesNo, even, 0.15, 0, 18, 1},
	{"yes/no, 90% yes", yesNo, skewed, 0.7, 0, 18, 1},
	{"yes/no, 90% yes", yesNo, skewed, 0.7, 0, 100, 1},
	{"yes/no, no better than chance", yesNo, even, 100, 0, 30, 1},
	{"yes/no, even", yesNo, even, 0.7, 0, 6, 5},
	{"yes/no, even", yesNo, even, 0.7, 0, 30, 5},
	{"1-5, centred", scale(1, 5), middle, 1, 0, 18, 1},
	{"1-5, centred, near perfect", scale(1, 5), middle, 0.2, 0, 18, 1},
	{"1-5, centred, near perfect", scale(1, 5), middle, 0.2, 0, 100, 1},
	{"1-5, 85% in the top two", scale(1, 5), topmost, 0.7, 0, 18, 1},
	{"1-5, 85% in the top two", scale(1, 5), topmost, 0.7, 0, 100, 1},
	{"1-5, 5% wild scores", scale(1, 5), middle, 0.3, 0.05, 30, 1},
	{"1-5, no better than chance", scale(1, 5), middle, 100, 0, 30, 1},
	{"1-5, centred", scale(1, 5), middle, 0.7, 0, 10, 14},
	{"1-5, centred", scale(1, 5), middle, 0.7, 0, 30, 14},
	{"1-5, centred", scale(1, 5), middle, 0.7, 0, 700, 5},
	{"0-100, mostly 60-90", scale(0, 100), bell(101, 75, 7), 0.7, 0, 18, 1},
	{"0-100, mostly 60-90, near perfect", scale(0, 100), bell(101, 75, 7), 0.25, 0, 50, 1},
	{"six tags", sixTags, mixed, 0.7, 0, 18, 1},
	{"six tags", sixTags, mixed, 0.7, 0, 100, 1},
	{"six tags, near perfect", sixTags, mixed, 0.15, 0, 50, 1},
	{"six tags", sixTags, mixed, 0.7, 0, 30, 3},
}
