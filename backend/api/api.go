// Package api is the door that the window and the browser share. Each route is a
// POST of JSON that calls one use case. The frontend's types are generated from it.
package api

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"assize/backend/workspace"
)

const (
	maxRequest = 16 << 20
	// benchmarkHeader names the benchmark that the page shows, so that a stale tab cannot write to another.
	benchmarkHeader = "Assize-Benchmark"
	// Styles are set by scripts; nothing else may come from anywhere but the app.
	contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

// Options say what the handler serves.
type Options struct {
	Workspace *workspace.Workspace
	// Assets is the built frontend.
	Assets  fs.FS
	Version string
	// Window is nil under serve, which then has no route that takes a path.
	Window Window
}

// Handler serves the app.
type Handler struct {
	Options
	mux        *http.ServeMux
	api        huma.API
	files      files
	downloader workspace.Downloader
	sharer     sharer
	programs   programListener
	// importing has the importing.Progress of each offered file that is being read.
	importing sync.Map
	// sharedPath is the benchmark's, in a handler for guests.
	sharedPath string
}

// New makes the handler. Close it to remove uploaded files.
func New(options Options) *Handler {
	h := &Handler{Options: options, mux: http.NewServeMux()}
	h.api = humago.New(h.mux, config(options.Version))
	h.workspaceRoutes()
	h.backupRoutes()
	h.modelRoutes()
	h.importRoutes()
	h.ownImportRoutes()
	h.itemRoutes()
	h.criterionRoutes()
	h.codeRoutes()
	h.sliceRoutes()
	h.testRoutes()
	h.keyRoutes()
	h.liveRoutes()
	h.resultRoutes()
	h.alignRoutes()
	h.batchRoutes()
	h.deskRoutes()
	h.shareRoutes()
	if h.Window != nil {
		h.windowRoutes()
	}
	h.mux.Handle("GET /", http.FileServerFS(options.Assets))
	return h
}

// Close removes uploaded files, and stops sharing and a model's download.
func (h *Handler) Close() error {
	h.downloader.Cancel()
	h.sharer.stop()
	h.programs.listen("", nil)
	return h.files.close()
}

// OpenAPI describes the routes.
func (h *Handler) OpenAPI() *huma.OpenAPI { return h.api.OpenAPI() }

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Wails does not recover, so a panic here would close the window.
	defer func() {
		if cause := recover(); cause != nil {
			writeProblem(w, fmt.Errorf("internal error: %v", cause))
		}
	}()
	w.Header().Set("Content-Security-Policy", contentPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Cache-Control", "no-store")
	h.mux.ServeHTTP(w, r)
}

// None is the body of a request or a reply that says nothing.
type None struct{}

// ByID is a request about one thing.
type ByID struct {
	ID int64 `json:"id"`
}

type request[T any] struct {
	Benchmark string `header:"Assize-Benchmark"`
	Body      T
}

type reply[T any] struct{ Body T }

func register[In, Out any](h *Handler, name string, call func(context.Context, *request[In]) (Out, error)) {
	operation := huma.Operation{OperationID: strings.ReplaceAll(name, "/", "-"), Method: http.MethodPost, Path: "/api/" + name,
		MaxBodyBytes: maxRequest, BodyReadTimeout: -1}
	huma.Register(h.api, operation, func(ctx context.Context, in *request[In]) (*reply[Out], error) {
		out, err := call(ctx, in)
		if err != nil {
			return nil, problemOf(err)
		}
		return &reply[Out]{Body: out}, nil
	})
}

// route adds a route that needs no benchmark.
func route[In, Out any](h *Handler, name string, call func(context.Context, In) (Out, error)) {
	register(h, name, func(ctx context.Context, in *request[In]) (Out, error) { return call(ctx, in.Body) })
}

// benchmarkRoute adds a route that works on the open benchmark.
func benchmarkRoute[In, Out any](h *Handler, name string, call func(context.Context, *workspace.Benchmark, In) (Out, error)) {
	register(h, name, func(ctx context.Context, in *request[In]) (out Out, err error) {
		err = h.Workspace.Use(ctx, in.Benchmark, func(ctx context.Context, b *workspace.Benchmark) error {
			out, err = call(ctx, b, in.Body)
			return err
		})
		return out, err
	})
}
