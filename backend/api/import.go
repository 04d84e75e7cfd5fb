package api

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"assize/backend/domain"
	"assize/backend/importing"
	"assize/backend/store"
	"assize/backend/tabular"
	"assize/backend/testruns"
	"assize/backend/workspace"
)

const maxUpload = 2 << 30

// Import says which offered files to import, and how.
type Import struct {
	File     string `json:"file"`
	Criteria string `json:"criteria,omitempty"`
	Dataset  string `json:"dataset,omitempty"`
	// Run makes the file the outputs of a test run, in place of adding it to Dataset.
	Run  *testruns.Wanted `json:"run,omitempty"`
	Plan tabular.Plan     `json:"plan" required:"false"`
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
	benchmarkRoute(h, "import/run", func(ctx context.Context, b *workspace.Benchmark, in Import) (result importing.Result, err error) {
		if in.Run == nil {
			return withFiles(ctx, h, b.Store, in, importing.Import)
		}
		run, err := b.Tester.FromFile(ctx, *in.Run, func(dataset string) error {
			in.Dataset = dataset
			result, err = withFiles(ctx, h, b.Store, in, importing.Import)
			return err
		})
		if err == nil {
			_, err = startTests(ctx, b, testruns.Params{RunIDs: []int64{run.ID}})
		}
		return result, err
	})
	route(h, "import/progress", func(_ context.Context, in OneFile) (importing.Progress, error) {
		latest, _ := h.importing.Load(in.File)
		progress, _ := latest.(importing.Progress)
		return progress, nil
	})
	route(h, "import/cancel", func(_ context.Context, in OneFile) (None, error) {
		o, err := h.files.find(in.File)
		if err == nil {
			o.withdraw()
		}
		return None{}, err
	})
	benchmarkRoute(h, "import/list", func(ctx context.Context, b *workspace.Benchmark, _ None) ([]store.Imported, error) {
		return b.Read(ctx).Imports()
	})
	benchmarkRoute(h, "import/undo", func(ctx context.Context, b *workspace.Benchmark, in ByID) (store.Imported, error) {
		return importing.Undo(ctx, b.Store, in.ID)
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
	items, err1 := h.files.find(in.File)
	criteria, err2 := h.files.find(in.Criteria)
	if err := cmp.Or(err1, err2); err != nil {
		return out, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(items.standing, cancel)()
	files := importing.Files{Items: items.path, Criteria: criteria.path}
	req := importing.Request{Dataset: in.Dataset, Plan: in.Plan, Watch: func(p importing.Progress) { h.importing.Store(in.File, p) }}
	defer h.importing.Delete(in.File)
	if in.Run != nil {
		req.Answers, req.Target = in.Run.Dataset, in.Run.Target
	}
	err = files.With(req, func(req importing.Request) error {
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
