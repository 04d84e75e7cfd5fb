package fit

import (
	"maps"
	"math"
	"slices"

	"assize/backend/domain"
)

// neededShare is how many of the examples must have a signal that every item will
// then need. An evaluator that scored only a few would make the fit fail on the rest.
const neededShare = 0.8

// table is the examples laid out once for the many fits of a cross-validation.
type table struct {
	rubric   domain.Rubric
	examples []Example
	signals  []string
	// columns has each signal's value for each example, or NaN.
	columns [][]float64
	// truths has each example's levels.
	truths [][]float64
	// rows are the examples that have a truth and every signal that is needed.
	rows []int
}

func tableOf(r domain.Rubric, ex []Example, rec Recipe) (table, error) {
	t := table{rubric: r, examples: ex, truths: make([][]float64, len(ex))}
	counts := map[string]int{}
	for _, e := range ex {
		for name, x := range e.Signals {
			if finite(x) {
				counts[name]++
			}
		}
	}
	tags := tagsOf(r)
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		_, known := describe(name)
		common := float64(counts[name]) >= neededShare*float64(len(ex)) || kindOf(name) == Text || kindOf(name) == Verdict
		if known && common && rec.uses(name) && (!directed(name) || slices.Contains(tags, tagOf(name))) {
			t.signals, t.columns = append(t.signals, name), append(t.columns, make([]float64, len(ex)))
		}
	}
	var labelled, scored []domain.Value
	for i, e := range ex {
		t.truths[i], labelled = levelsIn(r, e.Truth), append(labelled, e.Truth)
		if complete := t.fill(i); complete && t.truths[i] != nil {
			t.rows, scored = append(t.rows, i), append(scored, e.Truth)
		}
	}
	if err := Enough(r, labelled); err != nil {
		return t, err
	}
	if len(t.signals) == 0 || Enough(r, scored) != nil {
		return t, domain.Errorf(domain.Conflict, "Too few of the labelled items have a score to learn from. Score them, or retry their errors, and align again.")
	}
	return t, nil
}

func (t table) fill(row int) (complete bool) {
	complete = true
	for j, name := range t.signals {
		x, ok := t.examples[row].Signals.get(name)
		if !ok {
			x, complete = math.NaN(), complete && kindOf(name) == Text
		}
		t.columns[j][row] = x
	}
	return complete
}

// standardised leaves out the signals that do not vary over the rows.
func (t table) standardised(rows []int) (columns []column) {
	for j, name := range t.signals {
		x := make([]float64, len(rows))
		for at, i := range rows {
			x[at] = t.columns[j][i]
		}
		if c, ok := columnOf(domain.Term{Signal: name}, x); ok {
			columns = append(columns, c)
		}
	}
	return columns
}

// levels is the truth of one part of the answer, over the rows.
func (t table) levels(rows []int, part int) []float64 {
	levels := make([]float64, len(rows))
	for at, i := range rows {
		levels[at] = t.truths[i][part]
	}
	return levels
}
