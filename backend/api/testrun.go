package api

import (
	"context"

	"assize/backend/domain"
	"assize/backend/prompting"
	"assize/backend/reporting"
	"assize/backend/store"
	"assize/backend/testruns"
	"assize/backend/workspace"
)

// ByTarget is a request about a prompt or an agent.
type ByTarget struct {
	Target domain.Target `json:"target"`
}

func startTests(ctx context.Context, b *workspace.Benchmark, params testruns.Params) (domain.Job, error) {
	job, err := b.Tester.Job(ctx, params)
	return start(ctx, b, job, err)
}

func (h *Handler) testRoutes() {
	benchmarkRoute(h, "prompts/list", func(ctx context.Context, b *workspace.Benchmark, _ None) ([]domain.Maker, error) {
		return b.Read(ctx).Makers()
	})
	benchmarkRoute(h, "prompts/edit", func(ctx context.Context, b *workspace.Benchmark, in prompting.Edit) (domain.Maker, error) {
		return prompting.Apply(ctx, b.Store, in)
	})
	benchmarkRoute(h, "prompts/preview", func(ctx context.Context, b *workspace.Benchmark, in prompting.Trial) (prompting.Played, error) {
		return prompting.Preview(ctx, b.Store, in)
	})
	benchmarkRoute(h, "prompts/play", func(ctx context.Context, b *workspace.Benchmark, in prompting.Trial) (prompting.Played, error) {
		return prompting.Play(ctx, b.Scorer, in)
	})
	benchmarkRoute(h, "testruns/defaults", func(ctx context.Context, b *workspace.Benchmark, in ByTarget) ([]int64, error) {
		return b.Tester.Defaults(ctx, in.Target)
	})
	benchmarkRoute(h, "testruns/create", func(ctx context.Context, b *workspace.Benchmark, in testruns.Wanted) (domain.Run, error) {
		return b.Tester.Create(ctx, in)
	})
	benchmarkRoute(h, "testruns/divide", func(ctx context.Context, b *workspace.Benchmark, in testruns.Division) ([]domain.Run, error) {
		return b.Tester.Divide(ctx, in)
	})
	benchmarkRoute(h, "testruns/start", startTests)
	benchmarkRoute(h, "testruns/edit", func(ctx context.Context, b *workspace.Benchmark, in testruns.Edit) (domain.Run, error) {
		return b.Tester.Edit(ctx, in)
	})
	benchmarkRoute(h, "testruns/missing", func(ctx context.Context, b *workspace.Benchmark, in ByID) ([]store.Unanswered, error) {
		return b.Read(ctx).Unanswered(in.ID)
	})
	benchmarkRoute(h, "testruns/compare", func(ctx context.Context, b *workspace.Benchmark, in reporting.WantedRuns) (reporting.RunComparison, error) {
		return reporting.CompareRuns(ctx, b.Store, in)
	})
	benchmarkRoute(h, "testruns/cases", func(ctx context.Context, b *workspace.Benchmark, in reporting.WantedCases) ([]reporting.Moved, error) {
		return reporting.CasesOf(ctx, b.Store, in)
	})
}
