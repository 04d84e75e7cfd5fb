package domain

import "time"

// Record is one line of the native JSON Lines format: an item with its labels and scores.
type Record struct {
	ID        string       `json:"id,omitempty"`
	Case      string       `json:"case,omitempty"`
	Split     Split        `json:"split,omitempty"`
	Target    RecordTarget `json:"target,omitempty"`
	Synthetic bool         `json:"synthetic,omitempty"`
	// Step is given for the kinds of live traffic that are not judged like other items: tools and whole sessions.
	Step StepKind `json:"step,omitempty"`
	Content
	Datasets []string      `json:"datasets,omitempty"`
	Labels   []RecordLabel `json:"labels,omitempty"`
	Scores   []RecordScore `json:"scores,omitempty"`
	// Criteria defines the criteria that the file names. An export puts them on its first line.
	Criteria []CriterionEntry `json:"criteria,omitempty"`
}

// RecordLabel is a label in a Record. Without Blind and Pick it counts as blind
// and randomly picked. A null Value clears the annotator's earlier label.
type RecordLabel struct {
	Criterion        string    `json:"criterion"`
	Annotator        string    `json:"annotator,omitempty"`
	Value            Value     `json:"value"`
	Note             string    `json:"note,omitempty"`
	Blind            *bool     `json:"blind,omitempty"`
	Pick             Pick      `json:"pick,omitempty"`
	CriterionVersion int       `json:"criterion_version,omitempty"`
	Time             time.Time `json:"time,omitzero"`
	Batch            string    `json:"batch,omitempty"`
	Decision         bool      `json:"decision,omitempty"`
}

// RecordScore is a score in a Record. Without Version it belongs to version 1.
type RecordScore struct {
	Criterion string `json:"criterion"`
	Evaluator string `json:"evaluator"`
	Verdict
	Error   string `json:"error,omitempty"`
	Version int    `json:"version,omitempty"`
	// Superseded marks a score of a version that is not the one in use.
	Superseded  bool      `json:"superseded,omitempty"`
	Tuned       bool      `json:"tuned,omitempty"`
	Stale       bool      `json:"stale,omitempty"`
	ModelDigest string    `json:"model_digest,omitempty"`
	Time        time.Time `json:"time,omitzero"`
}

// Empty reports whether the score says nothing: no value, error or abstention.
func (s RecordScore) Empty() bool { return s.Value == None && s.Error == "" && !s.Abstained }

// Item is the record without its answers. It has no id yet.
func (r Record) Item() Item {
	return Item{SourceID: r.ID, Case: r.Case, Split: r.Split, Target: Target(r.Target), Synthetic: r.Synthetic, Step: r.Step, Content: r.Content}
}

// Record is the inverse of Record.Item.
func (item Item) Record() Record {
	if item.Step != Tool && item.Step != WholeSession {
		item.Step = ""
	}
	return Record{Step: item.Step, ID: item.SourceID, Case: item.Case, Split: item.Split, Target: RecordTarget(item.Target), Synthetic: item.Synthetic, Content: item.Content}
}
