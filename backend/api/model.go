package api

import (
	"context"

	"assize/backend/llm"
	"assize/backend/workspace"
)

func (h *Handler) modelRoutes() {
	route(h, "models/list", func(ctx context.Context, _ None) (workspace.Models, error) {
		return workspace.ListModels(ctx, h.Workspace.Home)
	})
	benchmarkRoute(h, "models/notice", func(ctx context.Context, b *workspace.Benchmark, _ None) (None, error) {
		return None{}, b.Scorer.NoticeModels(ctx)
	})
	servers := func() workspace.Servers { return workspace.Servers{Home: h.Workspace.Home} }
	route(h, "hosts/set", func(_ context.Context, in workspace.HostEdit) (None, error) { return None{}, servers().Set(in) })
	route(h, "hosts/remove", func(_ context.Context, in ByName) (None, error) { return None{}, servers().Remove(in.Name) })
	route(h, "hosts/models", func(ctx context.Context, in ByName) ([]llm.Model, error) { return servers().Models(ctx, in.Name) })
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
