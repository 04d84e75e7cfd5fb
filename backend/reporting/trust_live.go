package reporting

import (
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/stats"
	"assize/backend/store"
)

// latestChecks is how many of the latest spot checks' labels say how an evaluator does now: two checks' worth.
const latestChecks = 2 * domain.SpotCheckSize

func liveAgreement(r store.Reader, c domain.Criterion, v domain.Version, heldOut bool) (stats.Agreement, error) {
	outcomes, err := r.LatestChecked(c, v, heldOut, latestChecks)
	pairs := make([]stats.Pair, len(outcomes))
	for i, o := range outcomes {
		pairs[i] = stats.Pair(o)
	}
	return stats.Measure(c.Rubric, pairs), err
}

// current withdraws trust that the latest labels on live traffic speak against, however many older labels there are.
// Those that it may have learned from count too, since they can only flatter it.
func current(r store.Reader, c domain.Criterion, v domain.Version, t Trust) (Trust, error) {
	a, err := liveAgreement(r, c, v, false)
	if a.N >= domain.SpotCheckSize/2 && a.High != nil && *a.High < c.Threshold {
		return trust(NotYet, "improve", 0, "On the latest %s of live traffic, its kappa is very probably below %v. Align it again with them.", domain.Count(a.N, "random label"), c.Threshold), err
	}
	return t, err
}

// LiveTrust is how far an evaluator's scores of live traffic can be believed.
type LiveTrust struct {
	EvaluatorID int64 `json:"evaluator_id"`
	Trust       Trust `json:"trust"`
	// Latest is its agreement with the latest spot checks.
	Latest stats.Agreement `json:"latest"`
}

// LiveTrusts has one for each evaluator that can be checked against labels.
func LiveTrusts(ctx context.Context, st *store.Store) ([]LiveTrust, error) {
	all := []LiveTrust{}
	err := st.Snapshot(ctx, func(r store.Reader) error {
		criteria, err := r.ActiveCriteria()
		for _, c := range slices.DeleteFunc(criteria, func(c domain.Criterion) bool { return !c.HasKappa() }) {
			evaluators, err := r.EvaluatorsNamed(c.Name, "")
			for i := 0; i < len(evaluators) && err == nil; i++ {
				var result Result
				one := LiveTrust{EvaluatorID: evaluators[i].ID}
				if result, err = measure(r, evaluators[i].InUse.ID, filter.Scope{}); err == nil {
					one.Latest, err = liveAgreement(r, c, evaluators[i].InUse, true)
				}
				one.Trust = result.Trust
				all = append(all, one)
			}
			if err != nil {
				return err
			}
		}
		return err
	})
	return all, err
}
