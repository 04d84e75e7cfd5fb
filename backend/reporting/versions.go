package reporting

import (
	"context"
	"fmt"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/stats"
	"assize/backend/store"
)

// Measured is a version with its figure.
type Measured struct {
	Version domain.Version `json:"version"`
	N       int            `json:"n"`
	stats.Estimate
}

// History is an evaluator's versions, oldest first, all measured on the same basis.
type History struct {
	Basis    string     `json:"basis"`
	Versions []Measured `json:"versions"`
}

// HistoryOf measures every version on the test split if any of them is tuned.
func HistoryOf(ctx context.Context, st *store.Store, evaluatorID int64) (History, error) {
	h := History{Basis: "all labels", Versions: []Measured{}}
	err := st.Snapshot(ctx, func(r store.Reader) error {
		versions, err := r.Versions(evaluatorID)
		var chosen filter.Filter
		if slices.ContainsFunc(versions, func(v domain.Version) bool { return v.Tuned }) {
			h.Basis, chosen = "the test split", filter.InSplit(domain.Test)
		}
		for _, v := range versions {
			triples, rubric, err := paired(r, v.ID, v.ID, chosen)
			if err != nil {
				return err
			}
			pairs := make([]stats.Pair, len(triples))
			for i, t := range triples {
				pairs[i] = stats.Pair{Case: t.Case, Truth: t.Truth, Score: t.A}
			}
			a := stats.Measure(rubric, pairs)
			h.Versions = append(h.Versions, Measured{v, a.N, a.Estimate})
		}
		return err
	})
	return h, err
}

// Change is how one version's agreement differs from another's, on the items that both scored.
type Change struct {
	stats.Difference
	// Reading is "better" or "worse" only where the interval leaves out 0.
	Reading  string `json:"reading" enum:"unknown,noise,better,worse"`
	Sentence string `json:"sentence"`
}

// Comparison is the change from one version to another. They may be of different evaluators.
type Comparison struct {
	Test Change `json:"test"`
	// Working is on train and valid, which flatter a version that learned from them.
	Working Change `json:"working"`
}

// Compare pairs two versions' scores.
func Compare(ctx context.Context, st *store.Store, fromID, toID int64) (c Comparison, err error) {
	err = st.Snapshot(ctx, func(r store.Reader) error {
		test := filter.InSplit(domain.Test)
		if c.Test, err = change(r, fromID, toID, test); err == nil {
			c.Working, err = change(r, fromID, toID, filter.Not(test))
		}
		return err
	})
	return c, err
}

func change(r store.Reader, fromID, toID int64, chosen filter.Filter) (Change, error) {
	triples, rubric, err := paired(r, fromID, toID, chosen)
	if err != nil {
		return Change{}, err
	}
	d := stats.Compare(rubric, triples)
	switch {
	case d.N == 0:
		return Change{d, "unknown", "No labelled item has been scored by both."}, nil
	case d.Difference == nil:
		return Change{d, "unknown", d.Undefined}, nil
	}
	figure := fmt.Sprintf("Kappa changed by %+.2f (%+.2f to %+.2f) on %s", *d.Difference, *d.Low, *d.High, domain.Count(d.N, "item"))
	switch {
	case *d.Low > 0:
		return Change{d, "better", figure + ": better, by more than noise."}, nil
	case *d.High < 0:
		return Change{d, "worse", figure + ": worse, by more than noise."}, nil
	}
	return Change{d, "noise", figure + ", which could be noise."}, nil
}

// paired lists the blind ground truths of the chosen items for which both versions have a current verdict.
func paired(r store.Reader, aID, bID int64, chosen filter.Filter) ([]stats.Triple, domain.Rubric, error) {
	var criterion domain.Criterion
	scores := map[int64]domain.Value{}
	var triples []stats.Triple
	for side, id := range []int64{aID, bID} {
		_, _, c, err := r.VersionInContext(id)
		if err == nil && side > 0 && c.ID != criterion.ID {
			err = domain.Errorf(domain.Invalid, "Those versions answer different criteria, so they cannot be compared.")
		}
		if criterion = c; err != nil {
			return nil, c.Rubric, err
		}
		outcomes, err := r.Outcomes(c.ID, id, chosen).Get()
		if err != nil {
			return nil, c.Rubric, err
		}
		for _, o := range outcomes {
			switch {
			case o.Stale || o.Score == domain.None || o.Truth.Blind == domain.None:
			case side == 0:
				scores[o.ItemID] = o.Score
			case scores[o.ItemID] != domain.None:
				triples = append(triples, stats.Triple{Case: o.Case, Truth: o.Truth.Blind, A: scores[o.ItemID], B: o.Score})
			}
		}
	}
	return triples, criterion.Rubric, nil
}
