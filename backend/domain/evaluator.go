package domain

import (
	"strings"
	"time"
)

// EvaluatorKind is how an evaluator comes by its answers.
type EvaluatorKind string

// The kinds of evaluator.
const (
	JudgeKind  EvaluatorKind = "judge"  // an LLM prompt that Assize runs
	ClientKind EvaluatorKind = "client" // scores that were made elsewhere and sent in
)

// Evaluator answers one criterion automatically. Its name is unique within the criterion.
type Evaluator struct {
	ID          int64         `json:"id"`
	CriterionID int64         `json:"criterion_id"`
	Name        string        `json:"name"`
	Kind        EvaluatorKind `json:"kind" enum:"judge,client"`
	Archived    bool          `json:"archived"`
	InUse       Version       `json:"in_use"`
	// Draft is an edit of a judge that is not a version yet.
	Draft *Judge `json:"draft,omitempty"`
}

// Version is one numbered state of an evaluator. It never changes.
type Version struct {
	ID          int64 `json:"id"`
	EvaluatorID int64 `json:"evaluator_id"`
	Number      int   `json:"number"`
	// Tuned is set for a version made after results could be seen. Its headline
	// figure then comes from the test split alone.
	Tuned   bool      `json:"tuned"`
	Judge   *Judge    `json:"judge,omitempty"`
	Created time.Time `json:"created"`
}

// Judge is all that decides what a judge's version asks its model.
type Judge struct {
	// Host names an entry of the user's settings. Empty is this computer's Ollama.
	Host  string `json:"host,omitempty"`
	Model string `json:"model"`
	// Instructions are a mustache template over the item's variables.
	Instructions string `json:"instructions"`
	// Rubric is the judge's own copy, so editing it never changes what annotators read.
	Rubric Rubric `json:"rubric"`
	// RationaleFirst has the model reason before its verdict, in place of one token.
	RationaleFirst bool `json:"rationale_first"`
	// Layout numbers the frame that Assize puts around the instructions, since it changes verdicts.
	Layout int `json:"layout" required:"false"`
	// Notes and Examples teach the judge. One that came from an item's own case is left out of its prompt.
	Notes    []Note    `json:"notes,omitempty"`
	Examples []Example `json:"examples,omitempty"`
	// Checks are yes/no questions, where yes is good, whose answers a Fit weighs beside the verdict.
	Checks []string `json:"checks,omitempty"`
}

// Note is a rule for a judge.
type Note struct {
	Text string `json:"text"`
	// Cases are those that it was drawn from.
	Cases []string `json:"cases,omitempty"`
}

// Example is a copy of a labelled item that a judge is shown.
type Example struct {
	Case    string  `json:"case"`
	Content Content `json:"content"`
	Value   Value   `json:"value"`
	// Note says why that is the answer.
	Note string `json:"note,omitempty"`
}

// ReadsReference reports whether the judge may see an item's reference output.
func (j Judge) ReadsReference() bool {
	return strings.Contains(j.Instructions, "reference_output") || strings.Contains(j.Instructions, "dataset")
}

// Verdict is an evaluator's answer, with what lies behind it.
type Verdict struct {
	Value Value `json:"value"`
	// Raw is the unrounded answer: the log-odds of yes, or a scale's expected level.
	Raw *float64 `json:"raw,omitempty"`
	// Probabilities follow the rubric's Answers. For a multi-select, each is that tag's own.
	Probabilities []float64 `json:"probabilities,omitempty"`
	Rationale     string    `json:"rationale,omitempty"`
}

// Score is one version's verdict on one item, or the error that it met.
type Score struct {
	VersionID int64 `json:"version_id"`
	ItemID    int64 `json:"item_id"`
	Verdict
	// Error is set exactly when Value is None.
	Error string `json:"error,omitempty"`
	// Stale is set when something that the evaluator read has changed since.
	Stale       bool      `json:"stale"`
	ModelDigest string    `json:"model_digest,omitempty"`
	Time        time.Time `json:"time"`
}
