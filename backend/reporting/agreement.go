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

	// heldOut is the headline on the labels that answer today's question, and swayed counts those that a score may have swayed.
	heldOut stats.Agreement
	swayed  int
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
	whole, err := assess(r, versionID, filter.Scope{})
	if err == nil && whole.Trust.holds() {
		whole.Trust.SpotChecks, err = spotChecks(r, whole)
	}
	if err != nil || scope == (filter.Scope{}) {
		return whole, err
	}
	result, err := assess(r, versionID, scope)
	result.Trust = whole.Trust
	return result, err
}

// assess gives the figures. It gives trust only for all items, and no spot checks.
func assess(r store.Reader, versionID int64, scope filter.Scope) (result Result, _ error) {
	version, evaluator, criterion, err := r.VersionInContext(versionID)
	if err != nil {
		return result, err
	}
	chosen, err := r.Resolve(scope)
	if err != nil {
		return result, err
	}
	var split domain.Split
	if scope.Split != "" {
		// Resolve has checked it.
		split, _ = domain.ParseSplit(scope.Split)
	} else if version.Tuned && criterion.HasKappa() {
		split = domain.Test
	}
	datasets, err := r.Datasets()
	if err != nil {
		return result, err
	}
	outcomes, oneDataset := r.Outcomes(criterion.ID, versionID, chosen), scope.Dataset != "" || len(datasets) == 1
	result, err = store.Remember(r, domain.JSON([]any{"result", criterion, version.Tuned, split, oneDataset}), func() (Result, error) {
		all, err := outcomes.Get()
		result := Result{Split: split}
		// What an evaluator chose to answer says nothing of the whole dataset.
		if result.count(criterion, version, all); oneDataset && result.Abstained == 0 && (criterion.Type == domain.YesNo || criterion.Type == domain.Scale) {
			result.Corrected = corrected(criterion, version, all)
		}
		return result, err
	}, outcomes.Basis)
	if err != nil {
		return result, err
	}
	result.Criterion, result.Evaluator, result.Version, result.Measure = criterion.Name, evaluator.Name, version.Number, criterion.Measure
	result.CriterionID, result.EvaluatorID, result.VersionID = criterion.ID, evaluator.ID, versionID
	if result.Basis, result.Caveats = "all labels", []string{}; split != "" {
		result.Basis = fmt.Sprintf("the %s split", split)
	}
	if scope.Split != "" {
		// The scope has left the other splits out.
		result.Working = nil
	}
	if result.ModelDigests, err = r.ModelDigests(versionID); err != nil {
		return result, err
	}
	if result.qualify(criterion, version); scope == (filter.Scope{}) {
		result.Trust, err = trustIn(r, criterion, version, result)
		return result, err
	}
	err = result.noteUnsorted(r, scope)
	return result, err
}

// count works out the figures.
func (result *Result) count(criterion domain.Criterion, version domain.Version, outcomes []store.Outcome) {
	var headline, current, working, all []stats.Pair
	rubric, scores := criterion.Rubric, make([]stats.Answer, 0, len(outcomes))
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
			if headline = append(headline, blind); heldOut(criterion, version, o) {
				current = append(current, blind)
			}
		} else if blind.Truth != domain.None {
			working = append(working, blind)
		}
		if o.Truth.Value != domain.None {
			all = append(all, stats.Pair{Case: o.Case, Truth: o.Truth.Value, Score: o.Score})
		}
		if inBasis && o.Truth.Value != o.Truth.Blind {
			result.swayed++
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
	if result.AllLabels = result.Agreement; result.swayed > 0 || len(all) != len(headline) {
		result.AllLabels = stats.Measure(rubric, all)
	}
	if result.heldOut = result.Agreement; len(current) != len(headline) {
		result.heldOut = stats.Measure(rubric, current)
	}
	if result.Split == domain.Test {
		result.Working = new(stats.Measure(rubric, working))
	}
	result.Reading = stats.Reading(result.Estimate, result.N)
	if result.oneSided() {
		result.Reading = stats.Verdict{Level: stats.Unknown, Headline: "Go by accuracy",
			Sentence: "It gives one answer or abstains, so its kappa cannot be above 0, however often it is right."}
	}
}

// oneSided reports whether the evaluator is a labelling function that only ever gives one answer.
func (result *Result) oneSided() bool {
	return result.Abstained > 0 && slices.ContainsFunc(result.Scores.Shares, func(s stats.Share) bool { return s.Share == 1 })
}

// qualify says all that a reader should know before believing the headline.
func (result *Result) qualify(criterion domain.Criterion, version domain.Version) {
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
	note(result.swayed > 0, fmt.Sprintf("Labels given with a score in view, or picked because of one, are left out: this affects %s.", domain.Count(result.swayed, "item")))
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
	unsorted, err := unsortedOutputs(r, slice, filter.Filter{})
	if unsorted > 0 {
		result.Caveats = append(result.Caveats, fmt.Sprintf("Items that are not sorted into or out of the slice yet are left out (%d). Run its function or question.", unsorted))
	}
	return err
}

// unsortedOutputs counts the chosen items with an output that a slice's function or question has yet to answer.
func unsortedOutputs(r store.Reader, slice filter.Saved, chosen filter.Filter) (int, error) {
	if slice.VersionID == 0 {
		return 0, nil
	}
	return r.Count(filter.And(chosen, filter.Operand{Field: filter.Output}.Exists(), slice.Unsorted()))
}
