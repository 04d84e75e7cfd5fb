package api

import (
	"context"
	"net/http"

	"assize/backend/store"
	"assize/backend/workspace"
)

// Series is a benchmark's backups, the latest first.
type Series struct {
	Folder  string         `json:"folder"`
	Backups []store.Backup `json:"backups"`
}

// WantedBackup names a backup of the open benchmark, or of the one that would not open.
type WantedBackup struct {
	Key string `json:"key"`
	ID  string `json:"id"`
}

func (h *Handler) backupRoutes() {
	route(h, "backups/list", func(_ context.Context, in ByKey) (Series, error) {
		backups, err := h.Workspace.Backups(in.Key)
		if err != nil {
			return Series{}, err
		}
		all, err := backups.List()
		return Series{backups.Folder, all}, err
	})
	benchmarkRoute(h, "backups/add", func(ctx context.Context, b *workspace.Benchmark, _ None) (store.Backup, error) { return b.BackUp(ctx) })
	route(h, "backups/restore", func(ctx context.Context, in WantedBackup) (store.Restored, error) {
		return h.Workspace.Restore(ctx, in.Key, in.ID)
	})
	h.mux.HandleFunc("POST /api/copy", func(w http.ResponseWriter, r *http.Request) {
		h.send(w, r, "copy"+store.Extension, func(ctx context.Context, b *workspace.Benchmark, path string) error { return b.SaveCopy(ctx, path) })
	})
}
