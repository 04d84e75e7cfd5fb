package api

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"

	"assize/backend/domain"
	"assize/backend/workspace"
)

// decoded reads the request for a download, which is no route of huma's, or else answers that it cannot.
func decoded(w http.ResponseWriter, r *http.Request, wanted any) bool {
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest)).Decode(wanted)
	if err != nil {
		writeProblem(w, domain.Errorf(domain.Invalid, "The request does not say what to download. Reload the page, and try again."))
	}
	return err == nil
}

// send has write make a whole file of that name before it sends any, so that a failure is never half a file.
func (h *Handler) send(w http.ResponseWriter, r *http.Request, name string, write func(context.Context, *workspace.Benchmark, string) error) {
	path, err := h.files.scratch(name)
	if err == nil {
		defer func() { _ = os.RemoveAll(filepath.Dir(path)) }()
		err = h.Workspace.Use(r.Context(), r.Header.Get(benchmarkHeader), func(ctx context.Context, b *workspace.Benchmark) error { return write(ctx, b, path) })
	}
	if err != nil {
		writeProblem(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	http.ServeFile(w, r, path)
}
