// Package reporting turns labels and scores into figures, and into files to send on.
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

// Result says how far one evaluator's version agrees with the ground truth.
type Result struct {
	Criterion   string `json:"criterion"`
	Evaluator   string `json:"evaluator"`
	Version     int    `json:"version"`
	CriterionID int64  `json:"criterion_id"`
	EvaluatorID int64  `json:"evaluator_id"`
	VersionID   int64  `json:"version_id"`
	// Measure is set where the evaluator stands alone, and has only Scores to show.
	Measure bool `json:"measure"`

	// Agreement is the headline: on blind labels, and for a tuned version on the test split.
	stats.Agreement
	// Errors counts the items that the headline leaves out because the evaluator failed on them.
	Errors int `json:"errors"`
	// Split is the one split that the headline is measured on, if there is one.
	Split   domain.Split  `json:"split,omitempty" enum:"train,valid,test"`
	Basis   string        `json:"basis"`
	Reading stats.Verdict `json:"reading"`
	Caveats []string      `json:"caveats"`
	// AllLabels is on every split, and on labels that were corrected after seeing a score too.
	AllLabels stats.Agreement `json:"all_labels"`
	// Working is the headline's counterpart on train and valid, where the headline is on test.
	Working *stats.Agreement `json:"working,omitempty"`

	// Scored, Abstained, Failed and Stale count items whether they have a label or not.
	Scored    int `json:"scored"`
	Abstained int `json:"abstained"`
	Failed    int `json:"failed"`
	Stale     int `json:"stale"`
	// Coverage is Scored as a share of Scored and Abstained, where there are any.
	Coverage *float64 `json:"coverage"`
	// Histogram is of a number criterion's scores.
	Histogram []stats.Bin `json:"histogram,omitempty"`
	// Scores says how good the evaluator finds the items.
	Scores stats.Summary `json:"scores"`
	// Corrected allows for the evaluator's errors. It needs a single dataset, and rests on that one's own random labels.
	Corrected    *stats.Corrected `json:"corrected,omitempty"`
	ModelDigests []string         `json:"model_digests"`
	// Trust is the version's, whichever items were measured.
	Trust Trust `json:"trust"`
}

// Query chooses results by name. An empty part chooses all.
type Query struct {
	Criterion, Evaluator string
	filter.Scope
}

// Agreement measures the version in use of each chosen evaluator.
func Agreement(ctx context.Context, st *store.Store, q Query) ([]Result, error) {
	results := []Result{}
	err := st.Snapshot(ctx, func(r store.Reader) error {
		evaluators, err := r.EvaluatorsNamed(q.Criterion, q.Evaluator)
		if err != nil {
			return err
		}
		for _, e := range evaluators {
			result, err := measure(r, e.InUse.ID, q.Scope)
			if err != nil {
				return err
			}
			results = append(results, result)
		}
		return nil
	})
	return results, err
}

// Measure measures any one version.
func Measure(ctx context.Context, st *store.Store, versionID int64, scope filter.Scope) (result Result, err error) {
	err = st.Snapshot(ctx, func(r store.Reader) error {
		result, err = measure(r, versionID, scope)
		return err
	})
	return result, err
}

// measure has the trust that all items give, whatever the scope, with the spot checks that are due.
func measure(r store.Reader, versionID int64, scope filter.Scope) (Result, error) {
	result, outcomes, err := assess(r, versionID, scope)
	if err != nil {
		return result, err
	}
	if scope != (filter.Scope{}) {
		whole, err := measure(r, versionID, filter.Scope{})
		result.Trust = whole.Trust
		return result, err
	}
	if result.Trust.holds() {
		result.Trust.SpotChecks, err = spotChecks(r, outcomes, result.Split)
	}
	return result, err
}

// assess gives the figures and the outcomes behind them. It gives trust only for all items, and no spot checks.
func assess(r store.Reader, versionID int64, scope filter.Scope) (Result, []store.Outcome, error) {
	version, evaluator, criterion, err := r.VersionInContext(versionID)
	if err != nil {
		return Result{}, nil, err
	}
	chosen, err := r.Resolve(scope)
	if err != nil {
		return Result{}, nil, err
	}
	outcomes, err := r.Outcomes(criterion.ID, versionID, chosen)
	if err != nil {
		return Result{}, nil, err
	}
	result := Result{Criterion: criterion.Name, Evaluator: evaluator.Name, Version: version.Number,
		CriterionID: criterion.ID, EvaluatorID: evaluator.ID, VersionID: versionID, Measure: criterion.Measure, Basis: "all labels", Caveats: []string{}}
	if result.ModelDigests, err = r.ModelDigests(versionID); err != nil {
		return result, nil, err
	}
	if scope.Split != "" {
		result.Split, err = domain.ParseSplit(scope.Split)
	} else if version.Tuned && criterion.HasKappa() {
		result.Split = domain.Test
	}
	if result.Split != "" {
		result.Basis = fmt.Sprintf("the %s split", result.Split)
	}
	swayed := result.count(criterion.Rubric, outcomes)
	if scope.Split != "" {
		// The scope has left the other splits out.
		result.Working = nil
	}
	result.qualify(criterion, version, swayed)
	if err != nil {
		return result, nil, err
	}
	if err := result.noteUnsorted(r, scope); err != nil {
		return result, nil, err
	}
	datasets, err := r.Datasets()
	if err != nil {
		return result, nil, err
	}
	// What an evaluator chose to answer says nothing of the whole dataset.
	if (scope.Dataset != "" || len(datasets) == 1) && result.Abstained == 0 && (criterion.Type == domain.YesNo || criterion.Type == domain.Scale) {
		result.Corrected = corrected(criterion, version, outcomes)
	}
	if scope == (filter.Scope{}) {
		result.Trust, err = trustIn(r, criterion, version, result, outcomes)
	}
	return result, outcomes, err
}

