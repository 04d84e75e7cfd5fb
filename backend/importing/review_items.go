package importing

import (
	"cmp"

	"assize/backend/tabular"
)

// forReview has a review workbook that gets this far read as its items, unless that would drop someone's corrections.
func (req Request) forReview() (_ Request, err error) {
	if req.Plan.Sheet != "" || req.Choices != nil && req.Choices.Sheet != "" {
		return req, nil
	}
	if key, err := tabular.ReviewKey(req.Source); key == "" {
		return req, err
	}
	if review, err := tabular.ReadReview(req.Source, nil); err != nil || len(review.Problems) > 0 {
		return req, cmp.Or(err, errOtherBenchmark(req.Source.Name))
	}
	if req.Choices != nil && req.namesColumns() {
		req.Choices = new(*req.Choices)
		req.Choices.Sheet = tabular.ItemsSheet
	} else if !req.namesColumns() {
		req.Choices = nil
		req.Plan, err = tabular.ReviewPlan(req.Source)
	}
	return req, err
}
