package api

import (
	"context"

	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/workspace"
)

// NewCriterion is a criterion to add.
type NewCriterion struct {
	Name    string        `json:"name"`
	Rubric  domain.Rubric `json:"rubric"`
	SliceID int64         `json:"slice_id,omitempty"`
}

// CriterionEdit is an edit of one criterion.
type CriterionEdit struct {
	ByID
	defining.CriterionEdit
}

// EvaluatorEdit is an edit of one evaluator.
type EvaluatorEdit struct {
	ByID
	defining.EvaluatorEdit
}

// VersionEdit is an edit of what is said of one version.
type VersionEdit struct {
	ByID
	defining.VersionEdit
}

// ByIDs is a request about several things.
type ByIDs struct {
	IDs []int64 `json:"ids"`
}

// Draft is a judge that is being written, with an item to try it on.
type Draft struct {
	Judge  domain.Judge `json:"judge"`
	ItemID int64        `json:"item_id,omitempty"`
}

func (h *Handler) criterionRoutes() {
	benchmarkRoute(h, "criteria/add", func(ctx context.Context, b *workspace.Benchmark, in NewCriterion) (domain.Criterion, error) {
		return defining.AddCriterion(ctx, b.Store, domain.Criterion{Name: in.Name, Rubric: in.Rubric, SliceID: in.SliceID})
	})
	benchmarkRoute(h, "criteria/edit", func(ctx context.Context, b *workspace.Benchmark, in CriterionEdit) (domain.Criterion, error) {
		return defining.EditCriterion(ctx, b.Store, in.ID, in.CriterionEdit)
	})
	benchmarkRoute(h, "criteria/order", func(ctx context.Context, b *workspace.Benchmark, in ByIDs) (None, error) {
		return None{}, defining.OrderCriteria(ctx, b.Store, in.IDs)
	})
	benchmarkRoute(h, "evaluators/add", func(ctx context.Context, b *workspace.Benchmark, in defining.NewJudge) (domain.Evaluator, error) {
		return defining.AddJudge(ctx, b.Store, in)
	})
	benchmarkRoute(h, "evaluators/edit", func(ctx context.Context, b *workspace.Benchmark, in EvaluatorEdit) (domain.Evaluator, error) {
		return defining.EditEvaluator(ctx, b.Store, in.ID, in.EvaluatorEdit)
	})
	benchmarkRoute(h, "evaluators/versions", func(ctx context.Context, b *workspace.Benchmark, in ByID) ([]domain.Version, error) {
		return b.Read(ctx).Versions(in.ID)
	})
	benchmarkRoute(h, "versions/edit", func(ctx context.Context, b *workspace.Benchmark, in VersionEdit) (domain.Version, error) {
		return defining.EditVersion(ctx, b.Store, in.ID, in.VersionEdit)
	})
	benchmarkRoute(h, "evaluators/preview", func(ctx context.Context, b *workspace.Benchmark, in Draft) (defining.Preview, error) {
		return defining.PreviewJudge(ctx, b.Store, in.Judge, in.ItemID)
	})
}
