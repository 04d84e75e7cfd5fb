package workbook

import (
	"cmp"
	"slices"

	"assize/backend/domain"
)

// maxDisagreements is how many of each evaluator's disagreements are listed. A
// limit for each keeps one poor evaluator from crowding out the others.
const maxDisagreements = 250

// disagreement holds its cells ready-made, so that no Row outlives its turn.
type disagreement struct {
	agreement float64
	// belief is the probability that the evaluator gave to the ground truth.
	belief  float64
	itemRow int
	cells   []cell
}

// worstFirst ranks a confident mistake before a hesitant one of the same size.
func worstFirst(a, b disagreement) int {
	return cmp.Or(cmp.Compare(a.agreement, b.agreement), cmp.Compare(a.belief, b.belief), cmp.Compare(a.itemRow, b.itemRow))
}

// shortlist keeps the worst disagreements of a stream of items.
type shortlist struct {
	report          Report
	content, review []column
	// byVersion is sorted, worst first.
	byVersion map[int64][]disagreement
	total     int
}

func newShortlist(r Report) *shortlist {
	return &shortlist{report: r, content: readingColumns(r), review: append(correctionColumns(domain.Criterion{}), signatureColumns(r)...), byVersion: map[int64][]disagreement{}}
}

func (l *shortlist) offer(row *Row, itemRow int) {
	for c, e := range l.report.measured {
		agreement, ok := agreementOf(c, row, e.InUse.ID)
		if !ok || agreement == 1 {
			continue
		}
		l.total++
		truth, score := row.Truth[c.ID], row.Scores[e.InUse.ID]
		d := disagreement{agreement: agreement, belief: 1, itemRow: itemRow}
		if c.Type != domain.MultiSelect && len(score.Probabilities) == len(c.Answers) {
			d.belief = score.Probabilities[c.Level(truth.Value)]
		}
		list := l.byVersion[e.InUse.ID]
		at, _ := slices.BinarySearchFunc(list, d, worstFirst)
		if at == maxDisagreements {
			continue
		}
		d.cells = l.cells(c, e, row, agreement)
		l.byVersion[e.InUse.ID] = slices.Insert(list[:min(len(list), maxDisagreements-1)], at, d)
	}
}

func (l *shortlist) sorted() (all []disagreement) {
	for _, e := range l.report.measured {
		all = append(all, l.byVersion[e.InUse.ID]...)
	}
	slices.SortStableFunc(all, worstFirst)
	return all
}
