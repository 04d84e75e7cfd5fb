package testruns

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/jobs"
	"assize/backend/scoring"
	"assize/backend/store"
)

const jobKind = "testrun"

// Work has the work for each kind of job that the Runner describes.
func (t Runner) Work() map[string]jobs.Work {
	return map[string]jobs.Work{jobKind: jobs.Decoded(t.finish)}
}

// Params say which runs to bring up to date.
type Params struct {
	// RunIDs all get every evaluator that any of them has, so that they can be compared.
	RunIDs []int64 `json:"run_ids" minItems:"1"`
	// ScoreOnly asks no prompt for the outputs that are missing.
	ScoreOnly bool `json:"score_only,omitempty"`
}

// Job describes the work, after checking that it can start.
func (t Runner) Job(ctx context.Context, params Params) (domain.Job, error) {
	last := params.RunIDs[len(params.RunIDs)-1]
	run, err := t.Store.Read(ctx).Run(last)
	title := "Testing " + run.Name
	if len(params.RunIDs) > 1 {
		title = "Scoring " + domain.Count(len(params.RunIDs), "run")
	}
	return domain.Job{Kind: jobKind, Subject: Subject(last), Params: domain.Value(domain.JSON(params)), Title: title}, err
}

// finish gets the outputs that are missing, and then the scores. An evaluator that cannot run does not stop the others.
func (t Runner) finish(ctx context.Context, params Params, report func(domain.Progress)) (failure error) {
	r := t.Store.Read(ctx)
	on := func(step string) func(domain.Progress) {
		return func(p domain.Progress) { p.Step = step; report(p) }
	}
	for _, id := range params.RunIDs {
		run, err := r.Run(id)
		if err == nil && params.generates(run) {
			err = t.generate(ctx, run, on("Getting outputs"))
		}
		if err != nil {
			return err
		}
	}
	steps, err := scoringOf(r, params)
	for _, step := range steps {
		if ctx.Err() == nil {
			failure = cmp.Or(failure, t.Run(ctx, step.Params, on(step.name)))
		}
	}
	return cmp.Or(ctx.Err(), failure, err)
}

func (p Params) generates(run domain.Run) bool {
	return run.Source == domain.FromPrompt && run.Missing > 0 && !p.ScoreOnly
}

type scoringStep struct {
	scoring.Params
	name string
}

// scoringOf gives the runs' outputs to their evaluators, and then to the slices' functions and questions.
func scoringOf(r store.Reader, params Params) (steps []scoringStep, _ error) {
	var outputs filter.Filter
	var chosen []int64
	for _, id := range params.RunIDs {
		run, err := r.Run(id)
		if outputs.Any, chosen = append(outputs.Any, filter.InDataset(run.DatasetID)), append(chosen, run.Evaluators...); err != nil {
			return nil, err
		}
	}
	evaluators, err := r.ActiveEvaluators()
	evaluators = slices.DeleteFunc(evaluators, func(e domain.Evaluator) bool { return !slices.Contains(chosen, e.ID) })
	for _, run := range scoring.Together(evaluators, outputs) {
		var names []string
		for _, e := range evaluators {
			if slices.Contains(run.Versions(), e.InUse.ID) && !slices.Contains(names, e.Name) {
				names = append(names, e.Name)
			}
		}
		steps = append(steps, scoringStep{run, "Scoring with " + strings.Join(names, ", ")})
	}
	saved, unread := r.ActiveSlices()
	for _, slice := range saved {
		if slice.VersionID != 0 {
			steps = append(steps, scoringStep{scoring.Sorting(slice, outputs), "Sorting into " + slice.Name})
		}
	}
	return steps, cmp.Or(err, unread)
}

func (t Runner) generate(ctx context.Context, run domain.Run, report func(domain.Progress)) error {
	r := t.Store.Read(ctx)
	maker, err := r.Maker(run.Target)
	if err != nil {
		return err
	}
	unanswered, err := r.Unanswered(run.ID)
	if err != nil {
		return err
	}
	ids := make([]int64, len(unanswered))
	for i, u := range unanswered {
		ids[i] = u.ItemID
	}
	generator, err := t.Generator(ctx, maker.Versions[run.PromptVersion-1].Template, run.ID)
	if err != nil {
		return err
	}
	read := func(id int64) (domain.Item, error) {
		question, _, err := r.RunCase(run.ID, id)
		return question.Item, err
	}
	return generator.Each(ctx, ids, read, func(question domain.Item, out scoring.Generated) error {
		answer := Answer{CaseID: question.ID, Output: &out.Output, Metadata: out.Metadata}
		if out.Failure != nil {
			answer = Answer{CaseID: question.ID, Error: out.Failure.Error()}
		}
		return t.Store.WriteQuickly(context.WithoutCancel(ctx), func(tx *store.Tx) error {
			_, err := answer.record(tx, run)
			return err
		})
	}, report)
}

// Subject is that of a run's job.
func Subject(runID int64) string { return fmt.Sprint(jobKind, ":", runID) }

// Hosts names the servers that the work would send items to.
func (t Runner) Hosts(ctx context.Context, params Params) (hosts []string, _ error) {
	r := t.Store.Read(ctx)
	steps, err := scoringOf(r, params)
	for _, step := range steps {
		more, unread := t.Scorer.Hosts(ctx, step.Params)
		hosts, err = append(hosts, more...), cmp.Or(err, unread)
	}
	for _, id := range params.RunIDs {
		run, missing := r.Run(id)
		maker, unread := r.Maker(run.Target)
		if err = cmp.Or(err, missing, unread); err == nil && params.generates(run) {
			hosts = append(hosts, maker.Versions[run.PromptVersion-1].Template.Host)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(hosts))), err
}

// Problems says in a sentence each what a run lacks: outputs, and each evaluator's scores.
func (t Runner) Problems(ctx context.Context, run domain.Run) (problems []string, _ error) {
	r := t.Store.Read(ctx)
	unanswered, err := r.Unanswered(run.ID)
	if err != nil {
		return nil, err
	}
	if len(unanswered) > 0 {
		problems = append(problems, strings.TrimSpace(fmt.Sprintf("There is no output for %s. %s", domain.Count(len(unanswered), "case"), unanswered[0].Error)))
	}
	evaluators, err := r.ActiveEvaluators()
	for _, e := range slices.DeleteFunc(evaluators, func(e domain.Evaluator) bool { return !slices.Contains(run.Evaluators, e.ID) }) {
		failed, err := r.Select(filter.And(filter.InDataset(run.DatasetID), filter.Operand{Field: filter.Error, Version: e.InUse.ID}.Exists()))
		if err == nil && len(failed) > 0 {
			var score domain.Score
			score, _, err = r.Score(e.InUse.ID, failed[0])
			problems = append(problems, fmt.Sprintf("%q failed on %s. %s", e.Name, domain.Count(len(failed), "output"), score.Error))
		}
		if err != nil {
			return nil, err
		}
	}
	return problems, err
}
