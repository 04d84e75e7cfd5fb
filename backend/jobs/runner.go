// Package jobs runs long work: stored, with progress, cancellable from any
// process, and resumed after a crash.
package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"assize/backend/domain"
	"assize/backend/store"
)

// Work does one kind of job. It must be safe to start again from the beginning,
// skipping what is done. It reports progress from one goroutine at a time.
type Work func(ctx context.Context, params domain.Value, report func(domain.Progress)) error

// Decoded is Work for a function that takes its own type of parameters.
func Decoded[P any, R ~func(domain.Progress)](work func(context.Context, P, R) error) Work {
	return func(ctx context.Context, raw domain.Value, report func(domain.Progress)) error {
		var params P
		if err := json.Unmarshal([]byte(raw), &params); err != nil {
			return err
		}
		return work(ctx, params, report)
	}
}

// Runner runs one benchmark's jobs for this process, one at a time: they all wait for the same model.
type Runner struct {
	store *store.Store
	work  map[string]Work
	owner *owner

	closing    context.Context
	close      context.CancelCauseFunc
	running    sync.WaitGroup
	unfinished atomic.Bool
	turn       chan struct{}
}

var (
	errClosing   = errors.New("the benchmark is closing")
	errCancelled = errors.New("the job was cancelled")
)

// NewRunner makes a runner for the kinds of work. lockFolder is this user's, on this computer.
func NewRunner(st *store.Store, lockFolder string, work map[string]Work) *Runner {
	r := &Runner{store: st, work: work, owner: newOwner(lockFolder), turn: make(chan struct{}, 1)}
	r.closing, r.close = context.WithCancelCause(context.Background())
	return r
}

// Close stops the work in hand, and leaves it for ResumeOwn to take up.
func (r *Runner) Close() error {
	r.close(errClosing)
	r.running.Wait()
	return r.owner.release(r.unfinished.Load())
}

// Start queues a job and returns at once.
func (r *Runner) Start(ctx context.Context, job domain.Job) (domain.Job, error) {
	job, err := r.enqueue(ctx, job)
	if err == nil {
		r.running.Go(func() { _, _ = r.execute(r.closing, job, func(domain.Progress) {}) })
	}
	return job, err
}

// Run does a job and waits for it. It is cancelled with ctx. The job is returned even when it fails.
func (r *Runner) Run(ctx context.Context, job domain.Job, watch func(domain.Progress)) (domain.Job, error) {
	job, err := r.enqueue(ctx, job)
	if err != nil {
		return job, err
	}
	return r.execute(ctx, job, watch)
}

// enqueue stores a job, in place of an interrupted one on the same subject.
func (r *Runner) enqueue(ctx context.Context, job domain.Job) (domain.Job, error) {
	if r.work[job.Kind] == nil {
		return job, domain.Errorf(domain.Invalid, "This Assize cannot run a job of the kind %q. Update Assize.", job.Kind)
	}
	if err := r.owner.claim(); err != nil {
		return job, err
	}
	job.Owner = r.owner.name
	err := r.store.Write(ctx, func(tx *store.Tx) error {
		others, err := r.list(tx.Reader)
		if err != nil {
			return err
		}
		for _, other := range others {
			if other.Subject != job.Subject || !other.State.Open() {
				continue
			}
			if other.State != domain.Interrupted {
				return domain.Errorf(domain.Conflict, "%q is under way already. Wait for it, or cancel it.", other.Title)
			}
			other.State = domain.Cancelled
			if err := tx.SaveJob(other); err != nil {
				return err
			}
		}
		job, err = tx.AddJob(job)
		return err
	})
	return job, err
}

// List gives the jobs that have not ended and the latest of the others, oldest first.
func (r *Runner) List(ctx context.Context) ([]domain.Job, error) { return r.list(r.store.Read(ctx)) }

func (r *Runner) list(reader store.Reader) ([]domain.Job, error) {
	all, err := reader.Jobs()
	for i, job := range all {
		if job.State.Open() && r.owner.stateOf(job.Owner) != alive {
			all[i].State, all[i].Progress.SecondsLeft = domain.Interrupted, nil
		}
	}
	return all, err
}

// Busy reports whether any process is at work on a subject, or with none on any.
func (r *Runner) Busy(ctx context.Context, subject string) (bool, error) {
	all, err := r.List(ctx)
	return slices.ContainsFunc(all, func(job domain.Job) bool {
		return (subject == "" || job.Subject == subject) && (job.State == domain.Queued || job.State == domain.Running)
	}), err
}

// Wait returns once a subject is not Busy.
func (r *Runner) Wait(ctx context.Context, subject string) error {
	for {
		if busy, err := r.Busy(ctx, subject); err != nil || !busy {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// Cancel ends a job, whichever process has it. What it has done is kept.
func (r *Runner) Cancel(ctx context.Context, id int64) error {
	return r.store.Write(ctx, func(tx *store.Tx) error {
		job, err := tx.Job(id)
		if err != nil {
			return err
		}
		job.State = domain.Cancelled
		return tx.SaveJob(job)
	})
}

// Resume starts a stopped job again.
func (r *Runner) Resume(ctx context.Context, id int64) (domain.Job, error) {
	job, err := r.store.Read(ctx).Job(id)
	if err != nil {
		return job, err
	}
	return r.Start(ctx, job)
}

// ResumeOwn takes up the jobs that were interrupted on this computer.
func (r *Runner) ResumeOwn(ctx context.Context) error {
	all, err := r.List(ctx)
	for _, job := range all {
		if job.State == domain.Interrupted && r.owner.stateOf(job.Owner) == gone {
			// A conflict means that another process has just resumed it.
			if _, err := r.Start(ctx, job); err != nil && domain.KindOf(err) != domain.Conflict {
				return err
			}
		}
	}
	return err
}
