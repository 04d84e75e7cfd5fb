package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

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

// Whole is a value for each of some items, whose subsets are to be tested.
type Whole struct {
	// offsets are the values less their mean, and caseOf has each item's place among the cases.
	offsets []float64
	caseOf  []int
	cases   []caseSums
	// lowest keeps rounding from taking a mean below every value.
	mean, lowest float64
	// byItem adds up the squares of the offsets.
	byItem float64
}

type caseSums struct {
	items  int
	offset float64
}

// WholeOf takes each item's case and value.
func WholeOf(items int, item func(int) (string, float64)) Whole {
	w := Whole{offsets: make([]float64, items), caseOf: make([]int, items), lowest: math.Inf(1)}
	numbers := numbering{}
	for i := range items {
		name, value := item(i)
		w.caseOf[i], w.offsets[i], w.mean = numbers.of(name, items-i), value, w.mean+value
		w.lowest = min(w.lowest, value)
	}
	w.mean, w.cases = w.mean/float64(items), make([]caseSums, numbers.count)
	for i, at := range w.caseOf {
		w.offsets[i] -= w.mean
		w.cases[at] = caseSums{w.cases[at].items + 1, w.cases[at].offset + w.offsets[i]}
		w.byItem += w.offsets[i] * w.offsets[i]
	}
	return w
}

// Shortfall tests whether the items at some places do worse than the rest. It takes the larger of two variances:
// by case, which a few equal answers make too small, and by item, which ignores that a case's items are alike.
func (w Whole) Shortfall(places []int) Gap {
	n, inside, within := float64(len(w.offsets)), float64(len(places)), make([]caseSums, len(w.cases))
	offset := 0.0
	for _, i := range places {
		c := &within[w.caseOf[i]]
		c.items, c.offset, offset = c.items+1, c.offset+w.offsets[i], offset+w.offsets[i]
	}
	gap, others, share, byCase := Gap{Inside: max(w.lowest, w.mean+offset/inside), Outside: w.mean - offset/(n-inside), P: 1}, 0, inside/n, 0.0
	for at, c := range within {
		pull := c.offset - share*w.cases[at].offset
		gap.Cases, others, byCase = gap.Cases+min(c.items, 1), others+min(w.cases[at].items-c.items, 1), byCase+pull*pull
	}
	if variance := max(w.byItem*share*(1-share), byCase); variance > 1e-12 && min(gap.Cases, others) >= fewestForGap {
		gap.P = distuv.UnitNormal.CDF(offset / math.Sqrt(variance))
	}
	return gap
}
