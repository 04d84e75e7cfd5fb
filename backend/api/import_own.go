package api

import (
	"context"

	"assize/backend/importing"
	"assize/backend/store"
)

// ReviewedFile is an offered file that may be a review workbook.
type ReviewedFile struct {
	File string `json:"file"`
	importing.Review
}

// OneFile is a request about an offered file.
type OneFile struct {
	File string `json:"file"`
}

// ownImportRoutes are for the files that Assize itself wrote.
func (h *Handler) ownImportRoutes() {
	storeRoute(h, "import/review", func(ctx context.Context, st *store.Store, in ReviewedFile) (importing.Reviewed, error) {
		return withFiles(ctx, h, st, Import{File: in.File}, func(ctx context.Context, st *store.Store, req importing.Request) (importing.Reviewed, error) {
			return importing.TakeReview(ctx, st, req.Source, in.Review)
		})
	})
	route(h, "import/contents", func(ctx context.Context, in OneFile) (importing.Contents, error) {
		return withFiles(ctx, h, nil, Import{File: in.File}, func(_ context.Context, _ *store.Store, req importing.Request) (importing.Contents, error) {
			return importing.ContentsOf(req.Source)
		})
	})
}
