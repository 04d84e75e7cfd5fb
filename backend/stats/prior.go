package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// priorItems is the weight of the imagined items that smooth a kappa. Over a
// yes/no table it is half an item in each cell, which is Jeffreys' prior.
const priorItems = 2

// prior imagines items for every way in which each side can be low or high. Only
// a part's corners get any: half an item in each of a 5×5 table's cells would
// outweigh a first day's labels.
func (s sample) prior(terms []term) (imagined []group) {
	byPart := make([][]int, len(s.kinds[0].sides[truthSide]))
	parts := 0.0
	for i, t := range terms {
		if byPart[t.part] == nil {
			parts++
		}
		byPart[t.part] = append(byPart[t.part], i)
	}
	for _, own := range byPart {
		if own == nil {
			continue
		}
		// A mean over tags averages their noise away but not the prior's pull, so the
		// prior shrinks as the noise does, except where it is all there is to go on.
		weight := priorItems / math.Sqrt(parts)
		if s.stuck(terms[own[0]]) {
			weight = priorItems
		}
		ends, corners := s.ends(terms[own[0]].part), 2<<len(own)
		for corner := range corners {
			g := group{sums: make([]float64, moments*len(terms)), weight: weight / float64(corners)}
			for side, i := range own {
				addMoments(g.sums[moments*i:], ends[corner&1], ends[corner>>(side+1)&1])
			}
			imagined = append(imagined, g)
		}
	}
	return imagined
}

// priorOfPairs is the prior where each real item brings several pairs of labels,
// so that an imagined one must bring as many.
func (s sample) priorOfPairs(terms []term, pairs float64) []group {
	prior := s.prior(terms)
	for _, imagined := range prior {
		floats.Scale(pairs, imagined.sums)
	}
	return prior
}

// stuck reports whether a tag has never been agreed present, or never absent. No
// weighting of the real cases can then lift its kappa above 0.
func (s sample) stuck(t term) bool {
	agreedOn := func(position float64) bool {
		return slices.ContainsFunc(s.kinds, func(k kind) bool {
			return k.sides[truthSide][t.part] == position && k.sides[t.side][t.part] == position
		})
	}
	return !agreedOn(0) || !agreedOn(1)
}

// ends is a typical low and high answer: a standard deviation either side of the
// mean. A scale's own ends would swamp answers that all lie between 70 and 90.
func (s sample) ends(part int) [2]float64 {
	if low, high := s.span(part); high-low <= 1 {
		return [2]float64{low, high}
	}
	var n, sum, squares float64
	for _, k := range s.kinds {
		for _, side := range k.sides {
			if side != nil {
				count := float64(k.count)
				n, sum, squares = n+count, sum+count*side[part], squares+count*side[part]*side[part]
			}
		}
	}
	mean := sum / n
	deviation := max(0.5, math.Sqrt(squares/n-mean*mean))
	return [2]float64{mean - deviation, mean + deviation}
}
