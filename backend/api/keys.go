package api

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"assize/backend/workspace"
)

// NewKey is shown this once.
type NewKey struct {
	Key string `json:"key"`
}

// Access is how programs can reach the open benchmark.
type Access struct {
	Keys []string `json:"keys"`
	// URL is where the window listens, if it does, and Problem why it cannot.
	URL     string `json:"url"`
	Problem string `json:"problem"`
}

// programListener is the window's listener for the public API.
type programListener struct {
	mu                    sync.Mutex
	server                *http.Server
	address, url, problem string
}

// listen moves the listener to an address, or with none closes it.
func (l *programListener) listen(address string, handler http.Handler) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.server != nil && address == l.address {
		return
	} else if l.server != nil {
		// Nothing is left to do about a listener that fails to close.
		_ = l.server.Close()
	}
	if l.server, l.address, l.url, l.problem = nil, address, "", ""; address == "" {
		return
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		l.problem = fmt.Sprintf("Assize cannot listen at %s (%v). Choose another address or port.", address, errors.Unwrap(err))
		return
	}
	server := &http.Server{Handler: handler, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = server.Serve(listener) }()
	l.server, l.url = server, "http://"+listener.Addr().String()
}

// ListenForPrograms offers the public API at an address, or with none stops. Settings shows any failure too.
func (h *Handler) ListenForPrograms(address string) (url string, _ error) {
	h.programs.listen(address, h.Public())
	h.programs.mu.Lock()
	defer h.programs.mu.Unlock()
	if h.programs.problem != "" {
		return "", errors.New(h.programs.problem)
	}
	return h.programs.url, nil
}

func (h *Handler) keyRoutes() {
	keysRoute(h, "keys/list", func(keys workspace.Guests, _ None) (Access, error) {
		names, err := keys.Invited()
		h.programs.mu.Lock()
		defer h.programs.mu.Unlock()
		return Access{names, h.programs.url, h.programs.problem}, err
	})
	keysRoute(h, "keys/add", func(keys workspace.Guests, in ByName) (NewKey, error) {
		key, err := keys.Invite(in.Name)
		return NewKey{key}, err
	})
	keysRoute(h, "keys/revoke", func(keys workspace.Guests, in ByName) (None, error) { return None{}, keys.Revoke(in.Name) })
}

func keysRoute[In, Out any](h *Handler, name string, call func(workspace.Guests, In) (Out, error)) {
	benchmarkRoute(h, name, func(ctx context.Context, b *workspace.Benchmark, in In) (out Out, err error) {
		keys, err := b.Keys(ctx, h.Workspace.Home)
		if err != nil {
			return out, err
		}
		return call(keys, in)
	})
}
