package filter

import (
	"time"
)

// Action is what an automation does.
type Action string

// The actions. The first four act once on each step or session that passes the filter; the others go by the clock.
const (
	AddToDataset  Action = "dataset"
	AddToBatch    Action = "batch"
	RunEvaluators Action = "evaluators"
	CallWebhook   Action = "webhook"
	SpotCheck     Action = "spot_check"
	Alert         Action = "alert"
)

// Automation is a saved filter over live traffic, and an action.
type Automation struct {
	ID     int64  `json:"id" required:"false"`
	Name   string `json:"name"`
	Paused bool   `json:"paused" required:"false"`
	Rule
	State AutomationState `json:"state" required:"false"`
}

// Rule has what its Action needs, and no more.
type Rule struct {
	Action Action `json:"action" enum:"dataset,batch,evaluators,webhook,spot_check,alert"`
	Filter Filter `json:"filter" required:"false"`
	// WholeSessions acts on the session of a step that passes, in place of the step.
	WholeSessions bool     `json:"whole_sessions,omitempty"`
	Dataset       string   `json:"dataset,omitempty"`
	Criteria      []int64  `json:"criteria,omitempty"`
	Annotators    []string `json:"annotators,omitempty"`
	Evaluators    []int64  `json:"evaluators,omitempty"`
	// Webhook names an entry of the user's settings.
	Webhook string `json:"webhook,omitempty"`
	// A spot check takes Size steps Every week or month.
	Every string `json:"every,omitempty" enum:"week,month"`
	Size  int    `json:"size,omitempty"`
	Line  *Line  `json:"line,omitempty"`
}

// Line is where an alert goes off.
type Line struct {
	// EvaluatorID is the one whose pass rate or mean is watched, or 0 for the share of calls that fail.
	EvaluatorID int64   `json:"evaluator_id"`
	Above       bool    `json:"above"`
	Value       float64 `json:"value"`
	// The figure is of the last Minutes, and counts only with at least Fewest items.
	Minutes int `json:"minutes"`
	Fewest  int `json:"fewest"`
}

// AutomationState is how far an automation has come.
type AutomationState struct {
	// After is the last item that came too early for it.
	After int64 `json:"after"`
	// Count is how many things it has acted on, or how often it has gone off.
	Count int `json:"count"`
	// Last is when it last acted.
	Last    time.Time `json:"last,omitzero" required:"false"`
	BatchID int64     `json:"batch_id,omitempty"`
	// Alarm says how the figure stood, while an alert is on.
	Alarm   string `json:"alarm,omitempty"`
	Problem string `json:"problem,omitempty"`
}

// ByClock reports whether the action does not wait for single steps.
func (a Action) ByClock() bool { return a == SpotCheck || a == Alert }

// Sampling is which live traffic an evaluator scores.
type Sampling struct {
	EvaluatorID int64 `json:"evaluator_id"`
	// Rate is from 0 to 1, and nil for the default.
	Rate   *float64 `json:"rate"`
	Filter Filter   `json:"filter" required:"false"`
}

// Notice is something that an automation has said.
type Notice struct {
	ID         int64     `json:"id"`
	Automation string    `json:"automation"`
	Time       time.Time `json:"time"`
	Message
	Webhook string `json:"webhook"`
	// Due is set while it is yet to reach its webhook, and Problem says why it has not.
	Due     time.Time `json:"due,omitzero" required:"false"`
	Tries   int       `json:"-"`
	Problem string    `json:"problem"`
}

// Message is a notice's content. It has none of an item's text.
type Message struct {
	Event string `json:"event" enum:"match,spot_check,alert,recovery"`
	Text  string `json:"text"`
	// Count is how many matches it tells of, of which Matches names the first.
	Count   int     `json:"count,omitempty"`
	Matches []Match `json:"matches,omitempty"`
}

// Match is a session, or one record of it.
type Match struct {
	Session string `json:"session"`
	Record  string `json:"record,omitempty"`
}

// Following has each score's version replaced by the one that it maps to.
func (f Filter) Following(inUse map[int64]int64) Filter {
	return f.rebuilt(func(f Filter) Filter {
		if version, known := inUse[f.Version]; known {
			f.Version = version
		}
		return f
	})
}

// NeedsSorting reports whether the expanded filter waits for a slice's function or question.
func (f Filter) NeedsSorting() bool { return f.uses(func(field Field) bool { return field == Member }) }