// count works out the figures, and returns how many items' labels a score may have swayed.
func (result *Result) count(rubric domain.Rubric, outcomes []store.Outcome) (swayed int) {
	var headline, working, all []stats.Pair
	var scores []stats.Answer
	for _, o := range outcomes {
		inBasis := result.Split == "" || o.Split == result.Split
		counts := inBasis && o.Truth.Blind != domain.None
		switch {
		case o.Stale:
			result.Stale++
			continue
		case o.Abstained:
			result.Abstained++
			continue
		case o.Score == domain.None:
			if result.Failed++; counts {
				result.Errors++
			}
			continue
		}
		if result.Scored++; !o.Chosen {
			scores = append(scores, stats.Answer{Case: o.Case, Value: o.Score})
		}
		if blind := (stats.Pair{Case: o.Case, Truth: o.Truth.Blind, Score: o.Score}); counts {
			headline = append(headline, blind)
		} else if blind.Truth != domain.None {
			working = append(working, blind)
		}
		if o.Truth.Value != domain.None {
			all = append(all, stats.Pair{Case: o.Case, Truth: o.Truth.Value, Score: o.Score})
		}
		if inBasis && o.Truth.Value != o.Truth.Blind {
			swayed++
		}
	}
	result.Scores = stats.Summarise(rubric, scores)
	if asked := result.Scored + result.Abstained; asked > 0 {
		result.Coverage = new(float64(result.Scored) / float64(asked))
	}
	if rubric.Type == domain.Number {
		result.Histogram = stats.Histogram(scores)
	}
	result.Agreement = stats.Measure(rubric, headline)
	if result.AllLabels = result.Agreement; swayed > 0 || len(all) != len(headline) {
		result.AllLabels = stats.Measure(rubric, all)
	}
	if result.Split == domain.Test {
		result.Working = new(stats.Measure(rubric, working))
	}
	result.Reading = stats.Reading(result.Estimate, result.N)
	if result.oneSided() {
		result.Reading = stats.Verdict{Level: stats.Unknown, Headline: "Go by accuracy",
			Sentence: "It gives one answer or abstains, so its kappa cannot be above 0, however often it is right."}
	}
	return swayed
}

// oneSided reports whether the evaluator is a labelling function that only ever gives one answer.
func (result *Result) oneSided() bool {
	return result.Abstained > 0 && slices.ContainsFunc(result.Scores.Shares, func(s stats.Share) bool { return s.Share == 1 })
}

// qualify says all that a reader should know before believing the headline.
func (result *Result) qualify(criterion domain.Criterion, version domain.Version, swayed int) {
	note := func(applies bool, sentence string) {
		if applies {
			result.Caveats = append(result.Caveats, sentence)
		}
	}
	tuned := version.Tuned && criterion.HasKappa()
	note(tuned && result.Split == domain.Test,
		"This version was made after looking at results, so only the test split measures it fairly.")
	note(tuned && result.Split != domain.Test,
		"This version was made after looking at results on this split, so the figure may flatter it.")
	note(tuned && criterion.TestSeen,
		"Someone has looked at the results of the test split, so it is no longer wholly held out.")
	note(swayed > 0, fmt.Sprintf("Labels given with a score in view, or picked because of one, are left out: this affects %s.", domain.Count(swayed, "item")))
	note(result.Abstained > 0, fmt.Sprintf("It abstained on %d of %s, and its figures are of the others alone.", result.Abstained, domain.Count(result.Scored+result.Abstained, "item")))
	if version.Code != nil {
		note(version.Code.Target != "", fmt.Sprintf("It scores only the items of %s.", version.Code.Target))
	}
	note(result.Scored > result.Scores.N && criterion.Type != domain.Text, fmt.Sprintf("How good the items are leaves out %s of live traffic outside the sample at its lowest rate.", domain.Count(result.Scored-result.Scores.N, "score")))
	note(result.Stale > 0, fmt.Sprintf("Stale scores are left out (%s): something that the evaluator read has changed. Run it again.", domain.Count(result.Stale, "item")))
	note(len(result.ModelDigests) > 1, "The model changed between runs, so the scores come from more than one. Run the judge again.")
}

func (result *Result) noteUnsorted(r store.Reader, scope filter.Scope) error {
	if scope.Slice == "" {
		return nil
	}
	slice, err := r.SliceNamed(scope.Slice)
	if err != nil {
		return err
	}
	unsorted, err := r.Count(filter.And(slice.Unsorted(), filter.Operand{Field: filter.Output}.Exists()))
	if unsorted > 0 {
		result.Caveats = append(result.Caveats, fmt.Sprintf("Items that are not sorted into or out of the slice yet are left out (%d). Run its function or question.", unsorted))
	}
	return err
}
