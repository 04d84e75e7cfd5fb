package domain

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Language is what a code evaluator is written in.
type Language string

// The languages.
const (
	Python     Language = "python"
	JavaScript Language = "javascript"
)

// Name is as people write it.
func (l Language) Name() string {
	return map[Language]string{Python: "Python", JavaScript: "JavaScript"}[l]
}

// ResultType is what a code evaluator's function returns.
type ResultType string

// The types of result.
const (
	Boolean ResultType = "boolean"
	Float   ResultType = "float"
)

// MaxSource is the most bytes of code that an evaluator may have.
const MaxSource = 200_000

// SimilarityVariable is the one variable that takes a model: the cosine of the output's embedding with the reference's.
const SimilarityVariable = "reference_similarity"

// Code is all that decides what a code evaluator's version answers.
type Code struct {
	Language Language   `json:"language" enum:"python,javascript"`
	Source   string     `json:"source"`
	Result   ResultType `json:"result" enum:"boolean,float"`
	// Check is the ready-made check that Source was written from. Only Source is ever run.
	Check *Check `json:"check,omitempty"`
	// Target, unless empty, narrows the evaluator to the items of one prompt or agent.
	Target Target `json:"target,omitempty"`
	// Thresholds turn a float into an answer: each one that it reaches is one level up.
	Thresholds []float64 `json:"thresholds,omitempty"`
	// LowerIsBetter has a float reach a threshold by being at most that.
	LowerIsBetter bool `json:"lower_is_better,omitempty"`
}

// Check is a ready-made check with its settings.
type Check struct {
	Name     string `json:"name"`
	Settings Fields `json:"settings,omitempty"`
}

// ReadsReference reports whether the code is given an item's reference, or anything drawn from it.
func (c Code) ReadsReference() bool {
	return strings.Contains(c.Source, string(ReferencePart)) || c.NeedsEmbedder()
}

// NeedsEmbedder reports whether the code mentions SimilarityVariable.
func (c Code) NeedsEmbedder() bool { return strings.Contains(c.Source, SimilarityVariable) }

// Clean fills in the defaults for a rubric, and refuses code whose result could not answer it.
func (c Code) Clean(r Rubric) (Code, error) {
	target, err := ParseTarget(string(c.Target))
	c.Target, c.Source = target, strings.ReplaceAll(c.Source, "\r\n", "\n")
	if c.Result == Boolean || r.Type == Number {
		c.Thresholds, c.LowerIsBetter = nil, false
	} else if r.Type == YesNo && len(c.Thresholds) == 0 {
		c.Thresholds = []float64{0.5}
	}
	switch {
	case err != nil:
		return c, err
	case c.Language.Name() == "":
		return c, Errorf(Invalid, "%q is not a language that Assize runs. Use python or javascript.", c.Language)
	case c.Result != Boolean && c.Result != Float:
		return c, Errorf(Invalid, "%q is not a type of result. Use boolean or float.", c.Result)
	case len(c.Source) > MaxSource:
		return c, Errorf(Invalid, "The code is longer than %d KB. Shorten it.", MaxSource/1000)
	case r.Type == Text || r.Type == MultiSelect:
		return c, Errorf(Invalid, "Code answers a yes/no criterion, a scale or a number. Choose one of those, or let it stand alone.")
	case c.Result == Boolean && r.Type != YesNo:
		return c, Errorf(Invalid, "A boolean answers only a yes/no criterion. Make the result a float, or let it stand alone.")
	}
	return c, c.checkThresholds(r)
}

func (c Code) checkThresholds(r Rubric) error {
	if len(c.Thresholds) == 0 {
		if c.LowerIsBetter {
			return Errorf(Invalid, "Without thresholds the result is taken as the level itself, so lower cannot be better. Give the thresholds.")
		}
		return nil
	}
	if len(c.Thresholds) != len(r.Answers)-1 {
		return Errorf(Invalid, "This criterion takes %s, one between each answer and the next, and has been given %d.", Count(len(r.Answers)-1, "threshold"), len(c.Thresholds))
	}
	rising := make([]float64, len(c.Thresholds))
	for i, threshold := range c.Thresholds {
		if rising[i] = c.oriented(threshold); !(math.Abs(threshold) <= math.MaxFloat64) {
			return Errorf(Invalid, "A threshold must be a finite number.")
		}
	}
	if !slices.IsSorted(rising) {
		return Errorf(Invalid, "Each threshold must be at least as hard to reach as the one before it. Put them in order.")
	}
	return nil
}

// oriented is a result with its sign set so that more is better.
func (c Code) oriented(x float64) float64 {
	if c.LowerIsBetter {
		return -x
	}
	return x
}

// Answer turns a finite float into the rubric's answer.
func (c Code) Answer(r Rubric, x float64) (Verdict, error) {
	if r.Type == Number {
		return Verdict{Value: NumberValue(x)}, nil
	}
	level := 0
	for level < len(c.Thresholds) && c.oriented(x) >= c.oriented(c.Thresholds[level]) {
		level++
	}
	if len(c.Thresholds) == 0 {
		nearest := math.Floor(x + 0.5)
		if nearest < float64(r.Min) || nearest > float64(r.Max()) {
			return Verdict{}, Errorf(Invalid, "evaluate returned %v, which is not on the scale from %d to %d. Return a level, or set thresholds.", x, r.Min, r.Max())
		}
		level = int(nearest) - r.Min
	}
	return Verdict{Value: r.LevelValue(level), Raw: &x}, nil
}

// Rule puts the thresholds in words, and is empty without any.
func (c Code) Rule(r Rubric) string {
	var parts []string
	for i, threshold := range c.Thresholds[:min(len(c.Thresholds), max(len(r.Answers)-1, 0))] {
		parts = append(parts, fmt.Sprintf("%s at %v or %s", r.Format(r.LevelValue(i+1)), threshold, map[bool]string{true: "less", false: "more"}[c.LowerIsBetter]))
	}
	return strings.Join(parts, "; ")
}

// Evidence is a verdict as one number, of which more is better. An abstention lies between
// good and bad, so that a function which only ever says no, or nothing, still tells the two apart.
func (c Code) Evidence(r Rubric, v Verdict) float64 {
	switch n := len(c.Thresholds); {
	case v.Raw != nil:
		return c.oriented(*v.Raw)
	case c.Result == Boolean:
		return map[Value]float64{No: -1, Yes: 1}[v.Value]
	case n > 0:
		return c.oriented(c.Thresholds[(n-1)/2]+c.Thresholds[n/2]) / 2
	}
	return float64(r.Min+r.Max()) / 2
}
