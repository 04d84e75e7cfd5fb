package domain

import "strings"

// Judge is all that decides what a judge's version asks its model.
type Judge struct {
	// Host names an entry of the user's settings. Empty is Ollama.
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
	// Checks are yes/no questions, about a fault or a virtue, whose answers a Fit weighs beside the verdict.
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
