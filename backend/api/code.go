package api

import (
	"context"

	"assize/backend/checks"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/sandbox"
	"assize/backend/workspace"
)

// CodeHelp is what code can use, and what it can start from.
type CodeHelp struct {
	Variables []sandbox.Variable           `json:"variables"`
	Helpers   []sandbox.Helper             `json:"helpers"`
	Libraries map[domain.Language][]string `json:"libraries"`
	Limits    sandbox.Limits               `json:"limits"`
	Templates []checks.Template            `json:"templates"`
}

// WantedSample says what code is to be tried for.
type WantedSample struct {
	CriterionID int64         `json:"criterion_id"`
	Target      domain.Target `json:"target"`
}

// WantedTry is a draft with the items to try it on.
type WantedTry struct {
	Draft   defining.CodeDraft `json:"draft"`
	ItemIDs []int64            `json:"item_ids" maxItems:"100"`
}

// ByLanguage is a request about a language.
type ByLanguage struct {
	Language domain.Language `json:"language" enum:"python,javascript"`
}

func (h *Handler) codeRoutes() {
	route(h, "code/help", func(context.Context, None) (CodeHelp, error) {
		return CodeHelp{sandbox.Offered, sandbox.Helpers, sandbox.Libraries, sandbox.Stated, checks.All()}, nil
	})
	route(h, "code/preview", func(_ context.Context, in domain.Code) (defining.CodePreview, error) {
		return defining.PreviewCode(in), nil
	})
	benchmarkRoute(h, "code/warm", func(ctx context.Context, b *workspace.Benchmark, in ByLanguage) (None, error) {
		return None{}, b.Scorer.Sandbox.Warm(in.Language)(ctx)
	})
	benchmarkRoute(h, "code/sample", func(ctx context.Context, b *workspace.Benchmark, in WantedSample) ([]int64, error) {
		return defining.Sample(ctx, b.Store, in.CriterionID, in.Target)
	})
	benchmarkRoute(h, "code/variables", func(ctx context.Context, b *workspace.Benchmark, in ByID) (domain.Value, error) {
		item, err := b.Read(ctx).Item(in.ID)
		return domain.Value(sandbox.VariablesOf(item, true, nil)), err
	})
	benchmarkRoute(h, "code/try", func(ctx context.Context, b *workspace.Benchmark, in WantedTry) ([]defining.Tried, error) {
		// The next try then finds a worker waiting.
		defer func() { b.Scorer.Sandbox.Warm(in.Draft.Code.Language) }()
		return defining.TryCode(ctx, b.Scorer, in.Draft, in.ItemIDs)
	})
	benchmarkRoute(h, "code/save", func(ctx context.Context, b *workspace.Benchmark, in defining.CodeDraft) (domain.Evaluator, error) {
		return defining.SaveCode(ctx, b.Scorer, in)
	})
	benchmarkRoute(h, "code/draft", func(ctx context.Context, b *workspace.Benchmark, in ByID) (defining.KeptDraft, error) {
		return defining.ReadDraft(ctx, b.Store, in.ID)
	})
	benchmarkRoute(h, "code/keep", func(ctx context.Context, b *workspace.Benchmark, in defining.KeptDraft) (None, error) {
		return None{}, defining.KeepDraft(ctx, b.Store, in)
	})
}
