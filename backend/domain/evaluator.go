package domain

import (
	"slices"
	"time"
)

// EvaluatorKind is how an evaluator comes by its answers.
type EvaluatorKind string

// The kinds of evaluator.
const (
	JudgeKind   EvaluatorKind = "judge"   // an LLM prompt that Assize runs
	CodeKind    EvaluatorKind = "code"    // a function that Assize runs in its sandbox
	TrainedKind EvaluatorKind = "trained" // a fit over signals, with no prompt of its own
	ClientKind  EvaluatorKind = "client"  // scores that were made elsewhere and sent in
)

// Evaluator answers one criterion automatically. Its name is unique within the criterion.
type Evaluator struct {
	ID          int64         `json:"id"`
	CriterionID int64         `json:"criterion_id"`
	Name        string        `json:"name"`
	Kind        EvaluatorKind `json:"kind" enum:"judge,code,trained,client"`
	// Sent marks the client that takes the scores which programs send for its criterion.
	Sent     bool    `json:"sent"`
	Archived bool    `json:"archived"`
	InUse    Version `json:"in_use"`
	// Draft is an edit of a judge that is not a version yet.
	Draft *Judge `json:"draft,omitempty"`
}

// Version is one numbered state of an evaluator. Its design never changes.
type Version struct {
	ID          int64 `json:"id"`
	EvaluatorID int64 `json:"evaluator_id"`
	Number      int   `json:"number"`
	// Tuned is set for a version made after results could be seen. Its headline
	// figure then comes from the test split alone.
	Tuned bool `json:"tuned"`
	Design
	Created time.Time `json:"created"`
	// Name is the user's own reminder of what the version tried.
	Name      string      `json:"name"`
	Validated *Validation `json:"validated,omitempty"`
}

// Validation is a user's word that a version was checked outside this benchmark. It
// lapses when the criterion's meaning or the model changes.
type Validation struct {
	Reason           string `json:"reason"`
	CriterionVersion int    `json:"criterion_version"`
	// Digest is empty where the version's models had not been seen.
	Digest string `json:"digest"`
}

// Design is how a version comes by its answers. A client's is empty.
type Design struct {
	Judge *Judge `json:"judge,omitempty"`
	Code  *Code  `json:"code,omitempty"`
	// Fit, if there is one, has the last word: the judge's verdict is one of its signals.
	Fit *Fit `json:"fit,omitempty"`
	// Embedder is the model behind the fit's embedding signals, or the code's SimilarityVariable.
	Embedder string `json:"embedder,omitempty"`
}

// Runs reports whether Assize itself makes the scores.
func (d Design) Runs() bool { return d.Judge != nil || d.Code != nil || d.Fit != nil }

// Target is the one prompt or agent that the design is for, if there is one.
func (d Design) Target() Target {
	if d.Code == nil {
		return ""
	}
	return d.Code.Target
}

// IndexIn finds the version that has this very design, or gives -1.
func (d Design) IndexIn(versions []Version) int {
	wanted := JSON(d)
	return slices.IndexFunc(versions, func(v Version) bool { return JSON(v.Design) == wanted })
}

// Models names the models that the design calls, each with its host if that is not Ollama.
func (d Design) Models() (names []string) {
	if d.Judge != nil {
		names = append(names, ModelAt(d.Judge.Model, d.Judge.Host))
	}
	if d.Embedder != "" {
		names = append(names, d.Embedder)
	}
	return names
}

// ModelAt tells apart two servers' models of one name.
func ModelAt(model, host string) string {
	if host == "" {
		return model
	}
	return model + " at " + host
}

// Verdict is an evaluator's answer, with what lies behind it.
type Verdict struct {
	Value Value `json:"value"`
	// Raw is the unrounded answer: the log-odds of yes, a scale's expected level, or the float that code returned.
	Raw *float64 `json:"raw,omitempty"`
	// Probabilities follow the rubric's Answers. For a multi-select, each is that tag's own.
	Probabilities []float64 `json:"probabilities,omitempty"`
	Rationale     string    `json:"rationale,omitempty"`
	// Abstained is set where code chose to give no Value, which is no failure.
	Abstained bool `json:"abstained,omitempty"`
}

// Score is one version's verdict on one item, or the error that it met.
type Score struct {
	VersionID int64 `json:"version_id"`
	ItemID    int64 `json:"item_id"`
	Verdict
	// Error is set exactly when there is neither a Value nor an abstention.
	Error string `json:"error,omitempty"`
	// Stale is set when something that the evaluator read has changed since.
	Stale       bool      `json:"stale"`
	ModelDigest string    `json:"model_digest,omitempty"`
	Time        time.Time `json:"time"`
}
