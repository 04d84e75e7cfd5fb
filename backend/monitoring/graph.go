package monitoring

import (
	"cmp"
	"context"
	"slices"
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// Graph is one figure over time.
type Graph struct {
	Title string `json:"title"`
	// CriterionID is 0 for a graph of the traffic itself.
	CriterionID int64    `json:"criterion_id"`
	Unit        Unit     `json:"unit" enum:"count,share,level,number,ms"`
	Series      []Series `json:"series"`
}

// Graphs are all that a span of live traffic shows.
type Graphs struct {
	// Edges bound the intervals of time, so there is one more of them.
	Edges  []time.Time `json:"edges"`
	Graphs []Graph     `json:"graphs"`
}

// View is a choice of live traffic.
type View struct {
	Span   Span          `json:"span" enum:"hour,day,week,month,year"`
	Filter filter.Filter `json:"filter" required:"false"`
}

// Graphs has one for each criterion that has answers, and then the traffic's own.
func (m *Monitor) Graphs(ctx context.Context, view View) (g Graphs, err error) {
	if g.Edges, err = view.Span.edges(m.Now()); err != nil {
		return g, err
	}
	p := store.Period{From: g.Edges[0], To: g.Edges[len(g.Edges)-1], Filter: view.Filter}
	g.Graphs = []Graph{}
	err = m.Store.Snapshot(ctx, func(r store.Reader) error {
		criteria, err := r.ActiveCriteria()
		for _, c := range slices.DeleteFunc(criteria, func(c domain.Criterion) bool { return c.Type == domain.Text }) {
			graphs, failure := criterionGraphs(r, c, p, g.Edges)
			g.Graphs, err = append(g.Graphs, graphs...), cmp.Or(err, failure)
		}
		own, failure := trafficGraphs(r, p, g.Edges)
		g.Graphs = slices.DeleteFunc(append(g.Graphs, own...), func(g Graph) bool { return len(g.Series) == 0 })
		return cmp.Or(err, failure)
	})
	return g, err
}

// criterionGraphs has a line for each evaluator, and one for spot checks. A multi-select has a graph for each tag.
func criterionGraphs(r store.Reader, c domain.Criterion, p store.Period, edges []time.Time) ([]Graph, error) {
	graphs, rubric := []Graph{{Title: c.Name, CriterionID: c.ID, Unit: unitOf(c.Type)}}, c.Rubric
	if c.Type == domain.MultiSelect {
		graphs, rubric = nil, yesNo
		for _, tag := range c.Answers {
			graphs = append(graphs, Graph{Title: c.Name + ": " + tag.Name, CriterionID: c.ID, Unit: "share"})
		}
	}
	draw := func(s Series, each func(func(store.LiveAnswer)) error) error {
		lines := make([]line, len(graphs))
		err := each(func(a store.LiveAnswer) {
			for i := range lines {
				tagged := a
				if c.Type == domain.MultiSelect && a.Value != domain.None {
					tagged.Value = domain.BoolValue(slices.Contains(a.Value.Tags(), c.Answers[i].Name))
				}
				lines[i].at(edges, a.Time).add(tagged)
			}
		})
		for i, l := range lines {
			graphs[i].add(s, l, func(t tally) Point { return t.point(rubric) })
		}
		return err
	}
	evaluators, err := r.EvaluatorsOf(c.ID)
	for _, e := range slices.DeleteFunc(evaluators, func(e domain.Evaluator) bool { return e.Archived }) {
		err = cmp.Or(err, draw(Series{Name: e.Name, EvaluatorID: e.ID}, func(visit func(store.LiveAnswer)) error { return r.EachLiveScore(e, p, visit) }))
	}
	return graphs, cmp.Or(err, draw(Series{Name: "spot checks"}, func(visit func(store.LiveAnswer)) error { return r.EachLiveTruth(c.ID, p, visit) }))
}

var kinds = []domain.StepKind{domain.Completion, domain.Trace, domain.Tool}

// trafficGraphs keep the kinds of step apart, since a trace's time and tokens include its steps'.
func trafficGraphs(r store.Reader, p store.Period, edges []time.Time) ([]Graph, error) {
	var failures, latencies, tokens [3]line
	err := r.EachCall(p, func(c store.Call) {
		at := slices.Index(kinds, c.Kind)
		failures[at].at(edges, c.Time).addCall(c)
		if c.Latency != nil {
			latencies[at].at(edges, c.Time).measure(c.Session, *c.Latency)
		}
		if c.Tokens != nil {
			tokens[at].at(edges, c.Time).measure(c.Session, *c.Tokens)
		}
	})
	graphs := []Graph{{Title: "Volume", Unit: "count"}, {Title: "Errors", Unit: "share"}, {Title: "Median latency", Unit: "ms"}, {Title: "Mean tokens", Unit: "number"}}
	for at, kind := range kinds {
		s := Series{Name: string(kind) + "s", Step: kind}
		graphs[0].add(s, failures[at], tally.count)
		graphs[1].add(s, failures[at], func(t tally) Point { return t.point(yesNo) })
		graphs[2].add(s, latencies[at], tally.median)
		graphs[3].add(s, tokens[at], tally.mean)
	}
	return graphs, err
}

func (g *Graph) add(s Series, l line, figure func(tally) Point) {
	if s.Points, s.Whole = l.points(figure); s.Whole.N+s.Whole.Errors > 0 {
		g.Series = append(g.Series, s)
	}
}
