package reporting

import (
	"cmp"
	"fmt"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
	"assize/backend/workbook"
)

// mostWeakSpots is as many as a reader will take in.
const mostWeakSpots = 12

// boards show each criterion's ground truth beside its leading evaluator, which may be one that is not trusted.
func (e export) boards() (bySlice, byRun workbook.Board, _ error) {
	all, err := leadsOf(e.Reader, e.criteria, e.chosen)
	if err != nil {
		return bySlice, byRun, err
	}
	b := &board{Reader: e.Reader, chosen: e.chosen}
	// outdone has the evaluators that say less of the product than the ground truth does.
	outdone := map[int64]bool{}
	for _, lead := range all {
		if lead.criterion.Type != domain.MultiSelect && lead.EvaluatorID != 0 {
			truth, err := truthOf(lead.criterion).led(e.Reader, e.chosen)
			if err != nil {
				return bySlice, byRun, err
			}
			if truth.count > 0 {
				b.addSource(truth)
				if lead.Doubt != "" || truth.count >= lead.count {
					all, outdone[lead.EvaluatorID] = append(all, truth), true
				}
			}
		}
		if lead.criterion.Type != domain.MultiSelect || lead.EvaluatorID != 0 {
			b.addSource(lead)
		}
	}
	if bySlice, err = e.sliceBoard(b); err != nil {
		return bySlice, byRun, err
	}
	spots, err := weakSpots(e.Reader, all)
	if err != nil {
		return bySlice, byRun, err
	}
	bySlice.Findings = findings(slices.DeleteFunc(spots, func(spot WeakSpot) bool { return outdone[spot.EvaluatorID] && !spot.Agreement }))
	byRun, err = e.runBoard(b)
	return bySlice, byRun, cmp.Or(err, b.err)
}

func findings(spots []WeakSpot) (sentences []string) {
	for _, spot := range spots[:min(len(spots), mostWeakSpots)] {
		doubt := map[bool]string{true: " That evaluator is not trusted."}[spot.Doubt != "" && !spot.Agreement]
		sentences = append(sentences, spot.Name+" – "+spot.Sentence+doubt)
	}
	if more := len(spots) - mostWeakSpots; more > 0 {
		sentences = append(sentences, fmt.Sprintf("And %d more, which are less sure.", more))
	}
	return sentences
}

func (b *board) series() (all []workbook.Series) {
	for _, s := range b.Sources {
		all = append(all, workbook.Series{Criterion: s.criterion, Evaluator: s.Evaluator, Doubt: s.Doubt})
	}
	return all
}

// figure leaves its error in the board.
func (b *board) figure(i int, items store.Listed[int64], agreement bool) workbook.Figure {
	c, err := b.cell(i, items, agreement)
	b.err = cmp.Or(b.err, err)
	return workbook.Figure{N: c.N, Value: c.Value, Low: c.Low, High: c.High}
}

func (e export) sliceBoard(b *board) (out workbook.Board, _ error) {
	saved, err := e.ActiveSlices()
	if saved = slices.DeleteFunc(saved, func(s filter.Saved) bool { return !chosen(e.choice.Slices, s.Name) }); err != nil || len(saved) == 0 {
		return out, err
	}
	out.Series = b.series()
	for _, slice := range slices.Insert(saved, 0, filter.Saved{Name: "All these items"}) {
		items, count, err := b.outputs(filter.InSlice(slice.ID))
		if err != nil {
			return out, err
		}
		out.Groups = append(out.Groups, workbook.Group{Name: slice.Name, Items: count})
		for i, source := range b.Sources {
			s := &out.Series[i]
			if s.Results = append(s.Results, b.figure(i, items, false)); source.EvaluatorID != 0 && s.HasKappa() {
				s.Kappas = append(s.Kappas, b.figure(i, items, true))
			}
		}
		unsorted, err := unsortedOutputs(e.Reader, slice, filter.Filter{})
		if err != nil {
			return out, err
		} else if unsorted > 0 {
			out.Notes = append(out.Notes, fmt.Sprintf("“%s” leaves out %s not yet sorted into or out of it.", slice.Name, domain.Count(unsorted, "item")))
		}
	}
	return out, nil
}

func (e export) runBoard(b *board) (out workbook.Board, _ error) {
	runs, err := e.Runs()
	if err != nil {
		return out, err
	}
	out.Series = b.series()
	var first domain.Run
	for _, run := range runs {
		items, count, err := b.outputs(filter.InDataset(run.DatasetID))
		if err != nil {
			return out, err
		} else if run.Archived || count == 0 {
			continue
		}
		out.Groups = append(out.Groups, workbook.Group{Name: run.Name, Items: count})
		if run.Missing > 0 {
			out.Notes = append(out.Notes, fmt.Sprintf("“%s” has no output for %s, which its results leave out.", run.Name, domain.Count(run.Missing, "case")))
		}
		changes, err := e.changes(b.Sources, first, run)
		if domain.KindOf(err) == domain.Conflict {
			out.Notes = append(out.Notes, fmt.Sprintf("“%s” is not compared with “%s”. %s", run.Name, first.Name, err))
		} else if err != nil {
			return out, err
		}
		for i := range b.Sources {
			s := &out.Series[i]
			s.Results, s.Changes = append(s.Results, b.figure(i, items, false)), append(s.Changes, changes[i])
		}
		if first.ID == 0 {
			first = run
		}
	}
	out.Series = slices.DeleteFunc(out.Series, func(s workbook.Series) bool { return s.Type == domain.MultiSelect })
	return out, nil
}

// changes has each source's paired difference. They are empty for the first run.
func (e export) changes(sources []Source, from, to domain.Run) ([]workbook.Figure, error) {
	changes := make([]workbook.Figure, len(sources))
	if from.ID == 0 {
		return changes, nil
	}
	p, err := pairOf(e.Reader, WantedRuns{From: from.ID, To: to.ID, Scope: e.scope})
	for i := 0; i < len(sources) && err == nil; i++ {
		var line Line
		if line, err = p.line(e.Reader, sources[i]); err == nil {
			changes[i] = workbook.Figure{N: line.measure("")}
			changes[i].Value, changes[i].Low, changes[i].High = line.Difference, line.Low, line.High
		}
	}
	return changes, err
}
