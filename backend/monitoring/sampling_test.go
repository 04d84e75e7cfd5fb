package monitoring_test

import (
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/llm/llmtest"
	"assize/backend/monitoring"
	"assize/backend/scoring"
	"assize/backend/settings"
	"assize/backend/store"
	"assize/backend/workspace"
)

func bench(t *testing.T) *at.Bench { return at.New(t, at.Items(1)...) }

func polite(b *at.Bench) domain.Evaluator {
	return b.Code("polite", at.Correct, domain.Code{Source: `function evaluate({ output }) { return output === "good"; }`})
}

func later(b *at.Bench, by time.Duration) {
	before := b.Monitor.Now
	b.Monitor.Now = func() time.Time { return before().Add(by) }
}

func sample(t *testing.T, b *at.Bench, e domain.Evaluator, rate float64) {
	require.NoError(t, b.Monitor.SetSampling(t.Context(), filter.Sampling{EvaluatorID: e.ID, Rate: &rate}))
}

func scored(b *at.Bench, e domain.Evaluator) []int64 {
	return at.Must(b.Reader().Select(filter.Operand{Field: filter.Score, Version: e.InUse.ID}.Exists()))
}

func sampler(t *testing.T, b *at.Bench) monitoring.Sampler {
	return at.Must(b.Monitor.Status(t.Context())).Samplers[0]
}

func TestASampleIsTheSameEachTimeAndGrowsWithItsRate(t *testing.T) {
	var samples [][]int64
	for _, rate := range []float64{0.2, 0.2, 0.5} {
		b := bench(t)
		e := polite(b)
		sample(t, b, e, rate)
		b.Record(at.Traffic("r", 1000, "good", "")...)
		b.CatchUp()
		samples = append(samples, scored(b, e))
		assert.InDelta(t, 1000*rate, len(scored(b, e)), 40)
	}
	assert.Equal(t, samples[0], samples[1])
	assert.Subset(t, samples[2], samples[0])
}

func TestOnlyAnswersOfTheRightTargetAreSampled(t *testing.T) {
	b := bench(t)
	e := polite(b)
	require.NoError(t, b.Write(t.Context(), func(tx *store.Tx) error {
		return tx.SaveMaker(domain.Maker{Target: "prompt:Router", Criteria: []int64{at.Quality}})
	}))
	b.Record(`{"id": "tool", "kind": "tool", "output": "x"}`, `{"id": "failed", "error": "x"}`, `{"id": "routed", "target": {"prompt": "router"}, "output": "x"}`, `{"id": "a", "output": "x"}`)
	b.CatchUp()
	assert.Equal(t, []int64{b.Live("a").ID}, scored(b, e))
}

func TestWhatNeedsAReferenceNeverScoresLiveTraffic(t *testing.T) {
	b := at.New(t, `{"output": "x", "reference_output": "x"}`)
	code := b.Code("same", at.Correct, domain.Code{Source: `function evaluate({ output, reference_output }) { return output === reference_output; }`})
	strict, lenient := b.Judge(at.Correct, "{{output}} {{reference_output}}"), b.Judge(at.Correct, "{{output}} {{#reference_output}}{{.}}{{/reference_output}}")
	sample(t, b, lenient, 1)
	b.Record(`{"id": "a", "output": "x"}`)
	b.CatchUp()
	for _, e := range []domain.Evaluator{code, strict} {
		assert.Equal(t, 1, b.Run(e).Total)
		assert.Equal(t, []int64{1}, scored(b, e))
		assert.ErrorContains(t, b.Monitor.SetSampling(t.Context(), filter.Sampling{EvaluatorID: e.ID}), "needs a reference")
	}
	assert.Equal(t, []int64{2}, scored(b, lenient))
}

func useOllama(t *testing.T, b *at.Bench, address string) {
	require.NoError(t, b.Home.Change(func(s *settings.Settings) { s.OllamaHost = address }))
}

func TestABacklogIsBoundedAndOutlastsOllamaAndARestart(t *testing.T) {
	b := bench(t)
	e := b.Judge(at.Correct, "{{output}}")
	sample(t, b, e, 1)
	b.Ollama.Close()
	b.Record(at.Traffic("r", store.LongestBacklog+500, "good", "")...)
	b.CatchUp()
	s := sampler(t, b)
	assert.Equal(t, []int{store.LongestBacklog, 500}, []int{s.Waiting, s.Dropped})
	assert.Contains(t, s.Problem, "Ollama")
	assert.Zero(t, at.Must(b.Reader().Count(filter.Operand{Field: filter.Error, Version: e.InUse.ID}.Exists())))
	for _, id := range at.Must(b.Reader().Backlog(e.ID, true, store.LongestBacklog))[store.LongestBacklog-3:] {
		assert.InDelta(t, 0.952, domain.Lot(at.Must(b.Reader().Item(id)).SourceID), 0.01, "the highest lots went, and not the oldest or newest records")
	}

	sample(t, b, e, 0.01)
	b.CatchUp()
	waiting := sampler(t, b).Waiting
	require.NoError(t, b.Monitor.Close())
	useOllama(t, b, llmtest.New(t).URL)
	again := workspace.Equip(b.Home, at.Must(store.Open(t.Context(), b.Path(), t.TempDir())))
	require.NoError(t, again.Monitor.CatchUp(t.Context()))
	require.NoError(t, again.Close())
	assert.InDelta(t, 105, waiting, 30)
	assert.Len(t, scored(b, e), waiting)
	assert.Empty(t, sampler(t, b).Problem)
}

