package api

import (
	"context"
	"encoding/json"
	"net/http"

	"assize/backend/domain"
	"assize/backend/importing"
	"assize/backend/store"
	"assize/backend/tabular"
	"assize/backend/workspace"
)

const maxUpload = 2 << 30

// Import says which offered files to import, and how.
type Import struct {
	File     string       `json:"file"`
	Criteria string       `json:"criteria,omitempty"`
	Dataset  string       `json:"dataset,omitempty"`
	Plan     tabular.Plan `json:"plan" required:"false"`
}

// FirstImport is an import into a benchmark that is made for it.
type FirstImport struct {
	Import
	Name string `json:"name"`
}

func (h *Handler) importRoutes() {
	h.mux.HandleFunc("POST /api/upload", h.upload)
	benchmarkRoute(h, "import/preview", func(ctx context.Context, b *workspace.Benchmark, in Import) (tabular.Preview, error) {
		return withFiles(ctx, h, b.Store, in, importing.Preview)
	})
	benchmarkRoute(h, "import/run", func(ctx context.Context, b *workspace.Benchmark, in Import) (importing.Result, error) {
		return withFiles(ctx, h, b.Store, in, importing.Import)
	})
	route(h, "import/preview-first", func(ctx context.Context, in Import) (tabular.Preview, error) {
		return withFiles(ctx, h, nil, in, importing.Preview)
	})
	route(h, "import/run-first", func(ctx context.Context, in FirstImport) (result importing.Result, err error) {
		err = h.create(ctx, in.Name, func(st *store.Store) error {
			result, err = withFiles(ctx, h, st, in.Import, importing.Import)
			return err
		})
		return result, err
	})
}

func withFiles[Out any](ctx context.Context, h *Handler, st *store.Store, in Import,
	use func(context.Context, *store.Store, importing.Request) (Out, error)) (out Out, err error) {
	var files importing.Files
	if files.Items, err = h.files.path(in.File); err != nil {
		return out, err
	}
	if files.Criteria, err = h.files.path(in.Criteria); err != nil {
		return out, err
	}
	err = files.With(importing.Request{Dataset: in.Dataset, Plan: in.Plan}, func(req importing.Request) error {
		out, err = use(ctx, st, req)
		return err
	})
	return out, err
}

// upload takes a file's bytes as the body, and its name in the query.
func (h *Handler) upload(w http.ResponseWriter, r *http.Request) {
	if r.ContentLength > maxUpload {
		writeProblem(w, domain.Errorf(domain.Invalid, "The file is larger than the 2 GB that a browser can send. Import it with `assize import`."))
		return
	}
	file, err := h.files.receive(r.URL.Query().Get("name"), http.MaxBytesReader(w, r.Body, maxUpload))
	if err != nil {
		writeProblem(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(file)
}
