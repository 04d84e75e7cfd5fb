package reporting

import (
	"cmp"
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/stats"
	"assize/backend/store"
)

// Cell is one figure for some items, with its 95% interval. The pointers are nil where there is none.
type Cell struct {
	N     int      `json:"n"`
	Cases int      `json:"cases"`
	Value *float64 `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
}

// Row is a slice, or a run's split, with a cell for each of the board's sources.
type Row struct {
	Name    string       `json:"name"`
	SliceID int64        `json:"slice_id"`
	RunID   int64        `json:"run_id"`
	Split   domain.Split `json:"split,omitempty" enum:"train,valid,test"`
	// Items counts its outputs, which the cells may cover only some of.
	Items int    `json:"items"`
	Cells []Cell `json:"cells"`
}

// Board is a table of figures, with a column for each criterion that has any.
type Board struct {
	// Agreement is set where the figures are kappas.
	Agreement bool     `json:"agreement"`
	Sources   []Source `json:"sources"`
	Rows      []Row    `json:"rows"`
}

// WantedBoard says what a board shows.
type WantedBoard struct {
	filter.Scope
	// Agreement has kappas in place of pass rates and averages.
	Agreement bool `json:"agreement,omitempty"`
}

// board fills in a Board's rows, from answers that it reads once.
type board struct {
	Board
	store.Reader
	chosen filter.Filter
	leads  []led
	err    error
}

func withBoard(ctx context.Context, st *store.Store, wanted WantedBoard, fill func(*board) error) (Board, error) {
	b := &board{Board: Board{wanted.Agreement, []Source{}, []Row{}}}
	err := st.Snapshot(ctx, func(r store.Reader) (err error) {
		if b.chosen, err = r.Resolve(wanted.Scope); err != nil {
			return err
		}
		all, err := leads(r, b.chosen)
		for _, lead := range all {
			if wanted.Agreement && (lead.EvaluatorID == 0 || !lead.criterion.HasKappa()) || !wanted.Agreement && lead.criterion.Type == domain.MultiSelect {
				continue
			}
			b.addSource(lead)
		}
		if b.Reader = r; err != nil {
			return err
		}
		return fill(b)
	})
	return b.Board, err
}

func (b *board) addSource(lead led) {
	b.Sources, b.leads = append(b.Sources, lead.Source), append(b.leads, lead)
}

// outputs gives the chosen items with an output that pass a filter, and counts them.
func (b *board) outputs(f filter.Filter) (store.Listed[int64], int, error) {
	items := b.Members(filter.And(b.chosen, f, filter.Operand{Field: filter.Output}.Exists()))
	ids, err := items.Get()
	return items, len(ids), err
}

func (b *board) add(row Row, f filter.Filter) error {
	items, count, err := b.outputs(f)
	row.Items, row.Cells = count, make([]Cell, len(b.Sources))
	for i := 0; i < len(b.Sources) && err == nil; i++ {
		row.Cells[i], err = b.cell(i, items, b.Agreement)
	}
	b.Rows = append(b.Rows, row)
	return err
}

// cell is one source's kappa on the items, or its mean answer.
func (b *board) cell(i int, items store.Listed[int64], agreement bool) (Cell, error) {
	lead := b.leads[i]
	return store.Remember(b.Reader, lead.key("cell", agreement), func() (Cell, error) {
		outcomes, err1 := lead.answered.Get()
		ids, err2 := items.Get()
		var pairs []stats.Pair
		answers := make([]stats.Answer, 0, min(len(ids), len(outcomes)))
		for _, o := range store.Among(outcomes, ids) {
			if !agreement {
				answers = append(answers, stats.Answer{Case: o.Case, Value: o.Score})
			} else if lead.checked(o) {
				pairs = append(pairs, stats.Pair{Case: o.Case, Truth: o.Truth.Blind, Score: o.Score})
			}
		}
		if agreement {
			a := stats.Measure(lead.criterion.Rubric, pairs)
			return Cell{a.N, a.Cases, a.Kappa, a.Low, a.High}, cmp.Or(err1, err2)
		}
		s := stats.Summarise(lead.criterion.Rubric, answers)
		return Cell{s.N, s.Cases, s.Mean, s.Low, s.High}, cmp.Or(err1, err2)
	}, lead.answered.Basis, items.Basis)
}

// SliceBoard has a row for all items, and one for each slice.
func SliceBoard(ctx context.Context, st *store.Store, wanted WantedBoard) (Board, error) {
	return withBoard(ctx, st, wanted, func(b *board) error {
		saved, err := b.ActiveSlices()
		for _, slice := range slices.Insert(saved, 0, filter.Saved{Name: "All items"}) {
			err = cmp.Or(err, b.add(Row{Name: slice.Name, SliceID: slice.ID}, filter.InSlice(slice.ID)))
		}
		return err
	})
}

// RunBoard has a row for each run, and with bySplit one more for each of its splits.
func RunBoard(ctx context.Context, st *store.Store, wanted WantedBoard, bySplit bool) (Board, error) {
	return withBoard(ctx, st, wanted, func(b *board) error {
		runs, err := b.Runs()
		for _, run := range slices.DeleteFunc(runs, func(run domain.Run) bool { return run.Archived }) {
			outputs := filter.InDataset(run.DatasetID)
			err = cmp.Or(err, b.add(Row{Name: run.Name, RunID: run.ID}, outputs))
			for _, split := range map[bool][]domain.Split{true: {domain.Train, domain.Valid, domain.Test}}[bySplit] {
				err = cmp.Or(err, b.add(Row{Name: run.Name, RunID: run.ID, Split: split}, filter.And(outputs, filter.InSplit(split))))
			}
		}
		return err
	})
}
