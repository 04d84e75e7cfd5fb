package api

import (
	"context"
	"errors"

	"assize/backend/demo"
	"assize/backend/domain"
	"assize/backend/importing"
	"assize/backend/settings"
	"assize/backend/store"
	"assize/backend/workspace"
)

// State is what the frontend polls for.
type State struct {
	Version     string               `json:"version"`
	Window      bool                 `json:"window"`
	Preferences settings.Preferences `json:"preferences"`
	// Hosts start with Ollama, whose name is empty.
	Hosts     []workspace.Host    `json:"hosts"`
	Benchmark *OpenBenchmark      `json:"benchmark,omitempty"`
	Unopened  *workspace.Unopened `json:"unopened,omitempty"`
	Download  *workspace.Download `json:"download,omitempty"`
}

// OpenBenchmark is the state of the benchmark in use.
type OpenBenchmark struct {
	Key  string `json:"key"`
	Name string `json:"name"`
	Path string `json:"path"`
	// Revision changes when the benchmark does, whoever changed it.
	Revision int64        `json:"revision"`
	Jobs     []domain.Job `json:"jobs"`
	// SharedAt is empty unless sharing is on.
	SharedAt string `json:"shared_at"`
	// BackupProblem is empty unless the last daily backup failed.
	BackupProblem string `json:"backup_problem"`
}

// ByName is a request that names something.
type ByName struct {
	Name string `json:"name"`
}

// ByKey is a request about an entry of the library.
type ByKey struct {
	Key string `json:"key"`
}

func (h *Handler) workspaceRoutes() {
	ws := h.Workspace
	route(h, "state", h.state)
	route(h, "preferences/set", func(_ context.Context, in settings.Preferences) (None, error) {
		err := workspace.SetPreferences(ws.Home, in)
		if err == nil && h.Window != nil {
			_, _ = h.ListenForPrograms(in.APIAddress)
		}
		return None{}, err
	})
	route(h, "benchmarks/list", func(context.Context, None) ([]workspace.Entry, error) { return workspace.Library(ws.Home) })
	route(h, "benchmarks/open", func(ctx context.Context, in ByKey) (None, error) { return None{}, ws.OpenEntry(ctx, in.Key) })
	route(h, "benchmarks/close", func(context.Context, None) (None, error) { return None{}, ws.Close() })
	route(h, "benchmarks/dismiss", func(context.Context, None) (None, error) {
		ws.SetUnopened(nil)
		return None{}, nil
	})
	route(h, "benchmarks/new", func(ctx context.Context, in ByName) (None, error) { return None{}, h.create(ctx, in.Name, nil) })
	route(h, "benchmarks/demo", func(ctx context.Context, _ None) (None, error) {
		return None{}, h.create(ctx, demo.Name, func(st *store.Store) error {
			_, err := importing.Demo(ctx, st)
			return err
		})
	})
}

func (h *Handler) create(ctx context.Context, name string, fill func(*store.Store) error) error {
	path, err := workspace.FreePath(h.Workspace.Home, name)
	if err != nil {
		return err
	}
	return h.Workspace.New(ctx, path, fill)
}

func (h *Handler) state(ctx context.Context, _ None) (State, error) {
	s, err := h.Workspace.Home.Load()
	if err != nil {
		return State{}, err
	}
	state := State{Version: h.Version, Window: h.Window != nil, Preferences: s.Preferences, Hosts: workspace.HostsIn(s), Download: h.downloader.Latest(), Unopened: h.Workspace.Unopened()}
	err = h.Workspace.Use(ctx, "", func(ctx context.Context, b *workspace.Benchmark) (err error) {
		state.Benchmark = &OpenBenchmark{Key: b.Key(), Name: b.Name(), Path: b.Path(), SharedAt: h.sharer.urlFor(b.Key()), BackupProblem: b.BackupProblem()}
		if state.Benchmark.Revision, err = b.Revision(ctx); err != nil {
			return err
		}
		state.Benchmark.Jobs, err = b.Jobs.List(ctx)
		return err
	})
	if errors.Is(err, workspace.ErrNoneOpen) {
		h.sharer.stop()
		err = nil
	}
	return state, err
}
