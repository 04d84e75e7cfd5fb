package testruns

import (
	"context"
	"slices"
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// CreateForSteps makes a run for a program that can name no target. It has the one that all of the dataset's items share, if any.
func (t Runner) CreateForSteps(ctx context.Context, name, dataset string) (domain.Run, error) {
	target, err := sharedTarget(t.Store.Read(ctx), dataset)
	if err != nil {
		return domain.Run{}, err
	}
	return t.Create(ctx, Wanted{Name: name, Source: domain.FromProgram, Dataset: dataset, Target: target})
}

func sharedTarget(r store.Reader, name string) (domain.Target, error) {
	dataset, err := r.DatasetNamed(name)
	if err != nil {
		return "", err
	}
	items, err := r.Identities(filter.InDataset(dataset.ID))
	if err != nil || len(items) == 0 || slices.ContainsFunc(items, func(item store.Identity) bool { return item.Target != items[0].Target }) {
		return "", err
	}
	return items[0].Target, nil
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
