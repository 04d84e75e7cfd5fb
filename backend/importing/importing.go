// Package importing brings a file's items, labels and scores into a benchmark, all or nothing.
package importing

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/portable"
	"assize/backend/store"
	"assize/backend/tabular"
)

// Request says what to import, and how to read it.
type Request struct {
	Source tabular.Source
	// Dataset is empty to use the datasets that the file names, or else the file's name.
	Dataset string
	// Answers names a dataset whose cases the rows answer. A row takes from its case what it lacks.
	Answers string
	// Target is for the items that name none.
	Target domain.Target
	// Criteria come from a criteria file.
	Criteria []domain.Criterion
	// Plan says what each column is. Choices, if given, make the plan instead.
	Plan    tabular.Plan
	Choices *tabular.Choices
	// About, if given, becomes what the benchmark says of itself.
	About string
	// portable is set where Source is a portable benchmark.
	portable *portable.File
	// Watch, if set, is told how far the import has come.
	Watch func(Progress)
	// These are what checking the file found.
	rows, skipped int
	problems      []string
}

// Progress counts rows. Total is 0 where it is not known.
type Progress struct {
	Step  string `json:"step"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

func (req Request) report(p Progress) {
	if req.Watch != nil && p.Done%100 == 0 {
		req.Watch(p)
	}
}

// Result counts what an import added.
type Result struct {
	// ID is for undoing it, and 0 where there is nothing that can be.
	ID     int64 `json:"id"`
	Items  int   `json:"items"`
	Labels int   `json:"labels"`
	Scores int   `json:"scores"`
	// Known counts the rows that an earlier import had brought in.
	Known int `json:"known"`
	// References counts the known items whose reference output changed.
	References int      `json:"references"`
	Criteria   []string `json:"criteria"`
	Datasets   []string `json:"datasets"`
	// Skipped counts the rows that were left out on request, and Problems has their first faults.
	Skipped  int      `json:"skipped"`
	Problems []string `json:"problems"`
	// Added is set for a portable benchmark.
	Added *Added `json:"added,omitempty"`
}

// Preview says how a file would be read, and changes nothing. st is nil for a benchmark that is yet to be made.
func Preview(ctx context.Context, st *store.Store, req Request) (tabular.Preview, error) {
	preview, criteria, err := inspect(ctx, st, req)
	if err != nil || preview.Problem != "" {
		return preview, err
	}
	// Those of a criteria.json are new too.
	preview.NewCriteria = []domain.CriterionEntry{}
	for _, c := range criteria {
		if c.ID == 0 {
			preview.NewCriteria = append(preview.NewCriteria, c.Entry())
		}
	}
	return preview, nil
}

// inspect also gives every criterion that the file's answers may name.
func inspect(ctx context.Context, st *store.Store, req Request) (_ tabular.Preview, criteria []domain.Criterion, err error) {
	if criteria = slices.Clone(req.Criteria); st != nil {
		if criteria, err = overlay(st.Read(ctx), req.Criteria); err != nil {
			return tabular.Preview{}, nil, err
		}
	}
	if tabular.AssignmentKey(req.Source) != "" {
		return tabular.Preview{}, nil, domain.Errorf(domain.Invalid, "%s is an annotator's part of a batch. Open the benchmark that it came from, and import it there.", req.Source.Name)
	}
	if req, err = req.forReview(); err != nil {
		return tabular.Preview{}, nil, err
	}
	if req.Choices != nil {
		if req.Plan, err = req.Choices.Plan(req.Source, criteria); err != nil {
			return tabular.Preview{}, nil, err
		}
	}
	req.Source.Checked = func(rows int) { req.report(Progress{Step: "Checking", Done: rows}) }
	preview, err := tabular.Inspect(req.Source, criteria, req.Plan)
	if slices.ContainsFunc(preview.Columns, func(c tabular.Column) bool { return c.Name == tabular.UnclearHeader }) {
		// An annotator's workbook that has lost its keys would come in as new items, and without its answers.
		_, _, err = tabular.ReadAssignment(req.Source, nil)
	}
	if err != nil || preview.Problem != "" {
		return preview, nil, err
	}
	for _, entry := range preview.NewCriteria {
		criterion, err := entry.Criterion()
		if err != nil {
			return preview, nil, err
		}
		criteria = append(criteria, criterion)
	}
	return preview, criteria, nil
}

// Import adds what the benchmark lacks of the file. A refused import changes nothing.
func Import(ctx context.Context, st *store.Store, req Request) (Result, error) {
	if tabular.IsPortable(req.Source) {
		return importPortable(ctx, st, req)
	}
	preview, criteria, err := inspect(ctx, st, req)
	if err != nil {
		return Result{}, err
	}
	if preview.Problem != "" {
		return Result{}, refusalOf(preview)
	}
	req.Plan, req.rows, req.skipped, req.problems = preview.Plan, preview.Count, preview.BadRows, preview.Faults
	return bringIn(ctx, st, req, criteria, tabular.Read(req.Source, criteria, preview.Plan))
}

// refusalOf names each of the first faults, where rows' own faults are what stands in the way.
func refusalOf(p tabular.Preview) error {
	const most = 20
	if len(p.Faults) == 0 || p.Faults[0] != p.Problem {
		return domain.Errorf(domain.Invalid, "%s", p.Problem)
	}
	return domain.Errorf(domain.Invalid, "%s\nNothing was imported, because of %s. Mend that, or import the others (--skip-problems).",
		strings.Join(p.Faults[:min(len(p.Faults), most)], "\n"), domain.Count(p.BadRows, "row"))
}

func bringIn(ctx context.Context, st *store.Store, req Request, criteria []domain.Criterion, rows iter.Seq2[tabular.Row, error]) (Result, error) {
	s, err := beginStage(ctx, st, req, criteria)
	if err != nil {
		return Result{}, err
	}
	result, err := s.run(ctx, rows)
	if err != nil {
		discard := func(tx *store.Tx) error { return tx.DiscardImport(s.importID) }
		return Result{}, errors.Join(err, st.Write(context.WithoutCancel(ctx), discard))
	}
	return result, nil
}

// datasetsOf names the datasets that a record goes into. The first is where a second import looks for it.
func (req Request) datasetsOf(record domain.Record) ([]string, error) {
	names := slices.Clone(record.Datasets)
	if req.Dataset != "" || len(names) == 0 {
		names = []string{cmp.Or(req.Dataset, domain.Excerpt(store.NameOf(req.Source.Name), domain.MaxName-1), "items")}
	}
	for i := range names {
		var err error
		if names[i], err = domain.CleanName("the dataset", names[i]); err != nil {
			return nil, err
		}
	}
	return names, nil
}
