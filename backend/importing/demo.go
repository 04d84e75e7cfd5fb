package importing

import (
	"context"

	"assize/backend/demo"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// Demo imports the demo's criteria, items and labels, but never among the user's own.
func Demo(ctx context.Context, st *store.Store) (Result, error) {
	about, err := st.Read(ctx).About()
	if err != nil {
		return Result{}, err
	}
	items, err := st.Read(ctx).Count(filter.Filter{})
	if err != nil {
		return Result{}, err
	}
	if items > 0 && about != demo.About {
		return Result{}, domain.Errorf(domain.Conflict, "%s has items of its own, and the demo would mix with them. Name a new file.", st.Path())
	}
	criteria, err := ReadCriteria(demo.Criteria())
	if err != nil {
		return Result{}, err
	}
	return Import(ctx, st, Request{Source: demo.Items(), Dataset: demo.Dataset, Criteria: criteria, About: demo.About})
}
