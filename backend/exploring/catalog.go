package exploring

import (
	"context"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// Catalog names all that a benchmark holds but its items.
type Catalog struct {
	About       string              `json:"about"`
	Inventory   domain.Inventory    `json:"inventory"`
	Datasets    []domain.Dataset    `json:"datasets"`
	Criteria    []domain.Criterion  `json:"criteria"`
	Evaluators  []domain.Evaluator  `json:"evaluators"`
	Slices      []filter.Saved      `json:"slices"`
	Runs        []domain.Run        `json:"runs"`
	Automations []filter.Automation `json:"automations"`
	// Labelled counts the items with a ground truth, by criterion.
	Labelled map[int64]int `json:"labelled"`
}

// ReadCatalog reads the catalog, with what is archived too.
func ReadCatalog(ctx context.Context, st *store.Store) (c Catalog, err error) {
	err = st.Snapshot(ctx, func(r store.Reader) error {
		if c.About, err = r.About(); err != nil {
			return err
		}
		if c.Inventory, err = r.Inventory(); err != nil {
			return err
		}
		if c.Datasets, err = r.Datasets(); err != nil {
			return err
		}
		if c.Criteria, err = r.Criteria(); err != nil {
			return err
		}
		if c.Evaluators, err = r.Evaluators(); err != nil {
			return err
		}
		if c.Slices, err = r.Slices(); err != nil {
			return err
		}
		if c.Runs, err = r.Runs(); err != nil {
			return err
		}
		if c.Automations, err = r.Automations(); err != nil {
			return err
		}
		c.Labelled, err = r.LabelledCounts()
		return err
	})
	return c, err
}
