package stats

import "assize/backend/domain"

// Table is a confusion matrix with the figures that follow from it.
type Table struct {
	// Tag is empty except for a multi-select, whose tables count absent, then present.
	Tag string `json:"tag"`
	Estimate
	// Counts has a row for each ground truth and a column for each score, lowest first.
	Counts      [][]int   `json:"counts"`
	Match       float64   `json:"match"`
	TruthShares []float64 `json:"truth_shares"`
	ScoreShares []float64 `json:"score_shares"`
	// The rates are nil for a scale, and where no ground truth has that answer.
	TruePositiveRate *float64 `json:"true_positive_rate"`
	TrueNegativeRate *float64 `json:"true_negative_rate"`
}

func tableOf(r domain.Rubric, s sample, part int) Table {
	levels := levelsOf(r)
	t := Table{Counts: make([][]int, levels), TruthShares: make([]float64, levels), ScoreShares: make([]float64, levels)}
	for level := range t.Counts {
		t.Counts[level] = make([]int, levels)
	}
	for _, k := range s.kinds {
		truth, score := int(k.sides[truthSide][part]), int(k.sides[scoreSide][part])
		t.Counts[truth][score] += k.count
		t.TruthShares[truth] += float64(k.count)
		t.ScoreShares[score] += float64(k.count)
	}
	n, matches := float64(max(s.n, 1)), 0
	for level := range levels {
		matches += t.Counts[level][level]
		t.TruthShares[level] /= n
		t.ScoreShares[level] /= n
	}
	t.Match = float64(matches) / n
	if r.Type != domain.Scale {
		t.TrueNegativeRate, t.TruePositiveRate = t.recall(0), t.recall(1)
	}
	if r.Type == domain.MultiSelect {
		t.Tag = r.Answers[part].Name
	}
	var terms []term
	if only := (term{part: part, side: scoreSide}); s.varies(only) {
		terms = append(terms, only.weighted(1))
	}
	t.Estimate = estimate(s, terms)
	return t
}

func (t Table) recall(level int) *float64 {
	total := t.Counts[level][0] + t.Counts[level][1]
	if total == 0 {
		return nil
	}
	return new(float64(t.Counts[level][level]) / float64(total))
}
