package domain

import (
	"slices"
	"time"
)

// Pick is how a label's item came to be labelled.
type Pick string

// The ways of picking an item.
const (
	AtRandom Pick = "random"
	ByHand   Pick = "hand"  // opened or filtered for, with no score in the choice
	ByScore  Pick = "score" // because of what an evaluator said; kept out of headline figures
)

// Label is one annotator's answer for one item and criterion. Labels are only
// ever appended; one whose Value is None clears the annotator's earlier answer.
type Label struct {
	ItemID           int64     `json:"item_id"`
	CriterionID      int64     `json:"criterion_id"`
	CriterionVersion int       `json:"criterion_version"`
	Annotator        string    `json:"annotator"`
	Value            Value     `json:"value"`
	Note             string    `json:"note"`
	Blind            bool      `json:"blind"`
	Pick             Pick      `json:"pick" enum:"random,hand,score"`
	Time             time.Time `json:"time"`
	// Batch names the batch that it was given in, if any.
	Batch string `json:"batch,omitempty"`
	// Decision marks an adjudicator's label, which overrules the annotators'.
	Decision bool `json:"decision,omitempty"`
	// BatchID is 0 unless a batch of this benchmark was committed with it.
	BatchID int64 `json:"-"`
	// ImportID is 0 for a label that was given in Assize.
	ImportID int64 `json:"-"`
}

// By reports whether the label is the annotator's.
func (l Label) By(annotator string) bool { return NameKey(l.Annotator) == NameKey(annotator) }

// Latest keeps each annotator's last label for each criterion, from one item's labels, oldest first.
func Latest(labels []Label) []Label {
	latest := []Label{}
	for _, label := range labels {
		replaced := func(l Label) bool { return l.CriterionID == label.CriterionID && l.By(label.Annotator) }
		latest = append(slices.DeleteFunc(latest, replaced), label)
	}
	return latest
}
