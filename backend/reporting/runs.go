package reporting

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/stats"
	"assize/backend/store"
)

// WantedRuns names two runs, and the cases to compare them on.
type WantedRuns struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
	filter.Scope
}

// Line is how one criterion, or one of its tags, changed between two runs, by one source. It is of the cases that both have answers for.
type Line struct {
	Source
	Tag  string      `json:"tag"`
	Type domain.Type `json:"type" enum:"yes_no,scale,multi_select,number"`
	// Lead is set for the criterion's first source.
	Lead bool     `json:"lead"`
	From *float64 `json:"from"`
	To   *float64 `json:"to"`
	stats.Shift
	// Up and Down count the cases that rose and fell. For yes/no and a scale, up is better.
	Up   int `json:"up"`
	Down int `json:"down"`
	// Shared counts the cases that both runs have, and Errors those of them in which an output or a score is missing.
	Shared int `json:"shared"`
	Errors int `json:"errors"`
	// Reading is "up" or "down" only where the interval leaves out 0.
	Reading string `json:"reading" enum:"unknown,noise,up,down"`

	from, to map[string]said
}

// RunComparison is the change from one run to another.
type RunComparison struct {
	From  domain.Run `json:"from"`
	To    domain.Run `json:"to"`
	Lines []Line     `json:"lines"`
}

// CompareRuns has a line for each source that either run applies, or that has answers in both.
func CompareRuns(ctx context.Context, st *store.Store, wanted WantedRuns) (c RunComparison, err error) {
	err = st.Snapshot(ctx, func(r store.Reader) error {
		c, err = compareRuns(r, wanted)
		return err
	})
	return c, err
}

func compareRuns(r store.Reader, wanted WantedRuns) (c RunComparison, err error) {
	p, err := pairOf(r, wanted)
	if err != nil {
		return c, err
	}
	c = RunComparison{p.from, p.to, []Line{}}
	criteria, err := r.ActiveCriteria()
	for _, criterion := range criteria {
		sources, err := sourcesOf(r, criterion)
		if err != nil {
			return c, err
		}
		lead := true
		for _, source := range sources {
			line, err := p.line(r, source)
			if err != nil {
				return c, err
			}
			tags := []string{""}
			if criterion.Type == domain.MultiSelect {
				tags = criterion.SelectedValue(slices.Repeat([]bool{true}, len(criterion.Answers))).Tags()
			}
			before := len(c.Lines)
			for _, tag := range tags {
				if line.Lead = lead; line.measure(tag) > 0 || line.Shared > 0 && slices.Contains(slices.Concat(p.from.Evaluators, p.to.Evaluators), source.EvaluatorID) {
					c.Lines = append(c.Lines, line)
				}
			}
			lead = lead && len(c.Lines) == before
		}
	}
	return c, err
}

// pair is two runs, with the choice of their cases.
type pair struct {
	from, to domain.Run
	within   filter.Filter
	split    domain.Split
	// answered has every case that the second run has an item for, chosen or not.
	answered map[string]bool
}

func pairOf(r store.Reader, wanted WantedRuns) (p pair, err error) {
	if p.to, err = r.Run(wanted.To); err != nil {
		return p, err
	}
	if p.from, err = r.Run(cmp.Or(wanted.From, wanted.To)); err != nil {
		return p, err
	}
	items, err := r.Identities(filter.InDataset(p.to.DatasetID))
	if p.answered = casesIn(items); err != nil {
		return p, err
	}
	if p.within, err = r.Resolve(wanted.Scope); err != nil || wanted.Scope == (filter.Scope{}) {
		return p, err
	}
	if wanted.Split != "" {
		// Resolve has checked it.
		p.split, _ = domain.ParseSplit(wanted.Split)
	}
	both := filter.Filter{Any: []filter.Filter{filter.InDataset(p.from.DatasetID), filter.InDataset(p.to.DatasetID)}}
	if wanted.Slice != "" {
		// Resolve has found it.
		slice, _ := r.SliceNamed(wanted.Slice)
		if unsorted, err := unsortedOutputs(r, slice, both); err != nil || unsorted > 0 {
			return p, cmp.Or(err, domain.Errorf(domain.Conflict, "%s of these runs are not sorted into or out of %q yet. Score the runs, and mend any error of the slice's.", domain.Count(unsorted, "item"), slice.Name))
		}
	}
	// A case is in a slice if either run's answer is, or a slice on outputs would part the pairs.
	inside, err := r.Identities(filter.And(both, p.within))
	if err != nil {
		return p, err
	}
	byCase, err := r.ItemsOfGroups(store.ByCase, slices.Collect(maps.Keys(casesIn(inside))))
	p.within = filter.Items(slices.Concat(slices.Collect(maps.Values(byCase))...))
	return p, err
}

func casesIn(items []store.Identity) map[string]bool {
	cases := map[string]bool{}
	for _, item := range items {
		cases[item.Case] = true
	}
	return cases
}

func (p pair) line(r store.Reader, source Source) (l Line, err error) {
	l = Line{Source: source, Type: source.criterion.Type}
	if l.from, err = source.saidOf(r, p.from, p.within, p.split); err == nil {
		l.to, err = source.saidOf(r, p.to, p.within, p.split)
	}
	return l, err
}

// paired yields, in order, each case that both runs have answers for.
func (l *Line) paired(yield func(name string, from, to said) bool) {
	for _, name := range slices.Sorted(maps.Keys(l.to)) {
		if from, to := l.from[name], l.to[name]; len(from.outcomes) > 0 && len(to.outcomes) > 0 && !yield(name, from, to) {
			return
		}
	}
}

// difference leaves out what rounding alone makes.
func difference(from, to float64) float64 {
	if math.Abs(to-from) <= 1e-12*max(math.Abs(from), math.Abs(to)) {
		return 0
	}
	return to - from
}

// measure fills in the figures, and gives how many cases they rest on.
func (l *Line) measure(tag string) int {
	*l = Line{Source: l.Source, Type: l.Type, Lead: l.Lead, Tag: tag, Reading: "unknown", from: l.from, to: l.to}
	for name, to := range l.to {
		if from, shared := l.from[name]; shared {
			if l.Shared++; from.failed+from.missing+to.failed+to.missing > 0 {
				l.Errors++
			}
		}
	}
	var differences []float64
	var sumFrom, sumTo float64
	l.paired(func(_ string, from, to said) bool {
		d := difference(from.mean(tag), to.mean(tag))
		if differences, sumFrom, sumTo = append(differences, d), sumFrom+from.mean(tag), sumTo+to.mean(tag); d > 0 {
			l.Up++
		} else if d < 0 {
			l.Down++
		}
		return true
	})
	if l.Shift = stats.Paired(l.criterion.Rubric, differences); l.Cases > 0 {
		l.From, l.To = new(sumFrom/float64(l.Cases)), new(sumTo/float64(l.Cases))
	}
	switch {
	case l.Low == nil || l.High == nil:
	case *l.Low > 0:
		l.Reading = "up"
	case *l.High < 0:
		l.Reading = "down"
	default:
		l.Reading = "noise"
	}
	return l.Cases
}

// Title names the line's criterion, with its tag.
func (l Line) Title() string {
	if l.Tag != "" {
		return fmt.Sprintf("%s: %s", l.Criterion, l.Tag)
	}
	return l.Criterion
}
