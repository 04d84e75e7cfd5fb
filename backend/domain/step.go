package domain

import (
	"cmp"
	"math"
	"strconv"
	"time"
)

// LiveDataset names the dataset that holds live traffic.
const LiveDataset = "Live traffic"

// StepKind is what an item of live traffic stands for.
type StepKind string

// The kinds of step. An item that was not recorded live has none.
const (
	Completion StepKind = "completion" // one call of a model
	Trace      StepKind = "trace"      // an agent's work, from its input to its answer
	Tool       StepKind = "tool"       // anything else that an agent did on the way
	// WholeSession is a session as it stood when someone wanted to judge it. Assize makes these itself.
	WholeSession StepKind = "session"
)

const (
	// MostSteps is how many records or scores one transaction takes.
	MostSteps = 1000
	longestID = 200
	// mostFields keeps a record from filling every menu with names.
	mostFields = 200
)

// Step is one record of what an application did.
type Step struct {
	ID        string       `json:"id" doc:"Unique in the benchmark, such as a UUID. A record that is sent again is stored once."`
	Session   string       `json:"session,omitempty" doc:"Shared by the records of one conversation. By default the parent's, or else one of its own."`
	Parent    string       `json:"parent,omitempty" doc:"The id of the trace that this is a step of, which may be sent later."`
	Kind      StepKind     `json:"kind,omitempty" enum:"completion,trace,tool" doc:"By default trace where the target is an agent, and else completion."`
	Name      string       `json:"name,omitempty" doc:"A tool's name."`
	Target    RecordTarget `json:"target,omitempty" doc:"The prompt or the agent that answered."`
	Time      time.Time    `json:"time,omitzero" required:"false" doc:"When it began. By default, when it arrives."`
	Inputs    Fields       `json:"inputs,omitempty"`
	History   Turns        `json:"history,omitempty" doc:"The messages before the output, each with a role and content."`
	Output    Value        `json:"output,omitempty" doc:"Text, or any JSON."`
	ToolCalls Value        `json:"tool_calls,omitempty"`
	Metadata  Fields       `json:"metadata,omitempty"`
	Model     string       `json:"model,omitempty"`
	Measures
	Error  string `json:"error,omitempty" doc:"Why the call failed."`
	Scores Fields `json:"scores,omitempty" doc:"Booleans or numbers that your own code worked out, by name."`
	// Trace is OpenTelemetry's id, which stands in for the session until one of its spans names that.
	Trace string `json:"-"`
}

// Measures are what a step took, as far as that is known.
type Measures struct {
	InputTokens  *float64 `json:"input_tokens,omitempty"`
	OutputTokens *float64 `json:"output_tokens,omitempty"`
	LatencyMS    *float64 `json:"latency_ms,omitempty"`
}

// Tokens is the sum of those that are known.
func (m Measures) Tokens() *float64 {
	if m.InputTokens != nil && m.OutputTokens != nil {
		return new(*m.InputTokens + *m.OutputTokens)
	}
	return cmp.Or(m.InputTokens, m.OutputTokens)
}

// Clean fills in the defaults, and refuses a record that could not be stored or shown.
func (s Step) Clean(now time.Time) (Step, error) {
	s.Session, s.Time = cmp.Or(s.Session, s.Trace, s.Parent, s.ID), cmp.Or(s.Time, now).UTC().Truncate(time.Millisecond)
	if s.Kind == "" && Target(s.Target).IsAgent() {
		s.Kind = Trace
	}
	s.Kind, s.Error = cmp.Or(s.Kind, Completion), Excerpt(s.Error, 1000)
	for _, n := range []*float64{s.InputTokens, s.OutputTokens, s.LatencyMS} {
		if n != nil && !(*n >= 0 && *n <= math.MaxInt64) {
			return s, Errorf(Invalid, "Tokens and latency cannot be %v.", *n)
		}
	}
	switch {
	case s.ID == "" || max(len(s.ID), len(s.Session), len(s.Parent)) > longestID:
		return s, Errorf(Invalid, "A record needs an id. That, its session and its parent can have %d bytes each.", longestID)
	case s.Time.Year() < 2000 || s.Time.After(now.Add(24*time.Hour)):
		return s, Errorf(Invalid, "Its time is %s. Check the clock and the unit, or leave the time out.", s.Time.Format(time.RFC3339))
	case len(s.Inputs)+len(s.Metadata) > mostFields:
		return s, Errorf(Invalid, "A record can have %d inputs and metadata entries in all. Put some in an object.", mostFields)
	}
	return s, CheckScores(s.Scores)
}

