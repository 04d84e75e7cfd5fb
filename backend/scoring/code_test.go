package scoring_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/checks"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/llm/llmtest"
	"assize/backend/reporting"
	"assize/backend/scoring"
)

func TestARunOfCodeGoesOnPastEachKindOfFailure(t *testing.T) {
	b := at.New(t, at.Items(450)...)
	b.Scorer.Sandbox.Timeout = time.Second
	e := b.Code("c", at.Correct, domain.Code{Source: `function evaluate({ output }) {
		const n = parseInt(output.slice(7));
		while (n === 1);
		if (n === 200) throw new Error("No.");
		if (n === 201) new Uint8Array(1e9);
		return n === 300 ? "yes" : n === 450 ? null : n % 2 === 0;
	}`})
	assert.Equal(t, [2]int{446, 4}, [2]int{b.Run(e).Scored, len(at.Must(b.Reader().CommonErrors(e.InUse.ID, 9)))})
	assert.Equal(t, "Line 4: Error: No.", b.Score(e, 200).Error)
	assert.True(t, b.Score(e, 450).Abstained)
	yes := filter.Operand{Field: filter.Score, Version: e.InUse.ID}.Is(domain.Yes)
	assert.Equal(t, 225-3, at.Must(b.Reader().Count(yes)))
	assert.Equal(t, []int64{450}, at.Must(b.Reader().Select(filter.Operand{Field: filter.Abstained, Version: e.InUse.ID}.Exists())))
}

func TestACancelledRunOfCodeKeepsWhatItHadAndBlamesNoItem(t *testing.T) {
	b := at.New(t, at.Items(1)[0], `{"case": "z", "output": "loop"}`)
	b.Scorer.Sandbox.Timeout = time.Hour
	e := b.Code("c", at.Correct, domain.Code{Source: `function evaluate({ output }) { while (output === "loop"); return true }`})
	ctx, cancel := context.WithCancel(t.Context())
	err := b.Scorer.Run(ctx, scoring.Params{VersionID: e.InUse.ID}, func(p domain.Progress) {
		if p.Scored == 1 {
			cancel()
		}
	})
	require.ErrorIs(t, err, context.Canceled)
	assert.Len(t, at.Must(b.Reader().ScoresOf([]int64{1, 2}, []int64{e.InUse.ID})), 1)
}

func TestOnlyCodeThatMentionsTheReferenceGetsItAndGoesStaleWithIt(t *testing.T) {
	line := func(reference string) string { return `{"id": "a", "output": "red wine"` + reference + `}` }
	b := at.New(t, line(""))
	b.Ollama.InstallEmbedder(llmtest.Embedder)
	match := b.Code("match", at.Correct, domain.Code{Check: &domain.Check{Name: "exact_match"}})
	meaning := b.Code("meaning", 0, domain.Code{Check: &domain.Check{Name: "embedding_similarity"}, Result: domain.Float})
	sly := b.Code("sly", at.Correct, domain.Code{Source: `const evaluate = (item) => "reference" + "_output" in item`})
	all := []domain.Evaluator{match, meaning, sly}
	for _, e := range all {
		b.Run(e)
	}
	assert.True(t, b.Score(match, 1).Abstained && b.Score(meaning, 1).Abstained)
	assert.Empty(t, sly.InUse.Embedder)

	b.Import("items.jsonl", line(`, "reference_output": "red wine"`))
	for i, want := range []domain.Value{domain.Yes, "1", domain.No} {
		assert.Equal(t, want != domain.No, b.Score(all[i], 1).Stale)
		b.Run(all[i])
		assert.Equal(t, want, b.Score(all[i], 1).Value)
	}
	assert.NotEmpty(t, b.Score(meaning, 1).ModelDigest)
}

