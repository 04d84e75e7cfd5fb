package aligning

import (
	"context"

	"assize/backend/domain"
	"assize/backend/judge"
)

// SplitJob describes the drafting of finer criteria for a judge's criterion. It adds none.
func (a Aligner) SplitJob(ctx context.Context, params Review) (domain.Job, error) {
	_, criterion, err := judgeOf(a.Store.Read(ctx), params.VersionID)
	return job(splitKind, params.VersionID, params, "Splitting %s", criterion.Name), err
}

// Parts are the finer criteria that were last drafted with a version.
func (a Aligner) Parts(ctx context.Context, versionID int64) ([]judge.Part, error) {
	parts := []judge.Part{}
	err := a.Store.Read(ctx).Finding(splitKind, versionID, &parts)
	return parts, err
}

func (a Aligner) split(ctx context.Context, params Review, progress progress) error {
	progress.on("Drafting finer criteria")
	v, err := a.review(ctx, params)
	if err != nil {
		return err
	}
	parts, err := v.writer.Split(ctx, v.spec, v.lessons)
	if err != nil {
		return err
	}
	return a.keep(ctx, splitKind, params.VersionID, parts)
}
