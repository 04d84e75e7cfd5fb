package reporting

import (
	"fmt"
	"math"

	"assize/backend/domain"
	"assize/backend/scoring"
	"assize/backend/stats"
	"assize/backend/store"
)

// The degrees of trust.
const (
	Unchecked = "unchecked"
	NotYet    = "not_yet"
	Trusted   = "trusted"
	Validated = "validated"
)

var trustHeadlines = map[string]string{Unchecked: "Unchecked", NotYet: "Not yet good enough", Trusted: "Trusted", Validated: "Validated elsewhere"}

const (
	// trustLabels is the fewest held-out labels that can earn trust, and trustEach the fewest of yes and of no.
	trustLabels, trustEach = 30, 10
	// trustErrors is the largest share of those items that a trusted evaluator may have failed on, and of all items that it may abstain on.
	trustErrors = 0.1
)

// Trust says whether a version's scores can stand in for people's answers.
type Trust struct {
	Status   string `json:"status" enum:"unchecked,not_yet,trusted,validated"`
	Headline string `json:"headline"`
	Reason   string `json:"reason"`
	// Next is what would move it on: more labels, a run, a better version, or word that older labels hold.
	Next string `json:"next,omitempty" enum:"label,run,improve,confirm"`
	// More is about how many more held-out labels would settle it, where labels can.
	More int `json:"more"`
	// SpotChecks are the datasets and slices that it scores, and is yet to be checked on.
	SpotChecks []SpotCheck `json:"spot_checks"`
}

func trust(status, next string, more int, format string, args ...any) Trust {
	return Trust{status, trustHeadlines[status], fmt.Sprintf(format, args...), next, more, []SpotCheck{}}
}

// holds reports whether the scores can stand in for people's answers.
func (t Trust) holds() bool { return t.Status == Trusted || t.Status == Validated }

// heldOut reports whether an item's label answers today's question, and is one that the version cannot have learned from.
func heldOut(criterion domain.Criterion, version domain.Version, o store.Outcome) bool {
	return o.Truth.Blind != domain.None && o.Truth.Version >= criterion.MeaningFrom && (!version.Tuned || o.Split == domain.Test)
}

// trustIn decides from a version's result on all items.
func trustIn(r store.Reader, criterion domain.Criterion, version domain.Version, result Result) (Trust, error) {
	digest, err := scoring.LatestDigest(r, version.Design)
	if err != nil {
		return Trust{}, err
	}
	changed, err := scoring.ModelChanged(r, version)
	if err != nil {
		return Trust{}, err
	}
	var t Trust
	switch v := version.Validated; {
	case v != nil && v.CriterionVersion >= criterion.MeaningFrom && (v.Digest == "" || v.Digest == digest) && !changed:
		t = trust(Validated, "", 0, "%s", v.Reason)
	case criterion.Measure:
		t = trust(Unchecked, "", 0, "It stands alone as a measure, with no labels to be checked against.")
	case !criterion.HasKappa():
		t = trust(Unchecked, "", 0, "Answers of this type cannot be checked against labels.")
	case changed:
		t = trust(Unchecked, "run", 0, "The model has changed since these scores were made. Run it again.")
	case result.Scored == 0 && result.Abstained > 0:
		t = trust(Unchecked, "improve", 0, "It has abstained on every item.")
	case result.Scored == 0:
		t = trust(Unchecked, "run", 0, "It has no scores yet.")
	case float64(result.Abstained) > trustErrors*float64(result.Scored+result.Abstained):
		t = trust(NotYet, "improve", 0, "It answers %.0f%% of the items, too few to stand in for people. Aligning weighs it into an evaluator that answers all.", math.Floor(100**result.Coverage))
	default:
		t = earned(criterion, version, result)
	}
	if t.holds() {
		t, err = current(r, criterion, version, t)
	}
	return t, err
}

func earned(criterion domain.Criterion, version domain.Version, result Result) Trust {
	a := result.heldOut
	older := result.N - a.N
	labels := "label"
	if version.Tuned {
		labels = "test-split label"
	}
	more, reachable := stats.LabelsToSettle(a, criterion.Threshold)
	switch rare := rarer(a); {
	case older > 0 && (a.N < trustLabels || rare < trustEach):
		return trust(Unchecked, "confirm", max(0, trustLabels-a.N), "The criterion has changed since %s given. Say that they still hold, or label more items.", were(older, "label"))
	case a.N >= stats.MinLabels && a.High != nil && *a.High < criterion.Threshold:
		return trust(NotYet, "improve", 0, "Its kappa is below %v, so improve it before you label more.", criterion.Threshold)
	case a.N < trustLabels:
		more = max(more, trustLabels-a.N)
		return trust(Unchecked, "label", more, "Trust takes at least %s, and it has been checked on %d. Give about %d more.", domain.Count(trustLabels, labels), a.N, more)
	case rare < trustEach:
		more = max(more, (trustEach-rare)*a.N/max(rare, 1))
		return trust(Unchecked, "label", more, "Trust takes at least %d labels other than the commonest answer, and there are %d. About %s should bring enough.", trustEach, rare, domain.Count(more, "more "+labels))
	case float64(result.Errors) > trustErrors*float64(a.N+result.Errors):
		return trust(NotYet, "run", 0, "It failed on %d of %d labelled items. Mend the cause, and run it again.", result.Errors, a.N+result.Errors)
	case a.Low != nil && *a.Low >= criterion.Threshold:
		return trust(Trusted, "", 0, "On %s, its kappa is very probably above %v.", domain.Count(a.N, labels), criterion.Threshold)
	case reachable && *a.Kappa > criterion.Threshold:
		return trust(NotYet, "label", more, "Its kappa could still be below %v. About %s would settle it.", criterion.Threshold, domain.Count(more, "more "+labels))
	case reachable:
		return trust(NotYet, "improve", more, "Its kappa is probably below %v. Improve it, or settle it with about %s.", criterion.Threshold, domain.Count(more, "more "+labels))
	}
	return trust(NotYet, "improve", 0, "Its kappa is too near %v for more labels to settle it. Improve it.", criterion.Threshold)
}

// rarer counts the ground truths other than the commonest: for a multi-select, of its best-mixed tag.
func rarer(a stats.Agreement) (most int) {
	for _, table := range a.Tables {
		commonest := 0
		for _, row := range table.Counts {
			sum := 0
			for _, count := range row {
				sum += count
			}
			commonest = max(commonest, sum)
		}
		most = max(most, a.N-commonest)
	}
	return most
}

func were(n int, noun string) string {
	if n == 1 {
		return "1 " + noun + " was"
	}
	return domain.Count(n, noun) + " were"
}
