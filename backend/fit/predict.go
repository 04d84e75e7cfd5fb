package fit

import (
	"math"
	"slices"

	"assize/backend/domain"
)

// textReach is how many of its scales a text signal may lie from its mean, so that
// one freak, such as a very long output, cannot outvote everything else. Stored
// fits depend on it.
const textReach = 3

// Predict answers for one item. A text signal that the item lacks counts as
// average. Any other missing signal is a failure, and a failure is never a score.
func Predict(r domain.Rubric, f domain.Fit, s Signals) (domain.Verdict, error) {
	if err := Check(r, f); err != nil {
		return domain.Verdict{}, err
	}
	return Names{}.Predict(r, f, s)
}

// Predict is for a fit that has passed Check. Its errors use the names.
func (n Names) Predict(r domain.Rubric, f domain.Fit, s Signals) (v domain.Verdict, err error) {
	if r.Type == domain.MultiSelect {
		selected := make([]bool, len(r.Answers))
		v.Probabilities = make([]float64, len(r.Answers))
		for _, head := range f.Heads {
			sum, err := n.sumOf(head, s)
			if err != nil {
				return domain.Verdict{}, err
			}
			at := tagAt(r, head.Tag)
			selected[at], v.Probabilities[at] = sum >= head.Cuts[0], logistic(sum-head.Cuts[0])
		}
		v.Value = r.SelectedValue(selected)
		return v, nil
	}
	head := f.Heads[0]
	sum, err := n.sumOf(head, s)
	if err != nil {
		return v, err
	}
	v.Value = r.LevelValue(levelOf(sum, head.Cuts))
	if r.Type == domain.YesNo {
		// Counting from the cut keeps the odds on the same side as the answer.
		odds := sum - head.Cuts[0]
		v.Raw, v.Probabilities = &odds, []float64{logistic(-odds), logistic(odds)}
	} else {
		v.Raw = new(min(max(sum, float64(r.Min)), float64(r.Max())))
	}
	return v, nil
}

func (n Names) sumOf(head domain.Head, s Signals) (float64, error) {
	sum := head.Base
	for _, term := range head.Terms {
		x, ok := s.get(term.Signal)
		if ok {
			sum += term.Weight * standard(term, x)
		} else if kindOf(term.Signal) != Text {
			return 0, domain.Errorf(domain.Conflict, "This item lacks %s, which the evaluator needs. Score it with that first, or align again without it.", n.Describe(term.Signal))
		}
	}
	if !finite(sum) {
		return 0, domain.Errorf(domain.Invalid, "The fit's sum is too large to work with. Use smaller weights or larger scales.")
	}
	return sum, nil
}

func standard(term domain.Term, x float64) float64 {
	z := (placed(term.Steps, x) - term.Mean) / term.Scale
	if math.Abs(z) > textReach && kindOf(term.Signal) == Text {
		return math.Copysign(textReach, z)
	}
	return z
}

// placed is x's place among the steps, or x itself if there are none. Equal steps share their middle place.
func placed(steps []float64, x float64) float64 {
	if len(steps) == 0 {
		return x
	}
	x = min(max(x, steps[0]), steps[len(steps)-1])
	first, exact := slices.BinarySearch(steps, x)
	if exact {
		return float64(first+levelOf(x, steps)-1) / 2
	}
	return float64(first) - (steps[first]-x)/(steps[first]-steps[first-1])
}

func levelOf(sum float64, cuts []float64) (level int) {
	for level < len(cuts) && sum >= cuts[level] {
		level++
	}
	return level
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func tagAt(r domain.Rubric, tag string) int {
	return slices.IndexFunc(r.Answers, func(a domain.Answer) bool { return a.Name == tag })
}
