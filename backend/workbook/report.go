// Package workbook writes the review workbook: an xlsx file that tells a manager
// what was measured, how good the product is and how far each evaluator can be
// trusted, with the evidence behind it. It also writes the workbook in which an
// annotator labels their part of a batch.
package workbook

import (
	"iter"
	"time"

	"assize/backend/domain"
	"assize/backend/stats"
)

// Report is all that a workbook shows.
type Report struct {
	Title string
	Made  time.Time
	// Scope says which items these are, such as "All items" or "Dataset support-v2".
	Scope string
	// Notes are sentences for the Summary that the reader must not miss.
	Notes     []string
	ItemCount int
	Criteria  []Criterion
	// Inputs and Metadata name the fields that get a column.
	Inputs, Metadata []string
	// History, Reference and ToolCalls say whether those get a column.
	History, Reference, ToolCalls bool
	// Items is ranged over once.
	Items iter.Seq2[Row, error]
}

// Criterion is a criterion with what people and evaluators answered.
type Criterion struct {
	domain.Criterion
	// Labelled counts the items with a ground truth, and Unsettled the ties among them.
	Labelled, Unsettled int
	Annotators          []string
	Truth               stats.Summary
	Evaluators          []Evaluator
}

// Evaluator is the version in use of an evaluator, with its results.
type Evaluator struct {
	domain.Evaluator
	ModelDigest string
	// Prompt is the full prompt with its variables unfilled.
	Prompt string
	// Leaning says what its fit relies on, if it has one.
	Leaning string
	// Trust is the evaluator's standing, with its reason.
	Trust                     string
	Scored, Abstained, Errors int
	// Basis names what Headline was measured on, such as "all labels" or "the test split".
	Basis string
	// Caveats are sentences that qualify Headline.
	Caveats             []string
	Headline, AllLabels stats.Agreement
	Scores              stats.Summary
}

// Row is an item with its answers.
type Row struct {
	domain.Item
	Datasets []string
	// Truth is keyed by the criterion's id.
	Truth map[int64]domain.GroundTruth
	// Scores is keyed by the id of the evaluator's version in use.
	Scores map[int64]domain.Score
}

// measurable reports whether the criterion has an evaluator that can have a kappa.
func (c Criterion) measurable() bool { return c.HasKappa() && len(c.Evaluators) > 0 }

// measured yields every evaluator that can have a kappa, with its criterion.
func (r Report) measured(yield func(Criterion, Evaluator) bool) {
	for _, c := range r.Criteria {
		for _, e := range c.Evaluators {
			if c.measurable() && !yield(c, e) {
				return
			}
		}
	}
}
