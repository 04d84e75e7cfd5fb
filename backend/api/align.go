package api

import (
	"context"

	"assize/backend/aligning"
	"assize/backend/domain"
	"assize/backend/workspace"
)

func (h *Handler) alignRoutes() {
	alignJob(h, "align/start", aligning.Aligner.AlignJob)
	alignFinding(h, "align/report", aligning.Aligner.LatestReport)
	alignFinding(h, "align/origin", aligning.Aligner.Origin)
	benchmarkRoute(h, "align/decide", func(ctx context.Context, b *workspace.Benchmark, in aligning.Decision) (aligning.Report, error) {
		return b.Aligner.Decide(ctx, in)
	})
	alignJob(h, "align/baseline", func(a aligning.Aligner, ctx context.Context, in ByID) (domain.Job, error) {
		return a.BaselineJob(ctx, in.ID)
	})
	alignJob(h, "align/refit", aligning.Aligner.RefitJob)
	alignJob(h, "patterns/start", aligning.Aligner.PatternsJob)
	alignFinding(h, "patterns/list", aligning.Aligner.Patterns)
	alignJob(h, "contests/start", aligning.Aligner.ModelsJob)
	alignFinding(h, "contests/list", aligning.Aligner.Entrants)
	alignJob(h, "parts/start", aligning.Aligner.SplitJob)
	alignFinding(h, "parts/list", aligning.Aligner.Parts)
}

func alignJob[In any](h *Handler, name string, describe func(aligning.Aligner, context.Context, In) (domain.Job, error)) {
	benchmarkRoute(h, name, func(ctx context.Context, b *workspace.Benchmark, in In) (domain.Job, error) {
		job, err := describe(b.Aligner, ctx, in)
		return start(ctx, b, job, err)
	})
}

func alignFinding[Out any](h *Handler, name string, read func(aligning.Aligner, context.Context, int64) (Out, error)) {
	benchmarkRoute(h, name, func(ctx context.Context, b *workspace.Benchmark, in ByID) (Out, error) {
		return read(b.Aligner, ctx, in.ID)
	})
}