func TestAFloatIsALevelOrMeetsThresholds(t *testing.T) {
	b := at.New(t, `{"output": "0.4"}`, `{"output": "1.5"}`, `{"output": "3"}`)
	for name, c := range map[string]struct {
		code domain.Code
		want []domain.Value
	}{
		"rounded": {domain.Code{}, []domain.Value{domain.None, "2", "3"}},
		"rising":  {domain.Code{Thresholds: []float64{1.5, 4}}, []domain.Value{"1", "2", "2"}},
		"falling": {domain.Code{Thresholds: []float64{1.5, 0.4}, LowerIsBetter: true}, []domain.Value{"3", "2", "1"}},
	} {
		c.code.Source, c.code.Result = "const evaluate = ({ output }) => +output", domain.Float
		e := b.Code(name, at.Quality, c.code)
		b.Run(e)
		assert.Equal(t, c.want, []domain.Value{b.Score(e, 1).Value, b.Score(e, 2).Value, b.Score(e, 3).Value}, name)
		if name == "rising" {
			assert.Equal(t, []int64{2, 3, 1}, at.Must(b.Reader().SelectUnsure(filter.Not(filter.InSplit("none")), e.InUse.ID)), "nearest a threshold first")
		}
	}
	for want, d := range map[string]defining.CodeDraft{
		"Put them in order":  {CriterionID: at.Quality, Code: domain.Code{Result: domain.Float, Thresholds: []float64{2, 1}}},
		"only a yes/no":      {CriterionID: at.Quality, Code: domain.Code{Result: domain.Boolean}},
		"or let it stand":    {CriterionID: at.Faults, Code: domain.Code{Result: domain.Float}},
		"an embedding model": {Code: domain.Code{Result: domain.Float, Source: domain.SimilarityVariable}},
		"longer than 200 KB": {Code: domain.Code{Result: domain.Float, Source: strings.Repeat(" ", domain.MaxSource+1)}},
	} {
		d.Name, d.Code.Language = "x", domain.JavaScript
		_, err := defining.SaveCode(t.Context(), b.Scorer, d)
		assert.ErrorContains(t, err, want)
	}
}

func TestTargetsAbstentionsAndMeasuresComeBackFromAnExport(t *testing.T) {
	b := at.New(t, `{"id": "a", "output": "x", "target": {"Agent": "a: b"}, "history": [{"role": "user", "content": "Hi"}]}`, `{"id": "b", "output": "y", "target": "agent: hello"}`)
	e := b.Code("turns", 0, domain.Code{Target: "agent:A: B", Source: `const evaluate = ({ history }) => history.length === 0 ? [null, "None."] : true`})
	assert.Equal(t, 1, b.Run(e).Total)
	for _, format := range []reporting.Format{reporting.JSONLines, reporting.CSV} {
		other := at.Empty(t)
		other.Import("out."+string(format), b.Export(format))
		items := at.Must(other.Reader().Items([]int64{1, 2}))
		assert.Equal(t, []domain.Target{"agent:a: b", ""}, []domain.Target{items[0].Target, items[1].Target})
		assert.Equal(t, domain.Fields{{Name: "target", Value: `"agent: hello"`}}, items[1].Metadata)
		result := at.Must(reporting.Agreement(t.Context(), other.Store, reporting.Query{Criterion: "turns"}))[0]
		assert.Equal(t, []any{true, 1, 0, 0}, []any{result.Measure, result.Abstained, result.Scored, result.Failed})
	}
}

func TestTheTestPanelHoldsOutTheTestSplitAndStoresNothing(t *testing.T) {
	b := at.New(t, at.Population(200)...)
	ids := at.Must(defining.Sample(t.Context(), b.Store, at.Correct, ""))
	assert.Len(t, ids, 100)
	for _, id := range ids {
		assert.NotEqual(t, domain.Test, at.SplitOf(int(id)))
	}
	draft := defining.CodeDraft{CriterionID: at.Correct, Code: domain.Code{Result: domain.Boolean, Check: &domain.Check{Name: "valid_json"}}}
	assert.Equal(t, domain.No, at.Must(defining.TryCode(t.Context(), b.Scorer, draft, ids))[0].Value)
	assert.Empty(t, at.Must(b.Reader().Evaluators()))
}

// BenchmarkCode times whole runs: starting the workers, reading the items, and storing the scores.
func BenchmarkCode(b *testing.B) {
	const items = 10_000
	lines := make([]string, items)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"inputs": {"question": "%d %s"}, "output": "%s"}`, i, strings.Repeat("why so ", 40), strings.Repeat("Because it is. ", 48))
	}
	for _, language := range []domain.Language{domain.JavaScript, domain.Python} {
		b.Run(string(language), func(b *testing.B) {
			source, _, err := checks.Write(domain.Check{Name: "regex"}, language)
			require.NoError(b, err)
			bench, runs := at.New(b, lines...), 0
			for b.Loop() {
				b.StopTimer()
				runs++
				e := bench.Code(fmt.Sprint(runs), at.Correct, domain.Code{Language: language, Source: source})
				b.StartTimer()
				require.Equal(b, items, bench.Run(e).Scored)
			}
			b.ReportMetric(float64(items*runs)/b.Elapsed().Seconds(), "items/s")
		})
	}
}
