package api

import (
	"context"

	"assize/backend/domain"
	"assize/backend/exploring"
	"assize/backend/filter"
	"assize/backend/labelling"
	"assize/backend/store"
	"assize/backend/workspace"
)

// Choice is a filter with an order.
type Choice struct {
	Filter filter.Filter  `json:"filter"`
	Order  []filter.Order `json:"order,omitempty" maxItems:"4"`
}

// Selection is the items that a choice found.
type Selection struct {
	IDs []int64 `json:"ids"`
	// Pick goes with any label that is given to one of them.
	Pick domain.Pick `json:"pick" enum:"random,hand,score"`
}

// WantedRows names items, and the evaluator versions whose scores to show.
type WantedRows struct {
	IDs      []int64 `json:"ids" maxItems:"1000"`
	Versions []int64 `json:"versions"`
}

// WantedItem is WantedRows for one item.
type WantedItem struct {
	ID       int64   `json:"id"`
	Versions []int64 `json:"versions"`
}

func (h *Handler) itemRoutes() {
	benchmarkRoute(h, "catalog", func(ctx context.Context, b *workspace.Benchmark, _ None) (exploring.Catalog, error) {
		return exploring.ReadCatalog(ctx, b.Store)
	})
	benchmarkRoute(h, "items/select", func(ctx context.Context, b *workspace.Benchmark, in Choice) (Selection, error) {
		return store.Ask(ctx, b.Store, func(r store.Reader) (s Selection, err error) {
			if s.IDs, err = r.Select(in.Filter, in.Order...); err == nil {
				_, s.Pick, err = r.ForLabelling(in.Filter.Sorted(in.Order), nil)
			}
			return s, err
		})
	})
	benchmarkRoute(h, "items/count", func(ctx context.Context, b *workspace.Benchmark, in filter.Filter) (int, error) {
		return store.Ask(ctx, b.Store, func(r store.Reader) (int, error) { return r.Count(in) })
	})
	benchmarkRoute(h, "items/rows", func(ctx context.Context, b *workspace.Benchmark, in WantedRows) ([]exploring.Row, error) {
		return exploring.Rows(ctx, b.Store, in.IDs, in.Versions)
	})
	benchmarkRoute(h, "items/get", func(ctx context.Context, b *workspace.Benchmark, in WantedItem) (exploring.Detail, error) {
		return exploring.Item(ctx, b.Store, in.ID, in.Versions)
	})
	annotatorRoute(h, "labels/queue", labelling.Next)
	annotatorRoute(h, "labels/task", labelling.Show)
	annotatorRoute(h, "labels/save", labelling.Save)
}

// annotatorRoute adds a route that acts in the user's name.
func annotatorRoute[In, Out any](h *Handler, name string, call func(context.Context, *store.Store, string, In) (Out, error)) {
	benchmarkRoute(h, name, func(ctx context.Context, b *workspace.Benchmark, in In) (out Out, err error) {
		s, err := h.Workspace.Home.Load()
		if err != nil {
			return out, err
		}
		return call(ctx, b.Store, s.Annotator, in)
	})
}
