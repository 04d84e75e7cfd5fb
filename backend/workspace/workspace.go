package workspace

import (
	"context"
	"errors"
	"path/filepath"
	"sync"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/reporting"
	"assize/backend/settings"
	"assize/backend/store"
)

// Workspace is what a window or a server has open: one benchmark at most.
type Workspace struct {
	Home settings.Home
	// Changed, if set, is called after a benchmark is opened or closed.
	Changed func()

	switching sync.Mutex
	mu        sync.Mutex
	current   *lease
	unopened  *Unopened
}

// lease lets a benchmark close only after the requests that use it have ended.
type lease struct {
	*Benchmark
	users  sync.WaitGroup
	open   context.Context
	revoke context.CancelFunc
}

// Use calls work with the open benchmark, and a context that ends when that is closed.
// key, unless empty, is the benchmark that the caller believes to be open.
func (w *Workspace) Use(ctx context.Context, key string, work func(context.Context, *Benchmark) error) error {
	w.mu.Lock()
	l := w.current
	if l != nil {
		l.users.Add(1)
		defer l.users.Done()
	}
	w.mu.Unlock()
	switch {
	case l == nil:
		return ErrNoneOpen
	case key != "" && key != l.Key():
		return domain.Errorf(domain.Conflict, "Another benchmark, %q, has been opened meanwhile, so nothing was changed.", l.Name())
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(l.open, cancel)()
	return work(ctx, l.Benchmark)
}

// ErrNoneOpen is Use's error when there is no benchmark to use.
var ErrNoneOpen = domain.Errorf(domain.Conflict, "No benchmark is open. Open one, or start a new one.")

// Open opens a benchmark in place of the present one, and resumes its interrupted jobs.
func (w *Workspace) Open(ctx context.Context, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if w.Use(ctx, keyOf(path), func(context.Context, *Benchmark) error { return nil }) == nil {
		return nil
	}
	st, err := store.Open(ctx, path, w.Home.Backups)
	if err != nil {
		return err
	}
	return w.Adopt(ctx, st)
}

// Adopt makes an open store the workspace's benchmark.
func (w *Workspace) Adopt(ctx context.Context, st *store.Store) error {
	b := Equip(w.Home, st)
	// A benchmark works without being remembered, as on a server whose user has no home.
	_ = remember(w.Home, b.Path())
	b.Monitor.Start()
	err := errors.Join(w.replace(b), b.Jobs.ResumeOwn(ctx))
	go w.prepare(context.WithoutCancel(ctx), b.Key())
	go func() { _ = w.Use(context.WithoutCancel(ctx), b.Key(), backUpDaily) }()
	return err
}

// prepare works out the first screen's figures while the page is still loading. The store remembers
// them, and the page meets any fault when it asks for itself.
func (w *Workspace) prepare(ctx context.Context, key string) {
	_ = w.Use(ctx, key, func(ctx context.Context, b *Benchmark) error {
		_, err := reporting.Overview(ctx, b.Store, filter.Scope{})
		return err
	})
}

// Close closes the open benchmark, if there is one.
func (w *Workspace) Close() error { return w.replace(nil) }

func (w *Workspace) replace(b *Benchmark) (err error) {
	w.switching.Lock()
	defer w.switching.Unlock()
	var next *lease
	if b != nil {
		next = &lease{Benchmark: b}
		next.open, next.revoke = context.WithCancel(context.Background())
	}
	w.mu.Lock()
	last := w.current
	w.current, w.unopened = next, nil
	w.mu.Unlock()
	if last != nil {
		last.revoke()
		last.users.Wait()
		err = last.Close()
	}
	if w.Changed != nil {
		w.Changed()
	}
	return err
}
