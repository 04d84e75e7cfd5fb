package stats

import (
	"cmp"
	"fmt"
)

// The levels of a Verdict.
const (
	Unknown   = "unknown"
	Poor      = "poor"
	Fair      = "fair"
	Good      = "good"
	Excellent = "excellent"
)

// The kappa that an interval's lower end must reach for each level.
const (
	FairKappa      = 0.4
	GoodKappa      = 0.6
	ExcellentKappa = 0.8
)

const (
	// MinLabels is the fewest labelled items on which an evaluator is praised.
	MinLabels = 20
	// wideInterval is the width past which more labels, not a better evaluator, are the next step.
	wideInterval = 0.3
)

// Verdict is a kappa in plain words.
type Verdict struct {
	Level    string `json:"level" enum:"unknown,poor,fair,good,excellent"`
	Headline string `json:"headline"`
	Sentence string `json:"sentence"`
}

// Reading says what an estimate from n items means. Praise goes by the lower end
// of the interval, so a lucky handful of labels earns none.
func Reading(e Estimate, n int) Verdict {
	if e.Kappa == nil || e.Low == nil || e.High == nil {
		if n == 0 {
			return Verdict{Unknown, "Not checked yet", cmp.Or(e.Undefined, noItems)}
		}
		return Verdict{Unknown, "Cannot be measured", cmp.Or(e.Undefined, oneAnswer)}
	}
	kappa, low, high := *e.Kappa, *e.Low, *e.High
	switch {
	case high < 0:
		return Verdict{Poor, "Worse than chance",
			"It tends to say the opposite of the labels. Check that both mean the same by a good answer."}
	case high < FairKappa:
		return Verdict{Poor, "Poor agreement",
			"It disagrees with the labels too often for its scores to be relied on."}
	case n < MinLabels:
		return Verdict{Unknown, "Too few labels",
			fmt.Sprintf("So few labels cannot tell a good evaluator from a lucky one. Label at least %d more.", MinLabels-n)}
	case low >= ExcellentKappa:
		return Verdict{Excellent, "Excellent agreement",
			"It nearly always agrees with the labels, and can stand in for people on items like these."}
	case low >= GoodKappa:
		return Verdict{Good, "Good agreement",
			"It usually agrees with the labels. Rely on it for overall results, and check single items that matter."}
	case low >= FairKappa:
		return Verdict{Fair, "Fair agreement",
			"It is clearly better than chance. Use it to follow trends, but not to decide single items."}
	case high-low > wideInterval:
		return Verdict{Unknown, "Too early to tell",
			"With this few labels its agreement could still be poor or useful. Label more items to find out."}
	case kappa < FairKappa:
		return Verdict{Poor, "Weak agreement",
			"It probably disagrees with the labels too often to be relied on. Read the disagreements and improve it."}
	}
	return Verdict{Unknown, "Not yet proven",
		"It may be good enough to follow trends, but the labels do not show that yet. Improve it, or label more items."}
}
