// Package testruns gets a dataset's cases answered, by a prompt, a file or a program, and has the answers scored.
package testruns

import (
	"cmp"
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/scoring"
	"assize/backend/store"
)

// Runner works on one benchmark's test runs.
type Runner struct{ scoring.Scorer }

// Wanted describes a test run to make.
type Wanted struct {
	Name   string           `json:"name"`
	Source domain.RunSource `json:"source" enum:"prompt,items,program"`
	// Dataset has the cases to answer. A run from items may do without.
	Dataset string        `json:"dataset,omitempty"`
	Target  domain.Target `json:"target,omitempty"`
	// PromptVersion is 0 for the latest.
	PromptVersion int `json:"prompt_version,omitempty"`
	// Evaluators are by default those attached to the target, or else all that Assize can run.
	Evaluators *[]int64 `json:"evaluators,omitempty"`
}

// plan checks what is wanted, and gives the items whose inputs are to be answered.
func (w Wanted) plan(r store.Reader) (run domain.Run, q store.Questions, err error) {
	run = domain.Run{Source: w.Source}
	if run.Name, err = domain.CleanName("the test run", w.Name); err != nil {
		return run, q, err
	}
	if run.Target, err = domain.ParseTarget(string(w.Target)); err != nil {
		return run, q, err
	}
	maker, err := r.Maker(run.Target)
	if run.Target = maker.Target; err != nil {
		return run, q, err
	}
	if w.Source == domain.FromPrompt {
		if run.PromptVersion = cmp.Or(w.PromptVersion, len(maker.Versions)); run.PromptVersion < 1 || run.PromptVersion > len(maker.Versions) {
			return run, q, domain.Errorf(domain.NotFound, "%s has %s, and not that one. Check the name, or save the prompt first.", maker.Target, domain.Count(len(maker.Versions), "version"))
		}
	}
	if run.Evaluators, err = evaluatorsFor(r, maker, w.Evaluators); err != nil || w.Dataset == "" && w.Source == domain.FromItems {
		return run, q, err
	}
	dataset, err := r.DatasetNamed(w.Dataset)
	if err != nil {
		return run, q, err
	}
	run.CasesFrom = dataset.ID
	if q, err = r.QuestionsIn(filter.InDataset(dataset.ID)); err == nil && len(q.Alike) == 0 {
		err = domain.Errorf(domain.Conflict, "%q has no cases to answer. Choose another dataset.", dataset.Name)
	}
	for _, alike := range q.Alike {
		if err == nil && len(alike) > 1 && w.Source != domain.FromItems {
			_, err = r.Question(alike)
		}
	}
	return run, q, err
}

// evaluatorsFor checks a choice of evaluators, or makes one.
func evaluatorsFor(r store.Reader, m domain.Maker, chosen *[]int64) (ids []int64, _ error) {
	all, err := r.ActiveEvaluators()
	for _, e := range all {
		if chosen != nil && slices.Contains(*chosen, e.ID) || chosen == nil && e.InUse.Runs() && m.Takes(e) {
			ids = append(ids, e.ID)
		}
	}
	return ids, err
}

// Defaults are the evaluators that a run of the target would apply.
func (t Runner) Defaults(ctx context.Context, target domain.Target) ([]int64, error) {
	maker, err := t.Store.Read(ctx).Maker(target)
	if err != nil {
		return nil, err
	}
	ids, err := evaluatorsFor(t.Store.Read(ctx), maker, nil)
	return append([]int64{}, ids...), err
}

func checkFree(r store.Reader, name string, own int64) error {
	if taken, err := r.DatasetNamed(name); err == nil && taken.ID != own {
		return domain.Errorf(domain.Conflict, "A test run or a dataset is called %q already. Choose another name.", taken.Name)
	}
	return nil
}

// Create makes a run whose outputs are still to come, from a prompt or a program.
func (t Runner) Create(ctx context.Context, w Wanted) (run domain.Run, err error) {
	err = t.Store.Write(ctx, func(tx *store.Tx) error {
		planned, questions, err := w.plan(tx.Reader)
		if err = cmp.Or(err, checkFree(tx.Reader, planned.Name, 0)); err != nil {
			return err
		}
		run, err = tx.AddRun(planned, questions.Alike)
		return err
	})
	return run, err
}

// FromFile makes a run of what fill imports into a new dataset with its name. A refused import makes none.
func (t Runner) FromFile(ctx context.Context, w Wanted, fill func(dataset string) error) (run domain.Run, err error) {
	w.Source = domain.FromItems
	run, _, err = w.plan(t.Store.Read(ctx))
	if err = cmp.Or(err, checkFree(t.Store.Read(ctx), run.Name, 0)); err != nil {
		return run, err
	}
	if err := fill(run.Name); err != nil {
		return run, err
	}
	err = t.Store.Write(context.WithoutCancel(ctx), func(tx *store.Tx) error {
		run, err = adopt(tx, w)
		return err
	})
	return run, err
}