// Item is the step as it is judged, without its case and split. Its metadata also has what was recorded beside the text.
func (s Step) Item() Item {
	item := Item{SourceID: s.ID, Target: Target(s.Target), Step: s.Kind, Inputs: s.Inputs, History: s.History, ToolCalls: s.ToolCalls}
	// A failure is not an empty answer, but a call of a tool is an answer.
	if text := s.Output.Text(); text != "" || s.Error == "" && (s.Output != None || s.ToolCalls != None) {
		item.Output = &text
	}
	recorded := s.recorded()
	for _, field := range s.Metadata {
		if value, has := recorded.Get(field.Name); has && value != field.Value {
			field.Name = "own_" + field.Name
		}
		item.Metadata = append(item.Metadata, field)
	}
	item.Metadata = item.Metadata.With(recorded)
	return item
}

// recordedEntries are the metadata entries that tell of one call, and not of what was asked.
var recordedEntries = []string{"session", "time", "tool", "model", "error", "latency_ms", "input_tokens", "output_tokens", "total_tokens"}

func (s Step) recorded() (fields Fields) {
	texts := []string{s.Session, "", s.Name, s.Model, s.Error}
	if !s.Time.IsZero() {
		texts[1] = s.Time.Format(time.RFC3339Nano)
	}
	for i, text := range texts {
		if text != "" {
			fields = append(fields, Field{recordedEntries[i], TextValue(text)})
		}
	}
	for i, n := range []*float64{s.LatencyMS, s.InputTokens, s.OutputTokens, s.Tokens()} {
		if n != nil {
			fields = append(fields, Field{recordedEntries[len(texts)+i], NumberValue(*n)})
		}
	}
	return fields
}

// Said tells a record that is sent again from another that has its id.
func (s Step) Said() int64 {
	return int64(StableHash(append(Content{Inputs: s.Inputs, History: s.History}.promptParts(), string(s.Output), string(s.ToolCalls), s.Error)...))
}

// Lot is a record's place from 0 to 1 in every sample: a rate takes those below it.
func Lot(recordID string) float64 { return float64(StableHash("lot", recordID)>>11) / (1 << 53) }

// ClientScores are results of the user's own code for one record, session or output of a test run.
type ClientScores struct {
	Record  string `json:"record,omitempty" doc:"A record's id."`
	Session string `json:"session,omitempty" doc:"For the session as a whole."`
	ItemID  int64  `json:"item_id,omitempty" doc:"As given for an output of a test run."`
	Scores  Fields `json:"scores" doc:"Booleans or numbers, by name. A later one replaces an earlier."`
}

// Check refuses scores that are not for exactly one thing.
func (c ClientScores) Check() error {
	named := 0
	for _, has := range []bool{c.Record != "", c.Session != "", c.ItemID != 0} {
		if has {
			named++
		}
	}
	if named != 1 || len(c.Record+c.Session) > longestID {
		return Errorf(Invalid, "Name one record, session or item_id that the scores are for, in %d bytes at most.", longestID)
	}
	return CheckScores(c.Scores)
}

// CheckScores refuses what is neither a boolean nor a number. A null is no score, and passes.
func CheckScores(scores Fields) error {
	for _, score := range scores {
		if _, err := CleanName("each score", score.Name); err != nil {
			return err
		}
		if _, err := strconv.ParseFloat(string(score.Value), 64); err != nil && score.Value != Yes && score.Value != No && score.Value != None {
			return Errorf(Invalid, "The score %q is %s. Send true, false or a number.", score.Name, Excerpt(string(score.Value), 40))
		}
	}
	return nil
}
