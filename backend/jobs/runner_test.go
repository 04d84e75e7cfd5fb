package jobs_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/jobs"
	"assize/backend/store"
)

// process is one program's view of a benchmark. Its work waits until it is released.
type process struct {
	*jobs.Runner
	started chan domain.Value
	release chan error
}

func start(t *testing.T, path, locks string) *process {
	st := at.Must(store.Open(t.Context(), path, t.TempDir()))
	p := &process{started: make(chan domain.Value, 4), release: make(chan error, 4)}
	p.Runner = jobs.NewRunner(st, locks, map[string]jobs.Work{
		"panic": func(context.Context, domain.Value, func(domain.Progress)) error { panic("out of range") },
		"wait": func(ctx context.Context, params domain.Value, report func(domain.Progress)) error {
			report(domain.Progress{Total: 2, Scored: 1})
			p.started <- params
			select {
			case err := <-p.release:
				return err
			case <-ctx.Done():
				return ctx.Err()
			}
		}})
	t.Cleanup(func() { require.NoError(t, errors.Join(p.Close(), st.Close())) })
	return p
}

func (p *process) states(t *testing.T) (states []domain.JobState) {
	for _, job := range at.Must(p.List(t.Context())) {
		states = append(states, job.State)
	}
	return states
}

var waiting = domain.Job{Kind: "wait", Title: "Waiting", Subject: "version:1", Params: "7"}

func unwatched(domain.Progress) {}

func TestAJobIsStoredWithHowItEnded(t *testing.T) {
	p := start(t, at.Empty(t).Path(), t.TempDir())
	p.release <- nil
	p.release <- assert.AnError
	for _, job := range []domain.Job{waiting, waiting, {Kind: "panic"}} {
		_, _ = p.Run(t.Context(), job, unwatched)
	}
	require.Equal(t, []domain.JobState{domain.Done, domain.Failed, domain.Failed}, p.states(t))
	all := at.Must(p.List(t.Context()))
	assert.Equal(t, domain.Progress{Total: 2, Scored: 1}, all[0].Progress)
	assert.Equal(t, assert.AnError.Error(), all[1].Message)
	assert.Contains(t, all[2].Message, "out of range")
}

func TestAnotherProcessCanCancelAJob(t *testing.T) {
	path, locks := at.Empty(t).Path(), t.TempDir()
	owner, other := start(t, path, locks), start(t, path, locks)
	go func() {
		<-owner.started
		assert.NoError(t, other.Cancel(t.Context(), 1))
	}()
	job, err := owner.Run(t.Context(), waiting, unwatched)
	assert.ErrorContains(t, err, "was cancelled")
	assert.Equal(t, 1, job.Progress.Scored)
	assert.Equal(t, []domain.JobState{domain.Cancelled}, other.states(t))
}

func TestWaitingEndsWithTheJobOfAnotherProcess(t *testing.T) {
	path, locks := at.Empty(t).Path(), t.TempDir()
	owner, other := start(t, path, locks), start(t, path, locks)
	at.Must(owner.Start(t.Context(), waiting))
	go func() {
		<-owner.started
		assert.NoError(t, owner.Cancel(t.Context(), 1))
	}()
	require.NoError(t, other.Wait(t.Context(), waiting.Subject))
	assert.Equal(t, []domain.JobState{domain.Cancelled}, other.states(t))
}

func TestASubjectHasOneLiveJob(t *testing.T) {
	path, locks := at.Empty(t).Path(), t.TempDir()
	owner, other := start(t, path, locks), start(t, path, locks)
	at.Must(owner.Start(t.Context(), waiting))
	for _, p := range []*process{owner, other} {
		_, err := p.Start(t.Context(), waiting)
		assert.ErrorContains(t, err, "under way already")
	}
	require.NoError(t, other.ResumeOwn(t.Context()))
	assert.Len(t, other.states(t), 1)

	_, err := other.Start(t.Context(), domain.Job{Kind: "wait", Subject: "version:2"})
	assert.NoError(t, err)
}

func interrupted(t *testing.T) (path, locks string) {
	path, locks = at.Empty(t).Path(), t.TempDir()
	p := start(t, path, locks)
	at.Must(p.Start(t.Context(), waiting))
	<-p.started
	require.NoError(t, p.Close())
	return path, locks
}

func TestAJobResumesOnceAfterItsProcessHasClosed(t *testing.T) {
	path, locks := interrupted(t)
	p := start(t, path, locks)
	assert.Equal(t, []domain.JobState{domain.Interrupted}, p.states(t))
	require.NoError(t, errors.Join(p.ResumeOwn(t.Context()), p.ResumeOwn(t.Context())))
	assert.Equal(t, waiting.Params, <-p.started)
	assert.Len(t, p.states(t), 2)
}

func TestAColleaguesCopyResumesNothingUntilAsked(t *testing.T) {
	path, _ := interrupted(t)
	colleague := start(t, path, t.TempDir())
	require.NoError(t, colleague.ResumeOwn(t.Context()))
	assert.Equal(t, []domain.JobState{domain.Interrupted}, colleague.states(t))

	at.Must(colleague.Resume(t.Context(), 1))
	assert.Equal(t, waiting.Params, <-colleague.started)
}