// adopt makes a run of the dataset with its name, and notes each case that this has no output for.
func adopt(tx *store.Tx, w Wanted) (domain.Run, error) {
	run, questions, err := w.plan(tx.Reader)
	if err != nil {
		return run, err
	}
	dataset, err := tx.DatasetNamed(run.Name)
	if err != nil {
		return run, err
	}
	if _, err := tx.RunNamed(run.Name); err == nil {
		return run, domain.Errorf(domain.Conflict, "%q is a test run already.", run.Name)
	}
	own, err := tx.Identities(filter.InDataset(dataset.ID))
	if err != nil {
		return run, err
	}
	answered := map[[2]string]bool{}
	for _, item := range own {
		answered[item.Question()] = answered[item.Question()] || item.HasOutput
	}
	// A row that was found by its id may have more inputs than its case.
	byCase := map[string]bool{}
	for _, item := range own {
		byCase[item.Case] = byCase[item.Case] || item.HasOutput && run.CasesFrom != 0 && !questions.Has(item)
	}
	var missing [][]int64
	for _, item := range slices.Concat(questions.Items, own) {
		if !answered[item.Question()] && !byCase[item.Case] {
			answered[item.Question()], missing = true, append(missing, []int64{item.ID})
		}
	}
	return tx.AddRun(run, missing)
}

// Division says how to make runs of items that are in the benchmark already.
type Division struct {
	Dataset string `json:"dataset"`
	// By is a metadata entry, each of whose values becomes a run. Without it, the dataset itself becomes one.
	By         string   `json:"by,omitempty"`
	Evaluators *[]int64 `json:"evaluators,omitempty"`
}

// mostDivided keeps an entry that is more like an id from making thousands of runs.
const mostDivided = 50

// Divide makes the runs. Their items stay in their dataset too.
func (t Runner) Divide(ctx context.Context, d Division) (runs []domain.Run, err error) {
	err = t.Store.Write(ctx, func(tx *store.Tx) error {
		dataset, err := tx.DatasetNamed(d.Dataset)
		if err != nil {
			return err
		}
		names := []string{dataset.Name}
		if d.By != "" {
			if names, err = divide(tx, dataset, d.By); err != nil {
				return err
			}
		}
		for _, name := range names {
			run, err := adopt(tx, Wanted{Name: name, Source: domain.FromItems, Evaluators: d.Evaluators})
			if runs = append(runs, run); err != nil {
				return err
			}
		}
		return nil
	})
	return runs, err
}

func divide(tx *store.Tx, dataset domain.Dataset, entry string) (names []string, _ error) {
	groups, err := tx.Groups(filter.And(filter.InDataset(dataset.ID), filter.Operand{Field: filter.Output}.Exists()), mostDivided)
	for _, g := range groups {
		if domain.NameKey(g.Entry) == domain.NameKey(entry) {
			name, unfit := domain.CleanName("", g.Value)
			if run, absent := tx.RunNamed(name); absent == nil {
				if held, err := tx.Count(filter.And(filter.InDataset(run.DatasetID), filter.Items(g.ItemIDs))); err != nil || held == len(g.ItemIDs) {
					return nil, cmp.Or(err, domain.Errorf(domain.Conflict, "Those outputs are the test run %q already.", run.Name))
				}
			}
			if unfit != nil || checkFree(tx.Reader, name, 0) != nil {
				name = g.Name()
			}
			names, err = append(names, name), cmp.Or(err, checkFree(tx.Reader, name, 0), tx.AddToDataset(name, g.ItemIDs))
		}
	}
	if err == nil && names == nil {
		err = domain.Errorf(domain.Invalid, "The outputs in %q do not have from 2 to %d values of %q in their metadata. Choose another entry.", dataset.Name, mostDivided, entry)
	}
	return names, err
}

// Edit changes the parts of a run that it gives.
type Edit struct {
	ID         int64    `json:"id"`
	Name       *string  `json:"name,omitempty"`
	Archived   *bool    `json:"archived,omitempty"`
	Evaluators *[]int64 `json:"evaluators,omitempty"`
}

// Edit applies an edit. Archiving keeps the run's items and labels.
func (t Runner) Edit(ctx context.Context, edit Edit) (run domain.Run, err error) {
	err = t.Store.Write(ctx, func(tx *store.Tx) error {
		if run, err = tx.Run(edit.ID); err != nil {
			return err
		}
		if run.Name, err = domain.CleanName("the test run", *cmp.Or(edit.Name, &run.Name)); err != nil {
			return err
		}
		run.Archived, run.Evaluators = *cmp.Or(edit.Archived, &run.Archived), *cmp.Or(edit.Evaluators, &run.Evaluators)
		if err := checkFree(tx.Reader, run.Name, run.DatasetID); err != nil {
			return err
		}
		return tx.SaveRun(run)
	})
	return run, err
}
