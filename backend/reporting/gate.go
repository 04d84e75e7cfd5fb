package reporting

import (
	"cmp"
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/store"
)

// How a gate can end, from best to worst.
const (
	Pass         = "pass"
	Inconclusive = "inconclusive"
	Fail         = "fail"
)

// DefaultMargin is the share of a criterion's range by which a run may be worse than another.
const DefaultMargin = 0.05

// Bound is a line that a criterion's pass rate or average must be above, or with AtMost below.
type Bound struct {
	CriterionID int64
	Line        float64
	AtMost      bool
}

// Gate is what a run must meet.
type Gate struct {
	// WantedRuns has the run as To, and as From the one that it may be no worse than, or 0.
	WantedRuns
	Bounds []Bound
	// Criteria are those to hold against From. Without any, they are all yes/no criteria and scales that it has answers for.
	Criteria []int64
	Margin   float64
}

// Condition is one part of a gate, and how the run fared.
type Condition struct {
	Source
	Name   string `json:"name"`
	Status string `json:"status"`
	// Cell is the figure, or its change, without the errors.
	Cell
	Line   float64 `json:"line"`
	Errors int     `json:"errors"`
	// LeftOut counts the cases that do not count: the source abstained or has no label, or the other run has no answer.
	LeftOut int `json:"left_out"`
	// CasesNeeded is about how many in all would settle an inconclusive one, and 0 where none would.
	CasesNeeded int    `json:"cases_needed"`
	Sentence    string `json:"sentence"`
}

// Ruling is how a gate ended: as the worst of its conditions did.
type Ruling struct {
	Run        string      `json:"run"`
	Status     string      `json:"status"`
	Conditions []Condition `json:"conditions"`
}

// Check refuses a gate that no run could be held to, before any is made.
func (g Gate) Check(r store.Reader) error {
	if len(g.Bounds) == 0 && g.From == 0 {
		return domain.Errorf(domain.Invalid, "A gate needs a threshold, or a run to be no worse than.")
	} else if !(g.Margin >= 0 && g.Margin < 1) {
		return domain.Errorf(domain.Invalid, "A margin is a share from 0 to under 1, such as 0.05 for 5 points.")
	}
	for _, bound := range g.Bounds {
		c, err := r.Criterion(bound.CriterionID)
		worst, best, bounded := ends(c.Rubric)
		switch {
		case err != nil:
			return err
		case c.Type == domain.Text || c.Type == domain.MultiSelect:
			return domain.Errorf(domain.Invalid, "%q has no pass rate or average, so it can have no threshold.", c.Name)
		case bounded && !(bound.Line >= amount(worst, "") && bound.Line <= amount(best, "")):
			return domain.Errorf(domain.Invalid, "A threshold for %q is from %v to %v, which %v is not.", c.Name, amount(worst, ""), amount(best, ""), bound.Line)
		}
	}
	for _, id := range g.Criteria {
		if c, err := r.Criterion(id); err != nil {
			return err
		} else if _, _, bounded := ends(c.Rubric); !bounded {
			return domain.Errorf(domain.Invalid, "%q has no good and bad end, so no run is worse on it. Give it a threshold if it is a number.", c.Name)
		}
	}
	return nil
}

func ends(r domain.Rubric) (worst, best domain.Value, bounded bool) {
	if r.Type != domain.YesNo && r.Type != domain.Scale {
		return domain.None, domain.None, false
	}
	return r.LevelValue(0), r.LevelValue(len(r.Answers) - 1), true
}

// Rule holds a run to a gate.
func Rule(ctx context.Context, st *store.Store, g Gate) (ruling Ruling, err error) {
	err = st.Snapshot(ctx, func(r store.Reader) error {
		p, err := pairOf(r, g.WantedRuns)
		if err = cmp.Or(g.Check(r), err); err != nil {
			return err
		}
		criteria, err := r.Criteria()
		if ruling.Run = p.to.Name; err != nil {
			return err
		}
		for _, c := range criteria {
			conditions, err := g.conditionsOn(r, p, c)
			if ruling.Conditions = append(ruling.Conditions, conditions...); err != nil {
				return err
			}
		}
		if g.From != 0 && len(ruling.Conditions) == len(g.Bounds) {
			return domain.Errorf(domain.Conflict, "%q has no scores or labels for a yes/no criterion or a scale, so nothing can be held against it. Add an evaluator.", p.from.Name)
		}
		return nil
	})
	order := []string{Pass, Inconclusive, Fail}
	for _, c := range ruling.Conditions {
		ruling.Status = order[max(slices.Index(order, ruling.Status), slices.Index(order, c.Status))]
	}
	return ruling, err
}

func (g Gate) conditionsOn(r store.Reader, p pair, c domain.Criterion) (conditions []Condition, _ error) {
	_, _, bounded := ends(c.Rubric)
	named := slices.Contains(g.Criteria, c.ID)
	against := g.From != 0 && (named || len(g.Criteria) == 0 && bounded && !c.Archived)
	bounds := slices.DeleteFunc(slices.Clone(g.Bounds), func(b Bound) bool { return b.CriterionID != c.ID })
	if !against && len(bounds) == 0 {
		return nil, nil
	}
	line, found, err := p.leadLine(r, c)
	if err != nil {
		return nil, err
	}
	for _, bound := range bounds {
		conditions = append(conditions, line.within(bound))
	}
	if against && (found || named) {
		conditions = append(conditions, line.noWorse(p, g.Margin))
	}
	return conditions, nil
}

// leadLine is that of the first evaluator that either run applies, or else of the first source that has answers for both.
func (p pair) leadLine(r store.Reader, c domain.Criterion) (line Line, found bool, _ error) {
	sources, err := sourcesOf(r, c)
	applied := func(s Source) bool {
		return slices.Contains(slices.Concat(p.to.Evaluators, p.from.Evaluators), s.EvaluatorID)
	}
	if at := slices.IndexFunc(sources, applied); at >= 0 {
		line, err = p.line(r, sources[at])
		return line, true, err
	}
	for _, source := range sources {
		if line, err = p.line(r, source); err != nil || line.measure("") > 0 {
			return line, true, err
		}
	}
	return line, false, err
}
