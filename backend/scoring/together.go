package scoring

import (
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/judge"
)

// Together gives the runs that score the chosen items with those of the evaluators that Assize can run.
// Judges whose prompts begin alike, up to the end of the item, share a run. The model then reads each item once.
func Together(evaluators []domain.Evaluator, chosen filter.Filter) (runs []Params) {
	places := map[[3]string]int{}
	for _, e := range evaluators {
		v := e.InUse
		if !v.Runs() {
			continue
		}
		if v.Judge != nil {
			// One that does not compile fails in a run of its own.
			if j, err := judge.Compile(*v.Judge); err == nil {
				key := [3]string{domain.ModelAt(v.Judge.Model, v.Judge.Host), j.Opening(), v.Judge.Instructions}
				if at, found := places[key]; found {
					runs[at].With = append(runs[at].With, v.ID)
					continue
				}
				places[key] = len(runs)
			}
		}
		runs = append(runs, Params{VersionID: v.ID, Filter: chosen})
	}
	return runs
}

// Versions lists all that the run scores with.
func (p Params) Versions() []int64 { return append([]int64{p.VersionID}, p.With...) }

// Hosts names the servers that the runs would send items to.
func (s Scorer) Hosts(ctx context.Context, runs ...Params) (hosts []string, _ error) {
	for _, run := range runs {
		for _, id := range run.Versions() {
			needs, err := NeedsOf(s.Store.Read(ctx), id)
			if hosts = append(hosts, needs.Hosts...); err != nil {
				return nil, err
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(hosts))), nil
}
