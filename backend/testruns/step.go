package testruns

import (
	"context"
	"slices"
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// CreateForSteps makes a run for a program that names no target: it has the one that all of the dataset's items share, if any.
func (t Runner) CreateForSteps(ctx context.Context, name, dataset string) (run domain.Run, _ error) {
	r, wanted := t.Store.Read(ctx), Wanted{Name: name, Source: domain.FromProgram, Dataset: dataset}
	from, err := r.DatasetNamed(dataset)
	if err != nil {
		return run, err
	}
	items, err := r.Identities(filter.InDataset(from.ID))
	if err != nil {
		return run, err
	}
	if len(items) > 0 && !slices.ContainsFunc(items, func(item store.Identity) bool { return item.Target != items[0].Target }) {
		wanted.Target = items[0].Target
	}
	return t.Create(ctx, wanted)
}

// TakeStep stores a recorded step as a case's output. It does not take a tool's, or one that an agent under test took on its way.
func (t Runner) TakeStep(ctx context.Context, runID, caseID int64, step domain.Step) (taken bool, _ error) {
	run, err := t.ProgramRun(ctx, runID)
	if err != nil || step.Kind == domain.Tool || run.Target.IsAgent() && step.Parent != "" {
		return false, err
	}
	if step, err = step.Clean(time.Now()); err != nil {
		return false, err
	}
	item := step.Item()
	metadata := item.Metadata.With(domain.Fields{{Name: store.RecordEntry, Value: domain.TextValue(step.ID)}})
	_, err = t.Take(ctx, run, []Answer{{CaseID: caseID, Output: item.Output, ToolCalls: item.ToolCalls, Metadata: metadata, Scores: step.Scores}})
	return true, err
}
