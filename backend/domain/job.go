package domain

import "time"

// JobState is how far a job has come.
type JobState string

// The states of a job. Interrupted is a queued or running job whose process has gone.
const (
	Queued      JobState = "queued"
	Running     JobState = "running"
	Interrupted JobState = "interrupted"
	Done        JobState = "done"
	Failed      JobState = "failed"
	Cancelled   JobState = "cancelled"
)

// Open reports whether the job still has work ahead of it.
func (s JobState) Open() bool { return s == Queued || s == Running || s == Interrupted }

// Progress counts a job's items.
type Progress struct {
	// Step is what a job of several steps is on. The counts are then that step's.
	Step  string `json:"step,omitempty"`
	Total int    `json:"total"`
	// Scored needed a model call; Reused had its answer already.
	Scored int `json:"scored"`
	Reused int `json:"reused"`
	Errors int `json:"errors"`
	// SecondsLeft is nil until there is a pace to judge by.
	SecondsLeft *float64 `json:"seconds_left,omitempty"`
}

// Finished is how many items have ended, one way or another.
func (p Progress) Finished() int { return p.Scored + p.Reused + p.Errors }

// Job is long work: stored, cancellable, and resumed after a crash.
type Job struct {
	ID    int64  `json:"id"`
	Kind  string `json:"kind"`
	Title string `json:"title"`
	// Subject is what the job works on, such as "version:3". Only one live job may have it.
	Subject string `json:"subject"`
	// Params is all that its kind needs to start again.
	Params   Value    `json:"-"`
	State    JobState `json:"state" enum:"queued,running,interrupted,done,failed,cancelled"`
	Owner    string   `json:"-"`
	Progress Progress `json:"progress"`
	// Message is the cause of a failure.
	Message string    `json:"message"`
	Created time.Time `json:"created"`
	Ended   time.Time `json:"ended,omitzero"`
}
