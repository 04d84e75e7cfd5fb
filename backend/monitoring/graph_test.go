package monitoring_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/labelling"
	"assize/backend/monitoring"
	"assize/backend/reporting"
)

func graph(t *testing.T, b *at.Bench, title string) monitoring.Graph {
	all := at.Must(b.Monitor.Graphs(t.Context(), monitoring.View{Span: "day"})).Graphs
	at := slices.IndexFunc(all, func(g monitoring.Graph) bool { return g.Title == title })
	require.NotEqual(t, -1, at, "there is no graph of %s", title)
	return all[at]
}

func ago(d time.Duration) string {
	return fmt.Sprintf(`, "time": %q`, time.Now().Add(-d).Format(time.RFC3339))
}

func filled(s monitoring.Series) (values []float64) {
	for _, p := range s.Points {
		if p.Value != nil {
			values = append(values, *p.Value)
		}
	}
	return values
}

func TestGraphsHaveGapsWhereThereWasNoTraffic(t *testing.T) {
	b := bench(t)
	polite(b)
	b.Record(slices.Concat(at.Traffic("a", 30, "good", ago(9*time.Hour)+`, "latency_ms": 100, "output_tokens": 7`), at.Traffic("b", 10, "bad", ago(3*time.Hour)+`, "latency_ms": 900`),
		at.Traffic("c", 10, "", ago(3*time.Hour)+`, "error": "x"`), at.Traffic("old", 5, "bad", ago(48*time.Hour)))...)
	b.CatchUp()
	for title, wanted := range map[string][]float64{"correct": {1, 0}, "Volume": {30, 20}, "Errors": {0, 0.5}, "Median latency": {100, 900}, "Mean tokens": {7}} {
		assert.Equal(t, wanted, filled(graph(t, b, title).Series[0]), title)
	}
	whole := graph(t, b, "correct").Series[0].Whole
	assert.Equal(t, 40, whole.N)
	assert.InDeltaSlice(t, []float64{0.75, 0.60, 0.87}, []float64{*whole.Value, *whole.Low, *whole.High}, 0.025)
}

func TestAGraphsIntervalKeepsASessionTogether(t *testing.T) {
	width := func(sessions int) float64 {
		b := bench(t)
		for i := range 200 {
			b.Record(fmt.Sprintf(`{"id": "%d", "session": "%d", "scores": {"liked": %t}}`, i, i%sessions, i%2 == 0))
		}
		whole := graph(t, b, "liked").Series[0].Whole
		return *whole.High - *whole.Low
	}
	assert.Greater(t, width(10), 3*width(200))
}

func TestAGraphLeavesOutScoresAndLabelsThatWereChosen(t *testing.T) {
	b := bench(t)
	e := polite(b)
	sample(t, b, e, 0.2)
	save(t, b, filter.Rule{Action: filter.RunEvaluators, Evaluators: []int64{e.ID}, Filter: outputIs("bad")})
	b.Record(slices.Concat(at.Traffic("a", 500, "good", ""), at.Traffic("b", 500, "bad", ""))...)
	b.CatchUp()
	b.Label("ana", b.Live("a1").ID, at.Correct, domain.Yes)
	b.Answer("ana", labelling.Answer{ItemID: b.Live("b1").ID, CriterionID: at.Correct, Value: domain.No, Pick: domain.ByHand})
	assert.Greater(t, len(scored(b, e)), 550)
	series := graph(t, b, "correct").Series
	assert.InDelta(t, 0.5, *series[0].Whole.Value, 0.08)
	for _, scope := range []filter.Scope{{}, {Dataset: domain.LiveDataset}} {
		assert.InDelta(t, 0.5, *at.Must(reporting.Measure(t.Context(), b.Store, e.InUse.ID, scope)).Scores.Mean, 0.08)
		assert.InDelta(t, 0.5, *at.Must(reporting.SliceBoard(t.Context(), b.Store, reporting.WantedBoard{Scope: scope})).Rows[0].Cells[0].Value, 0.08)
	}
	assert.Equal(t, []any{"spot checks", 1}, []any{series[1].Name, series[1].Whole.N})
}

func TestEachSpanEndsJustAfterNowOnTheLocalClock(t *testing.T) {
	b := bench(t)
	now := time.Date(2026, 3, 31, 17, 25, 0, 0, time.FixedZone("India", 19800))
	b.Monitor.Now = func() time.Time { return now }
	for span, wanted := range map[monitoring.Span]string{"hour": "03-31 17:26", "day": "03-31 18:00", "week": "03-31 18:00", "month": "04-01 00:00", "year": "04-06 00:00"} {
		edges := at.Must(b.Monitor.Graphs(t.Context(), monitoring.View{Span: span})).Edges
		assert.Equal(t, wanted, edges[len(edges)-1].Format("01-02 15:04"), span)
	}
}

func TestAChangeOfRateGivesNoTimeMoreWeight(t *testing.T) {
	b := bench(t)
	e := polite(b)
	b.Record(at.Traffic("a", 1000, "good", "")...)
	b.CatchUp()
	sample(t, b, e, 0.1)
	b.Record(at.Traffic("b", 1000, "bad", "")...)
	b.CatchUp()
	whole := graph(t, b, "correct").Series[0].Whole
	assert.InDelta(t, 0.5, *whole.Value, 0.08)
	for _, scope := range []filter.Scope{{}, {Dataset: domain.LiveDataset}} {
		scores := at.Must(reporting.Measure(t.Context(), b.Store, e.InUse.ID, scope)).Scores
		assert.Equal(t, []any{whole.N, *whole.Value}, []any{scores.N, *scores.Mean})
		assert.Equal(t, *whole.Value, *at.Must(reporting.SliceBoard(t.Context(), b.Store, reporting.WantedBoard{Scope: scope})).Rows[0].Cells[0].Value)
	}
}

func TestABurstThatOverflowsTheBacklogKeepsItsWeight(t *testing.T) {
	b := bench(t)
	e := polite(b)
	b.Record(at.Traffic("a", 3000, "good", "")...)
	b.CatchUp()
	b.Record(at.Traffic("b", 17_000, "bad", "")...)
	b.CatchUp()
	assert.Equal(t, 7000, sampler(t, b).Dropped)
	assert.InDelta(t, 0.15, *graph(t, b, "correct").Series[0].Whole.Value, 0.01)
	assert.InDelta(t, 0.15, *at.Must(reporting.Measure(t.Context(), b.Store, e.InUse.ID, filter.Scope{})).Scores.Mean, 0.01)
}
