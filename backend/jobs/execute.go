package jobs

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"assize/backend/domain"
	"assize/backend/store"
)

// heartbeat is how often a job stores its progress and looks whether it was cancelled.
const heartbeat = 300 * time.Millisecond

// execute waits for the job's turn, does its work and stores how it ended.
func (r *Runner) execute(ctx context.Context, job domain.Job, watch func(domain.Progress)) (domain.Job, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var latest atomic.Pointer[domain.Progress]
	done := make(chan error, 1)
	go func() { done <- r.takeTurn(ctx, job, latest.Store) }()

	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			if progress := latest.Swap(nil); progress != nil {
				job.State, job.Progress = domain.Running, *progress
				watch(job.Progress)
				// Progress that cannot be stored now is stored with the next beat.
				_ = r.store.WriteQuickly(ctx, func(tx *store.Tx) error { return tx.SaveJob(job) })
			}
			if stored, err := r.store.Read(ctx).Job(job.ID); err == nil && !stored.State.Open() {
				cancel(errCancelled)
			}
		case err := <-done:
			if progress := latest.Load(); progress != nil {
				job.Progress = *progress
				watch(job.Progress)
			}
			return r.finish(ctx, job, err)
		}
	}
}

func (r *Runner) takeTurn(ctx context.Context, job domain.Job, report func(*domain.Progress)) (err error) {
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// A fault in one job must not take the window, and unsaved edits, with it.
	defer domain.Recover(&err)
	report(&domain.Progress{})
	return r.work[job.Kind](ctx, job.Params, func(p domain.Progress) { report(&p) })
}

func (r *Runner) finish(ctx context.Context, job domain.Job, err error) (domain.Job, error) {
	job.Progress.SecondsLeft = nil
	switch {
	case err == nil:
		job.State = domain.Done
	case errors.Is(context.Cause(ctx), errClosing):
		r.unfinished.Store(true)
	case ctx.Err() != nil:
		job.State, err = domain.Cancelled, domain.Errorf(domain.Conflict, "%q was cancelled. What it had done is kept.", job.Title)
	default:
		job.State, job.Message = domain.Failed, err.Error()
	}
	return job, errors.Join(err, r.store.Write(context.WithoutCancel(ctx), func(tx *store.Tx) error { return tx.SaveJob(job) }))
}
