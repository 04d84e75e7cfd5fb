package reporting

import (
	"fmt"
	"maps"
	"slices"

	"assize/backend/domain"
	"assize/backend/stats"
)

// within counts each error as the worst answer for a pass, and as the best for a failure.
func (l Line) within(bound Bound) Condition {
	rubric := l.criterion.Rubric
	c := Condition{Source: l.Source, Line: bound.Line, Name: fmt.Sprintf("%s is at %s %s", l.Criterion, map[bool]string{false: "least", true: "most"}[bound.AtMost], Amount(l.Type, bound.Line))}
	with := func(filler domain.Value) Cell {
		var answers []stats.Answer
		c.Errors = 0
		for name, one := range l.to {
			for _, o := range one.outcomes {
				answers = append(answers, stats.Answer{Case: name, Value: o.Score})
			}
			c.Errors, answers = c.Errors+one.failed+one.missing, append(answers, slices.Repeat([]stats.Answer{{Case: name, Value: filler}}, one.failed+one.missing)...)
		}
		s := stats.Summarise(rubric, answers)
		return Cell{s.N, s.Cases, s.Mean, s.Low, s.High}
	}
	for _, one := range l.to {
		if one.count() == 0 {
			c.LeftOut++
		}
	}
	worst, best, bounded := ends(rubric)
	c.Cell = with(domain.None)
	low, high := with(worst).Low, with(best).High
	if !bounded && c.Errors > 0 {
		// A number has no worst, so with errors only a failure can be seen.
		if bound.AtMost {
			high = nil
		} else {
			low = nil
		}
	}
	c.decide(low, high, bound.AtMost, "It is", func(x float64) string { return Amount(l.Type, x) })
	return c
}

// noWorse is like within, on each case's change. A case that a file leaves out is an error too.
func (l Line) noWorse(p pair, margin float64) Condition {
	worst, best, _ := ends(l.criterion.Rubric)
	bottom, top := amount(worst, ""), amount(best, "")
	show := func(x float64) string {
		if l.Type == domain.YesNo {
			return fmt.Sprintf("%+.1f points", 100*x)
		}
		return fmt.Sprintf("%+.2f", x)
	}
	l.measure("")
	c := Condition{Source: l.Source, Name: fmt.Sprintf("%s is no worse than in %s", l.Criterion, p.from.Name), Line: -margin*(top-bottom) + 0,
		Cell: Cell{l.Cases, l.Cases, l.Difference, l.Low, l.High}}
	filled := func(s said, filler float64) float64 {
		sum := filler * float64(s.failed+s.missing)
		for _, o := range s.outcomes {
			sum += amount(o.Score, "")
		}
		return sum / float64(s.count())
	}
	var pessimistic, optimistic []float64
	for _, name := range slices.Sorted(maps.Keys(l.from)) {
		from := l.from[name]
		to, has := l.to[name]
		if from.missing = 0; !has && p.to.CasesFrom == 0 && !p.answered[name] {
			to.missing = 1
		}
		if from.count() > 0 && to.count() > 0 {
			c.Errors += min(from.failed+to.failed+to.missing, 1)
			pessimistic, optimistic = append(pessimistic, filled(to, bottom)-filled(from, top)), append(optimistic, filled(to, top)-filled(from, bottom))
		}
	}
	for name, to := range l.to {
		if from := l.from[name]; from.count() == from.missing || to.count() == 0 {
			c.LeftOut++
		}
	}
	c.decide(stats.Paired(l.criterion.Rubric, pessimistic).Low, stats.Paired(l.criterion.Rubric, optimistic).High, false, "It changed by", show)
	return c
}

// decide takes the furthest ends that the figure's interval could have, whatever the errors hide.
func (c *Condition) decide(low, high *float64, atMost bool, opening string, show func(float64) string) {
	above, below := low != nil && *low >= c.Line, high != nil && *high < c.Line
	if atMost {
		above, below = high != nil && *high <= c.Line, low != nil && *low > c.Line
	}
	switch c.Status, c.Sentence = Inconclusive, fmt.Sprintf("There are too few answers by %s.", c.Source.Name()); {
	case c.Low == nil:
	case above:
		c.Status = Pass
	case below:
		c.Status = Fail
	}
	if c.Low != nil {
		c.Sentence = fmt.Sprintf("%s %s (%s to %s) on %s, by %s, and the line is %s.", opening, show(*c.Value), show(*c.Low), show(*c.High), domain.Count(c.Cases, "case"), c.Source.Name(), show(c.Line))
	}
	if c.Errors > 0 {
		c.Sentence += fmt.Sprintf(" %s an output or a score, which counts against passing.", map[bool]string{true: "1 lacks", false: fmt.Sprint(c.Errors, " lack")}[c.Errors == 1])
	}
	if c.LeftOut > 0 {
		c.Sentence += fmt.Sprintf(" That leaves out %s with no answer to count.", domain.Count(c.LeftOut, "case"))
	}
	if c.Low == nil && c.EvaluatorID == 0 {
		c.Sentence += " Label the outputs, or give the run an evaluator for it."
	}
	if c.Status == Inconclusive && c.Low != nil && *c.Low <= c.Line && c.Line <= *c.High {
		if c.CasesNeeded = stats.CasesToSettle(c.Cases, *c.Value, *c.Low, *c.High, c.Line); c.CasesNeeded > 0 {
			c.Sentence += fmt.Sprintf(" About %s in all would settle it.", domain.Count(c.CasesNeeded, "case"))
		} else {
			c.Sentence += " It is too near the line for more cases to settle it."
		}
	}
	if c.Doubt != "" {
		c.Sentence += fmt.Sprintf(" %s is not trusted.", c.Evaluator)
	}
}
