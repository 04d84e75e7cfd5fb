package api

import (
	"context"

	"assize/backend/workspace"
)

func (h *Handler) modelRoutes() {
	route(h, "models/list", func(ctx context.Context, _ None) (workspace.Models, error) {
		return workspace.ListModels(ctx, h.Workspace.Home)
	})
	benchmarkRoute(h, "models/notice", func(ctx context.Context, b *workspace.Benchmark, _ None) (None, error) {
		return None{}, b.Scorer.NoticeModels(ctx)
	})
	route(h, "models/pull", func(_ context.Context, in ByName) (None, error) {
		ollama, err := workspace.Ollama(h.Workspace.Home)
		if err != nil {
			return None{}, err
		}
		return None{}, h.downloader.Start(ollama, in.Name)
	})
	route(h, "models/cancel", func(context.Context, None) (None, error) {
		h.downloader.Cancel()
		return None{}, nil
	})
}
