// Package fit learns, from a hundred labels or so, how to turn signals about an
// item into the answer that people would give. A signal is a named number: a
// judge's verdict, a sub-question's, another evaluator's score, a likeness of
// embeddings, or a measure of the text itself.
//
// Every result depends only on its arguments. The package calls no model and
// stores nothing. docs/fitting.md has the method.
package fit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"assize/backend/domain"
)

// Signals are the numbers known about one item. Each name is "KIND:rest".
type Signals map[string]float64

// The kinds of signal.
const (
	Text      = "text"      // "text:MEASURE" or "text:MEASURE:SOURCE", from TextSignals
	Verdict   = "verdict"   // "verdict:" or "verdict:TAG", the judge's own answer
	Checks    = "check"     // "check:ID", the log-odds of yes to a sub-question
	Evaluator = "evaluator" // "evaluator:ID" or "evaluator:ID:TAG", the score of another evaluator's version
	Embedding = "embedding" // "embedding:SOURCE", the cosine of the output with one of Sources
)

// CheckSignal names the answer to a check by its wording, so that editing the other checks changes nothing.
func CheckSignal(question string) string {
	return fmt.Sprintf("%s:%08x", Checks, uint32(domain.StableHash("check", question)))
}

// SourceSignal names a version's score.
func SourceSignal(versionID int64) string { return fmt.Sprint(domain.SourcePrefix, versionID) }

// Touches reports whether any of the names, which may be prefixes themselves, has a part in the prefix.
func Touches(names []string, prefix string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return under(name, prefix) || under(prefix, name) })
}

// bareOdds stands in for the log-odds of a yes that came without a probability,
// so that it can be mixed with verdicts that have one.
const bareOdds = 3

// VerdictSignals turns an answer into signals, one for each tag of a multi-select.
// The prefix is "verdict", or from CheckSignal or SourceSignal. A failure gives none.
func VerdictSignals(prefix string, r domain.Rubric, v domain.Verdict) Signals {
	signals, name := Signals{}, strings.TrimSuffix(prefix, ":")
	if v.Value == domain.None || r.Type == domain.Text {
		return signals
	}
	weighed := len(v.Probabilities) > 0 && len(v.Probabilities) == len(r.Answers)
	if r.Type == domain.MultiSelect {
		for i, has := range r.Selected(v.Value) {
			odds := bare(has)
			if weighed {
				odds = logOdds(v.Probabilities[i])
			}
			signals[name+":"+r.Answers[i].Name] = odds
		}
		return signals
	}
	if name == Verdict {
		name += ":"
	}
	switch {
	case v.Raw != nil:
		signals[name] = *v.Raw
	case weighed && r.Type == domain.YesNo:
		signals[name] = logOdds(v.Probabilities[1])
	case weighed:
		for level, p := range v.Probabilities {
			signals[name] += p * float64(r.Min+level)
		}
	case r.Type == domain.YesNo:
		signals[name] = bare(v.Value == domain.Yes)
	default:
		if n, ok := v.Value.Number(); ok {
			signals[name] = n
		}
	}
	return signals
}

func bare(yes bool) float64 {
	if yes {
		return bareOdds
	}
	return -bareOdds
}

func logOdds(p float64) float64 {
	const least = 1e-9
	p = min(max(p, least), 1-least)
	return math.Log(p / (1 - p))
}

// get treats a signal that is not a finite number as missing.
func (s Signals) get(name string) (float64, bool) {
	x, ok := s[name]
	return x, ok && finite(x)
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func kindOf(signal string) string {
	kind, _, _ := strings.Cut(signal, ":")
	return kind
}

// directed reports whether a signal is someone's answer, whose direction is settled before it is weighed.
func directed(signal string) bool {
	kind := kindOf(signal)
	return kind == Verdict || kind == Checks || kind == Evaluator
}

// tagOf is the tag that a directed signal speaks of, if any.
func tagOf(signal string) string {
	kind, rest, _ := strings.Cut(signal, ":")
	if kind != Verdict {
		_, rest, _ = strings.Cut(rest, ":")
	}
	return rest
}

// under matches whole parts of a name, so "evaluator:1" does not take in "evaluator:12".
func under(signal, prefix string) bool {
	rest, ok := strings.CutPrefix(signal, strings.TrimSuffix(prefix, ":"))
	return ok && (rest == "" || rest[0] == ':')
}
