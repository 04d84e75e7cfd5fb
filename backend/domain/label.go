package domain

import "time"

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
	// ImportID is 0 for a label that was given in Assize.
	ImportID int64 `json:"-"`
}
