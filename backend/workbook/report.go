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
	// Slices and Runs each get a sheet if they have anything to show.
	Slices, Runs Board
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
	// Slice names the one that it applies to, if any.
	Slice string
	// Labelled counts the items with a ground truth, and Unsettled the ties among them.
	Labelled, Unsettled int
	Annotators          []string
	Truth               stats.Summary
	Evaluators          []Evaluator
	// Team is nil unless two annotators have labelled the same item.
	Team *Team
}

// Evaluator is the version in use of an evaluator, with its results.
type Evaluator struct {
	domain.Evaluator
	ModelDigest string
	// Prompt is the full prompt with its variables unfilled.
	Prompt string
	// Leaning says what its fit relies on, if it has one.
	Leaning string
	// Trust is the evaluator's standing. Trusted is set where its scores can stand in for labels.
	Trust, TrustReason        string
	Trusted                   bool
	Scored, Abstained, Errors int
	// Basis names what Headline was measured on, such as "all labels" or "the test split".
	Basis string
	// Caveats are sentences that qualify Headline.
	Caveats             []string
	Headline, AllLabels stats.Agreement
	Scores              stats.Summary
	// Corrected is Scores allowing for the evaluator's mistakes, where that can be worked out.
	Corrected *stats.Corrected
}

// Team is how well a criterion's annotators agree.
type Team struct {
	stats.Consensus
	Alpha stats.Alpha
	// Raters has each annotator and evaluator against the annotators, and Pairs each annotator against each other.
	Raters, Pairs []Rater
}

// Rater is the kappa of one party to a Team, over N pairs of answers.
type Rater struct {
	Name, Remark string
	N            int
	stats.Estimate
}

// Board has the product's results in several groups of items: slices, or test runs.
type Board struct {
	Groups []Group
	Series []Series
	// Findings are sentences about the groups that stand out, and Notes what qualifies the figures.
	Findings, Notes []string
}

// Group is a row of a Board.
type Group struct {
	Name  string
	Items int
}

// Series is one criterion's results according to one source, with an entry for each of its board's groups.
type Series struct {
	domain.Criterion
	// Evaluator is empty for the ground truth. Doubt says why it is not trusted, if it is not.
	Evaluator, Doubt string
	Results          []Figure
	// Kappas are an evaluator's, in slices. Changes are each run's from the first run.
	Kappas, Changes []Figure
}

// Figure is a number with its 95% interval, from N items or cases. The pointers are nil where there is none.
type Figure struct {
	N                int
	Value, Low, High *float64
}

// Row is an item with its answers.
type Row struct {
	domain.Item
	Datasets []string
	// Labels has each annotator's latest that still holds.
	Labels []domain.Label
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