func TestAnItemThatAServerFailsOnIsTriedAgainAndThenCountedAsAnError(t *testing.T) {
	b := bench(t)
	e := b.Judge(at.Correct, "{{output}}")
	sample(t, b, e, 1)
	b.Ollama.Always(llmtest.Failure(http.StatusInternalServerError, "out of memory"))
	b.Record(`{"id": "a", "output": "x"}`)
	for _, waiting := range []int{1, 1, 0} {
		b.CatchUp()
		assert.Equal(t, waiting, sampler(t, b).Waiting)
		later(b, time.Minute)
	}
	whole := graph(t, b, "correct").Series[0].Whole
	assert.Equal(t, []any{0, 1, (*float64)(nil)}, []any{whole.N, whole.Errors, whole.Value})
}

func TestAModelCallGivesWayToAJob(t *testing.T) {
	b := bench(t)
	e := b.Judge(at.Correct, "{{output}}")
	sample(t, b, e, 1)
	asked, dropped, release := make(chan struct{}), make(chan struct{}), make(chan struct{})
	b.Ollama.Next(func(ctx context.Context, _ http.ResponseWriter, _ llmtest.Request) {
		close(asked)
		<-ctx.Done()
		close(dropped)
	},
		func(ctx context.Context, w http.ResponseWriter, req llmtest.Request) {
			<-release
			llmtest.Default()(ctx, w, req)
		})
	b.Record(`{"id": "a", "output": "live"}`)
	b.Monitor.Start()
	<-asked
	at.Must(b.Jobs.Start(t.Context(), at.Must(b.Scorer.Job(t.Context(), scoring.Params{VersionID: e.InUse.ID, Filter: filter.Items([]int64{1})}))))
	<-dropped
	assert.True(t, at.Must(b.Monitor.Status(t.Context())).Yielding)
	assert.Equal(t, 1, sampler(t, b).Waiting)
	close(release)
	assert.Eventually(t, func() bool { return len(scored(b, e)) == 2 }, time.Minute, 20*time.Millisecond)
}

func TestNoTrafficLeavesTheComputerByDefault(t *testing.T) {
	b := bench(t)
	e := b.Judge(at.Correct, "{{output}}")
	assert.InDelta(t, 0.1, sampler(t, b).InEffect, 0)
	b.Ollama.Close()
	b.Record(at.Traffic("r", 100, "good", "")...)
	b.CatchUp()
	require.NotZero(t, sampler(t, b).Waiting)

	elsewhere := llmtest.New(t)
	useOllama(t, b, elsewhere.URL)
	b.Monitor.Remote = func(string) bool { return true }
	later(b, time.Minute)
	b.CatchUp()
	assert.Zero(t, elsewhere.Calls())
	sample(t, b, e, 1)
	b.CatchUp()
	assert.Len(t, scored(b, e), 100)
}

func TestAColleaguesCopyDoesNothingUntilItIsTurnedOn(t *testing.T) {
	b := bench(t)
	e := polite(b)
	b.Record(`{"id": "a", "output": "good"}`)
	theirs := workspace.Equip(settings.HomeIn(filepath.Join(t.TempDir(), "home")), at.Must(store.Open(t.Context(), b.Path(), t.TempDir())))
	defer func() { require.NoError(t, theirs.Close()) }()
	at.Must(theirs.Recorder.Record(t.Context(), []domain.Step{{ID: "b"}}))
	assert.ErrorContains(t, theirs.Monitor.CatchUp(t.Context()), "Watching is off")
	assert.True(t, at.Must(theirs.Monitor.Status(t.Context())).Off)
	assert.Empty(t, scored(b, e))
	require.NoError(t, theirs.Monitor.Watch(t.Context(), true))
	require.NoError(t, theirs.Monitor.CatchUp(t.Context()))
	assert.Len(t, scored(b, e), 1)
}

func TestOneProcessWatchesAtATime(t *testing.T) {
	b := bench(t)
	b.Record(`{"id": "a"}`)
	b.CatchUp()
	second := workspace.Equip(b.Home, at.Must(store.Open(t.Context(), b.Path(), t.TempDir())))
	assert.ErrorContains(t, second.Monitor.CatchUp(t.Context()), "Another Assize")
	require.NoError(t, second.Close())
}

func TestItemsThatCanNeverBeScoredHoldUpNoOther(t *testing.T) {
	b := bench(t)
	e := b.Judge(at.Correct, "{{inputs.question}} {{output}}")
	sample(t, b, e, 1)
	for i := range 60 {
		b.Record(fmt.Sprintf(`{"id": "bare%d", "output": "x"}`, i))
	}
	b.Record(at.Traffic("r", 10, "good", "")...)
	b.CatchUp()
	assert.Equal(t, []int{10, 0}, []int{len(scored(b, e)), sampler(t, b).Waiting})
}

func TestNeitherARunNorASpotCheckScoresWhatSamplingKeepsOut(t *testing.T) {
	b := bench(t)
	e := b.Judge(at.Correct, "{{output}}")
	consent := filter.Operand{Field: filter.Metadata, Name: "consent"}.Exists()
	require.NoError(t, b.Monitor.SetSampling(t.Context(), filter.Sampling{EvaluatorID: e.ID, Rate: new(1.0), Filter: consent}))
	b.Record(at.Traffic("r", 30, "private", "")...)
	at.Must(b.Recorder.Score(t.Context(), []domain.ClientScores{{Session: "r1", Scores: domain.Fields{{Name: "solved", Value: domain.Yes}}}}))
	assert.Equal(t, 1, b.Run(e).Total)
	b.Label("ana", b.Live("r2").ID, at.Correct, domain.Yes)
	assert.Equal(t, 2, b.Run(e).Total, "a label is there to be compared with")
	save(t, b, filter.Rule{Action: filter.SpotCheck, Criteria: []int64{at.Correct}, Annotators: []string{"ana"}})
	b.CatchUp()
	assert.Len(t, scored(b, e), 2)
}
