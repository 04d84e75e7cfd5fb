package stats

import (
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"assize/backend/domain"
)

// Alpha is Krippendorff's alpha with its 95% interval. Either Alpha, Low and High
// are all set, or none is and Undefined says why.
type Alpha struct {
	// N counts the items with two labels or more.
	N int `json:"n"`
	// Metric is "nominal" for yes/no and tags, and "interval" for a scale.
	Metric string   `json:"metric"`
	Alpha  *float64 `json:"alpha"`
	Low    *float64 `json:"low"`
	High   *float64 `json:"high"`
	// Ordinal and Nominal are a scale's alpha under those metrics.
	Ordinal   *float64 `json:"ordinal,omitempty"`
	Nominal   *float64 `json:"nominal,omitempty"`
	Undefined string   `json:"undefined"`
}

// KrippendorffAlpha measures how well annotators agree, however many of them
// labelled each item. For a multi-select it is the mean over the tags that have one.
func KrippendorffAlpha(r domain.Rubric, items []Labelled) Alpha {
	if !r.Type.HasKappa() {
		return Alpha{Undefined: "Alpha needs answers from a fixed list, which text and numbers are not."}
	}
	items, _ = labelledTwice(r, items)
	a := Alpha{N: len(items), Metric: "nominal"}
	if r.Type == domain.Scale {
		a.Metric = "interval"
	}
	if len(items) == 0 {
		a.Undefined = noOverlap
		return a
	}
	s := labelSample(r, items)
	terms := s.defined(scoreSide)
	if len(terms) == 0 {
		a.Undefined = oneLabel
		return a
	}
	labels := 0.0
	for _, item := range items {
		labels += float64(len(item.Values))
	}
	f := alphaFigure(terms, labels, func(position float64) float64 { return position })
	low, high := s.interval(f, s.priorOfPairs(terms, labels/float64(len(items))), -1, 1)
	a.Alpha, a.Low, a.High = new(s.point(f)), &low, &high
	if r.Type == domain.Scale {
		counts := s.levelCounts(levelsOf(r))
		a.Ordinal, a.Nominal = new(s.point(alphaFigure(terms, labels, midrank(counts)))), new(s.nominalAlpha(counts, labels))
	}
	return a
}

// labelSample makes a kind of each distinct set of labels. Its two sides are the
// lowest and the highest label, which is what tells whether a part varies.
func labelSample(r domain.Rubric, items []Labelled) sample {
	keys, found, parsed := make([]string, len(items)), map[string]*kind{}, map[domain.Value][]float64{}
	for i, item := range items {
		values := make([]string, len(item.Values))
		for at, v := range item.Values {
			values[at] = string(v)
			if parsed[v] == nil {
				parsed[v] = positions(r, v)
			}
		}
		slices.Sort(values)
		if keys[i] = strings.Join(values, "\n"); found[keys[i]] == nil {
			found[keys[i]] = labelKind(values, parsed)
		}
		found[keys[i]].count++
	}
	order := slices.Sorted(maps.Keys(found))
	kinds, places := make([]kind, len(order)), make([]int, len(items))
	for at, key := range order {
		kinds[at] = *found[key]
	}
	for i, key := range keys {
		places[i], _ = slices.BinarySearch(order, key)
	}
	return byCase(kinds, places, func(i int) string { return items[i].Case })
}

func labelKind(values []string, parsed map[domain.Value][]float64) *kind {
	k := &kind{}
	for _, v := range values {
		k.labels = append(k.labels, parsed[domain.Value(v)])
	}
	low, high := slices.Clone(k.labels[0]), slices.Clone(k.labels[0])
	for _, label := range k.labels {
		for part, position := range label {
			low[part], high[part] = min(low[part], position), max(high[part], position)
		}
	}
	k.sides[truthSide], k.sides[scoreSide] = low, high
	return k
}

// alphaFigure is alpha with squared distances between the labels' places, which for
// two levels is nominal alpha. That is the kappa of all ordered pairs of an item's m
// labels, each weighing 1/(m−1), except that chance never pairs a label with itself.
func alphaFigure(terms []term, labels float64, place func(position float64) float64) figure {
	f := kappaFigure(terms)
	kappa := f.value
	f.value = func(sums []float64) float64 { return 1 - (1-kappa(sums))*(labels-1)/labels }
	f.add = func(sums []float64, k *kind) {
		for i, t := range terms {
			var sum, squares float64
			for _, label := range k.labels {
				at := place(label[t.part])
				sum, squares = sum+at, squares+at*at
			}
			// This is addMoments over all those pairs, without visiting them.
			m := float64(len(k.labels))
			for at, moment := range [moments]float64{m, sum, sum, 2 * squares, 2 * (m*squares - sum*sum) / (m - 1)} {
				sums[moments*i+at] += moment
			}
		}
	}
	return f
}

// levelCounts is how many labels each level of a scale has.
func (s sample) levelCounts(levels int) []float64 {
	counts := make([]float64, levels)
	for _, k := range s.kinds {
		for _, label := range k.labels {
			counts[int(label[0])] += float64(k.count)
		}
	}
	return counts
}

// midrank places each level at the middle rank of its labels. Krippendorff's
// ordinal distance is the squared distance between those.
func midrank(counts []float64) func(position float64) float64 {
	ranks, below := make([]float64, len(counts)), 0.0
	for level, count := range counts {
		ranks[level], below = below+count/2, below+count
	}
	return func(position float64) float64 { return ranks[int(position)] }
}

// nominalAlpha counts any two levels of a scale as equally far apart.
func (s sample) nominalAlpha(counts []float64, labels float64) float64 {
	observed := 0.0
	within := make([]float64, len(counts))
	for _, k := range s.kinds {
		clear(within)
		for _, label := range k.labels {
			within[int(label[0])]++
		}
		m := float64(len(k.labels))
		observed += float64(k.count) * unlikePairs(within, m) / (m - 1)
	}
	chance := unlikePairs(counts, labels) / (labels - 1)
	return 1 - observed/chance
}

// unlikePairs counts the ordered pairs of labels that are on different levels.
func unlikePairs(counts []float64, labels float64) float64 {
	return labels*labels - floats.Dot(counts, counts)
}
