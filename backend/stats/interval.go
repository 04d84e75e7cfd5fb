package stats

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	draws = 2000
	// maxGroups is where drawing gives way to its large-sample limit.
	maxGroups = 500
	z95       = 1.959963984540054
)

// figure is a statistic that depends on the items only through a few sums.
type figure struct {
	size int
	// add puts one item of a kind into the sums.
	add   func(sums []float64, k *kind)
	value func(sums []float64) float64
	// average marks the mean of a scale or a number, whose prior is too light to stand in for Student's t.
	average bool
	// mostGroups, unless 0, stands in for maxGroups.
	mostGroups int
}

// group is the sums of one case, real or imagined, and how many such cases there are.
type group struct {
	sums   []float64
	weight float64
}

func (s sample) point(f figure) float64 { return f.value(s.totals(f)) }

func (s sample) totals(f figure) []float64 {
	totals, one := make([]float64, f.size), make([]float64, f.size)
	for i := range s.kinds {
		clear(one)
		f.add(one, &s.kinds[i])
		floats.AddScaled(totals, float64(s.kinds[i].count), one)
	}
	return totals
}

// groups yields each pattern's sums in one buffer, which the next overwrites.
func (s sample) groups(f figure) iter.Seq[group] {
	return func(yield func(group) bool) {
		sums := make([]float64, f.size)
		for _, p := range s.patterns {
			clear(sums)
			for _, at := range p.kinds {
				f.add(sums, &s.kinds[at])
			}
			if !yield(group{sums, float64(p.count)}) {
				return
			}
		}
	}
}

// interval is a figure's 95% interval. It lies between floor and ceiling, and
// holds the point figure.
func (s sample) interval(f figure, prior []group, floor, ceiling float64) (low, high float64) {
	// One case says nothing about how cases differ.
	if s.cases < 2 {
		return floor, ceiling
	}
	point := s.point(f)
	if groups, ok := merged(s.groups(f), cmp.Or(f.mostGroups, maxGroups)); ok {
		low, high = bootstrap(f, point, groups, prior)
	} else {
		low, high = s.limit(f, point, prior)
	}
	below, above := max(0, point-low), max(0, high-point)
	stretch := s.stretch(f)
	return min(point, max(floor, point-stretch*below)), max(point, min(ceiling, point+stretch*above))
}

// stretch widens an interval that rests on a few large cases, whose spread a
// bootstrap understates, towards Student's t. For single items the prior does that.
func (s sample) stretch(f figure) float64 {
	cases := float64(s.cases)
	student := distuv.StudentsT{Sigma: 1, Nu: cases - 1}.Quantile(0.975) / z95 * math.Sqrt((cases+1)/(cases-1))
	if f.average {
		return student
	}
	return 1 + (student-1)*(1-cases/float64(s.n))
}

// merged joins groups with equal sums, and gives up past so many.
func merged(groups iter.Seq[group], most int) (distinct []group, ok bool) {
	seen := map[string]int{}
	var key []byte
	for g := range groups {
		key = key[:0]
		for _, sum := range g.sums {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(sum))
		}
		if at, ok := seen[string(key)]; ok {
			distinct[at].weight += g.weight
			continue
		}
		if len(distinct) == most {
			return nil, false
		}
		seen[string(key)] = len(distinct)
		distinct = append(distinct, group{slices.Clone(g.sums), g.weight})
	}
	return distinct, true
}

// bootstrap gives every case an exponential weight, many times over. Equal cases
// share one draw, since a sum of exponentials is a gamma.
//
// The prior guards against mistakes that a small sample happened to miss, but it
// drags a good evaluator's whole interval below the truth. So the result spans the
// intervals with and without it.
func bootstrap(f figure, point float64, groups, prior []group) (low, high float64) {
	source, sums := rand.NewPCG(0x617373697a65, 0x6b61707061), make([]float64, f.size)
	drawn := func(groups []group) float64 {
		for _, g := range groups {
			floats.AddScaled(sums, distuv.Gamma{Alpha: g.weight, Beta: 1, Src: source}.Rand(), g.sums)
		}
		return f.value(sums)
	}
	plain, smoothed := make([]float64, draws), make([]float64, draws)
	for i := range draws {
		clear(sums)
		plain[i] = drawn(groups)
		smoothed[i] = drawn(prior)
	}
	slices.Sort(plain)
	slices.Sort(smoothed)
	// Kappa runs low in a small sample, and the draws run low by as much again.
	bias := 2 * (floats.Sum(plain)/draws - point)
	const first, last = draws / 40, draws - 1 - draws/40
	return min(plain[first]-bias, smoothed[first]), max(plain[last]-bias, smoothed[last])
}

// limit is what bootstrap tends to with many cases: a normal curve, whose variance
// adds up how far one more of each case would move the figure.
func (s sample) limit(f figure, point float64, prior []group) (low, high float64) {
	totals := s.totals(f)
	for _, g := range prior {
		floats.AddScaled(totals, g.weight, g.sums)
	}
	smoothed := f.value(totals)
	variance, more := 0.0, make([]float64, f.size)
	for _, groups := range []iter.Seq[group]{s.groups(f), slices.Values(prior)} {
		for g := range groups {
			moved := f.value(floats.AddTo(more, totals, g.sums)) - smoothed
			variance += g.weight * moved * moved
		}
	}
	margin := z95 * math.Sqrt(variance)
	return min(point, smoothed) - margin, max(point, smoothed) + margin
}
