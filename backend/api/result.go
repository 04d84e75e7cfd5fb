package api

import (
	"cmp"
	"context"
	"net/http"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/reporting"
	"assize/backend/scoring"
	"assize/backend/stats"
	"assize/backend/workspace"
)

// WantedResult names a version and the items to measure it on.
type WantedResult struct {
	VersionID int64 `json:"version_id"`
	filter.Scope
}

// WantedReasons names a score.
type WantedReasons struct {
	VersionID int64 `json:"version_id"`
	ItemID    int64 `json:"item_id"`
}

// TwoVersions are to be compared.
type TwoVersions struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
}

// start queues a job, unless describing it failed.
func start(ctx context.Context, b *workspace.Benchmark, job domain.Job, err error) (domain.Job, error) {
	if err != nil {
		return job, err
	}
	return b.Jobs.Start(ctx, job)
}

func (h *Handler) resultRoutes() {
	benchmarkRoute(h, "runs/start", func(ctx context.Context, b *workspace.Benchmark, in scoring.Params) (domain.Job, error) {
		job, err := b.Scorer.Job(ctx, in)
		return start(ctx, b, job, err)
	})
	benchmarkRoute(h, "runs/hosts", func(ctx context.Context, b *workspace.Benchmark, _ None) ([]string, error) {
		evaluators, unread := b.Read(ctx).ActiveEvaluators()
		hosts, err := b.Scorer.Hosts(ctx, scoring.Together(evaluators, filter.Filter{})...)
		return append([]string{}, hosts...), cmp.Or(unread, err)
	})
	benchmarkRoute(h, "runs/all", func(ctx context.Context, b *workspace.Benchmark, _ None) (None, error) {
		evaluators, err := b.Read(ctx).ActiveEvaluators()
		for _, params := range scoring.Together(evaluators, filter.Filter{}) {
			job, failure := b.Scorer.Job(ctx, params)
			_, failure = start(ctx, b, job, failure)
			err = cmp.Or(err, failure)
		}
		return None{}, err
	})
	benchmarkRoute(h, "jobs/cancel", func(ctx context.Context, b *workspace.Benchmark, in ByID) (None, error) {
		return None{}, b.Jobs.Cancel(ctx, in.ID)
	})
	benchmarkRoute(h, "jobs/resume", func(ctx context.Context, b *workspace.Benchmark, in ByID) (domain.Job, error) {
		return b.Jobs.Resume(ctx, in.ID)
	})
	benchmarkRoute(h, "scores/explain", func(ctx context.Context, b *workspace.Benchmark, in WantedReasons) (domain.Score, error) {
		return b.Scorer.Explain(ctx, in.VersionID, in.ItemID)
	})
	benchmarkRoute(h, "overview", func(ctx context.Context, b *workspace.Benchmark, in filter.Scope) ([]reporting.Standing, error) {
		return reporting.Overview(ctx, b.Store, in)
	})
	benchmarkRoute(h, "agreement", func(ctx context.Context, b *workspace.Benchmark, in WantedResult) (reporting.Result, error) {
		return reporting.Measure(ctx, b.Store, in.VersionID, in.Scope)
	})
	benchmarkRoute(h, "annotators/agreement", func(ctx context.Context, b *workspace.Benchmark, in ByID) (stats.Consensus, error) {
		return reporting.Annotators(ctx, b.Store, in.ID)
	})
	benchmarkRoute(h, "versions/history", func(ctx context.Context, b *workspace.Benchmark, in ByID) (reporting.History, error) {
		return reporting.HistoryOf(ctx, b.Store, in.ID)
	})
	benchmarkRoute(h, "versions/compare", func(ctx context.Context, b *workspace.Benchmark, in TwoVersions) (reporting.Comparison, error) {
		return reporting.Compare(ctx, b.Store, in.From, in.To)
	})
	benchmarkRoute(h, "versions/leaning", func(ctx context.Context, b *workspace.Benchmark, in ByID) (reporting.Leaning, error) {
		return reporting.LeaningOf(ctx, b.Store, in.ID)
	})
	h.mux.HandleFunc("POST /api/export", func(w http.ResponseWriter, r *http.Request) {
		if wanted := (WantedExport{}); decoded(w, r, &wanted) {
			h.send(w, r, "export."+string(wanted.Format), func(ctx context.Context, b *workspace.Benchmark, path string) error {
				_, err := reporting.ExportFile(ctx, b.Store, path, wanted.Choice)
				return err
			})
		}
	})
}
