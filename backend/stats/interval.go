package stats

import (
	"encoding/binary"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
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

var LM, LS, ST = 0.0, 1.0, 1.0

// interval is a figure's 95% interval. It lies between floor and ceiling, and
// holds the point figure.
func (s sample) interval(f figure, prior []group, floor, ceiling float64) (low, high float64) {
	if s.cases < 2 {
		return floor, ceiling
	}
	size := float64(s.n) / float64(s.cases)
	for i := range prior {
		floats.Scale(math.Pow(size, LS), prior[i].sums)
		prior[i].weight *= math.Pow(size, LM-LS)
	}
	var middle float64
	if groups, ok := merged(s.groups(f)); ok {
		low, middle, high = bootstrap(f, append(groups, prior...))
	} else {
		low, middle, high = s.limit(f, prior)
	}
	cases := float64(s.cases)
	full := distuv.StudentsT{Sigma: 1, Nu: cases - 1}.Quantile(0.975) / z95 * math.Sqrt((cases+1)/(cases-1))
	stretch := 1 + (full-1)*(1-ST/size)
	low, high = middle-stretch*(middle-low), middle+stretch*(high-middle)
	point := s.point(f)
	return min(max(low, floor), point), max(min(high, ceiling), point)
}

// merged joins groups with equal sums, and gives up past maxGroups.
func merged(groups iter.Seq[group]) (distinct []group, ok bool) {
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
		if len(distinct) == maxGroups {
			return nil, false
		}
		seen[string(key)] = len(distinct)
		distinct = append(distinct, group{slices.Clone(g.sums), g.weight})
	}
	return distinct, true
}

// bootstrap gives every case an exponential weight, many times over. Equal cases
// share one draw, since a sum of exponentials is a gamma.
func bootstrap(f figure, groups []group) (low, middle, high float64) {
	source := rand.NewPCG(0x617373697a65, 0x6b61707061)
	values, sums := make([]float64, draws), make([]float64, f.size)
	for i := range values {
		clear(sums)
		for _, g := range groups {
			floats.AddScaled(sums, distuv.Gamma{Alpha: g.weight, Beta: 1, Src: source}.Rand(), g.sums)
		}
		values[i] = f.value(sums)
	}
	slices.Sort(values)
	quantile := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, values, nil) }
	return quantile(0.025), quantile(0.5), quantile(0.975)
}

// limit is what bootstrap tends to with many cases: a normal curve, whose variance
// adds up how far one more of each case would move the figure.
func (s sample) limit(f figure, prior []group) (low, middle, high float64) {
	totals := s.totals(f)
	for _, g := range prior {
		floats.AddScaled(totals, g.weight, g.sums)
	}
	middle = f.value(totals)
	variance, more := 0.0, make([]float64, f.size)
	for _, groups := range []iter.Seq[group]{s.groups(f), slices.Values(prior)} {
		for g := range groups {
			moved := f.value(floats.AddTo(more, totals, g.sums)) - middle
			variance += g.weight * moved * moved
		}
	}
	margin := z95 * math.Sqrt(variance)
	return middle - margin, middle, middle + margin
}
