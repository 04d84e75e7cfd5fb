package api

import (
	"bytes"
	"context"
	"net/http"

	"assize/backend/collecting"
	"assize/backend/domain"
	"assize/backend/importing"
	"assize/backend/reporting"
	"assize/backend/store"
	"assize/backend/workspace"
)

// BatchArchive puts a batch away, or brings it back.
type BatchArchive struct {
	ByID
	Archived bool `json:"archived"`
}

// ReturnedFile is an offered file that may be an annotator's workbook.
type ReturnedFile struct {
	File string `json:"file"`
	collecting.Return
}

func (h *Handler) batchRoutes() {
	storeRoute(h, "batches/list", func(ctx context.Context, st *store.Store, _ None) ([]domain.Batch, error) {
		return st.Read(ctx).Batches()
	})
	storeRoute(h, "batches/preview", collecting.Preview)
	storeRoute(h, "batches/add", collecting.Create)
	storeRoute(h, "batches/second-opinion", collecting.SecondOpinion)
	storeRoute(h, "batches/archive", func(ctx context.Context, st *store.Store, in BatchArchive) (None, error) {
		return None{}, collecting.Archive(ctx, st, in.ID, in.Archived)
	})
	storeRoute(h, "batches/review", func(ctx context.Context, st *store.Store, in ByID) (collecting.Review, error) {
		return collecting.Inspect(ctx, st, in.ID)
	})
	annotatorRoute(h, "batches/decide", func(ctx context.Context, st *store.Store, adjudicator string, in collecting.Answer) (None, error) {
		return None{}, collecting.Decide(ctx, st, adjudicator, in)
	})
	storeRoute(h, "batches/commit", func(ctx context.Context, st *store.Store, in ByID) (collecting.Committed, error) {
		return collecting.Commit(ctx, st, in.ID)
	})
	storeRoute(h, "batches/undo", func(ctx context.Context, st *store.Store, in ByID) (None, error) {
		return None{}, collecting.Undo(ctx, st, in.ID)
	})
	storeRoute(h, "batches/return", func(ctx context.Context, st *store.Store, in ReturnedFile) (collecting.Returned, error) {
		return withFiles(ctx, h, st, Import{File: in.File}, func(ctx context.Context, st *store.Store, req importing.Request) (collecting.Returned, error) {
			return collecting.TakeSheet(ctx, st, req.Source, in.Return)
		})
	})
	storeRoute(h, "annotators/team", reporting.TeamOf)
	h.mux.HandleFunc("POST /api/sheet", h.downloadSheet)
}

// storeRoute adds a route that needs only the open benchmark's store.
func storeRoute[In, Out any](h *Handler, name string, call func(context.Context, *store.Store, In) (Out, error)) {
	benchmarkRoute(h, name, func(ctx context.Context, b *workspace.Benchmark, in In) (Out, error) { return call(ctx, b.Store, in) })
}

func (h *Handler) downloadSheet(w http.ResponseWriter, r *http.Request) {
	var sheet bytes.Buffer
	var wanted DeskBatch
	if !decoded(w, r, &wanted) {
		return
	}
	err := h.Workspace.Use(r.Context(), r.Header.Get(benchmarkHeader), func(ctx context.Context, b *workspace.Benchmark) error {
		return collecting.Desk{Store: b.Store, Annotator: wanted.Annotator}.WriteSheet(ctx, wanted.BatchID, &sheet)
	})
	if err != nil {
		writeProblem(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = sheet.WriteTo(w)
}
