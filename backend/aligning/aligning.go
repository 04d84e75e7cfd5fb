// Package aligning makes evaluators agree better with the labels. All that it tries,
// it tries on the train and valid splits. docs/aligning.md has the method.
package aligning

import (
	"context"
	"fmt"

	"assize/backend/domain"
	"assize/backend/jobs"
	"assize/backend/scoring"
	"assize/backend/store"
)

// The kinds of job. Those whose result is more than a version store a finding of the same kind.
const (
	alignKind    = "align"
	baselineKind = "baseline"
	refitKind    = "refit"
	patternsKind = "patterns"
	modelsKind   = "models"
	splitKind    = "split"
)

// Aligner aligns one benchmark's evaluators.
type Aligner struct{ scoring.Scorer }

// Work has the work for each kind of job that the Aligner describes.
func (a Aligner) Work() map[string]jobs.Work {
	return map[string]jobs.Work{
		alignKind: jobs.Decoded(a.align), refitKind: jobs.Decoded(a.refit), patternsKind: jobs.Decoded(a.findPatterns),
		baselineKind: jobs.Decoded(a.baseline), modelsKind: jobs.Decoded(a.compareModels), splitKind: jobs.Decoded(a.split),
	}
}

// progress reports a job's steps.
type progress func(domain.Progress)

// on announces a step, and gives what reports its counts.
func (p progress) on(step string) func(domain.Progress) {
	p(domain.Progress{Step: step})
	return func(counts domain.Progress) {
		counts.Step = step
		p(counts)
	}
}

func job(kind string, subject int64, params any, title string, args ...any) domain.Job {
	return domain.Job{Kind: kind, Subject: fmt.Sprint(kind, ":", subject), Params: domain.Value(domain.JSON(params)), Title: fmt.Sprintf(title, args...)}
}

func (a Aligner) keep(ctx context.Context, kind string, subject int64, finding any) error {
	return a.Store.WriteQuickly(ctx, func(tx *store.Tx) error { return tx.PutFinding(kind, subject, finding) })
}

// judgeOf reads a version that must be a judge's.
func judgeOf(r store.Reader, versionID int64) (domain.Version, domain.Criterion, error) {
	version, evaluator, criterion, err := r.VersionInContext(versionID)
	if err == nil && version.Judge == nil {
		err = domain.Errorf(domain.Invalid, "%q is not a judge, so it has no prompt to work on. Add a judge first.", evaluator.Name)
	}
	return version, criterion, err
}
