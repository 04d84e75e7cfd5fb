package workspace_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zalando/go-keyring"

	at "assize/backend/assizetest"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/llm/llmtest"
	"assize/backend/scoring"
	"assize/backend/workspace"
)

// hosted has a judge on a host, for so many items.
func hosted(t testing.TB, items int, edit workspace.HostEdit) (*at.Bench, domain.Evaluator) {
	b := at.New(t, at.Items(items)...)
	if edit.Name = "cluster"; edit.URL == "" {
		edit.URL = b.Ollama.URL
	}
	require.NoError(t, workspace.Servers{Home: b.Home}.Set(edit))
	return b, at.Must(defining.AddJudge(t.Context(), b.Store, defining.NewJudge{CriterionID: at.Correct, Host: "cluster", Model: llmtest.Model}))
}

func allowing(n int) workspace.HostEdit { return workspace.HostEdit{InFlight: n} }

func TestAHostGetsJustAsManyRequestsAtOnceAsAllowed(t *testing.T) {
	b, judge := hosted(t, 200, allowing(32))
	var running, over atomic.Int64
	full := make(chan struct{})
	fill := sync.OnceFunc(func() { close(full) })
	b.Ollama.Answer(func(llmtest.Request) llmtest.Reply {
		defer running.Add(-1)
		if n := running.Add(1); n == 32 {
			fill()
		} else if n > 32 {
			over.Add(1)
		}
		select {
		case <-full:
		case <-t.Context().Done():
		}
		return nil
	})
	assert.Equal(t, 200, b.Run(judge).Scored)
	assert.Zero(t, over.Load())
	assert.NotNil(t, b.Score(judge, 1).Raw, "the probabilities came through")
}

func TestBeingToldToSlowDownFailsNothing(t *testing.T) {
	b, judge := hosted(t, 60, allowing(16))
	var running, refused atomic.Int64
	b.Ollama.Answer(func(llmtest.Request) llmtest.Reply {
		defer running.Add(-1)
		if running.Add(1) > 4 || b.Ollama.Calls() <= 12 {
			refused.Add(1)
			return llmtest.Status(http.StatusTooManyRequests)
		}
		return nil
	})
	progress := b.Run(judge)
	assert.Equal(t, []int{60, 0}, []int{progress.Scored, progress.Errors})
	assert.Positive(t, refused.Load())
}

func TestAKeyGoesToItsServerAndNowhereElse(t *testing.T) {
	keyring.MockInit()
	const key = "sk-not-to-be-seen"
	script, given := llmtest.NewScript(), make(chan string, 10)
	script.Always(llmtest.Failure(http.StatusBadRequest, "bad request with "+key))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		given <- r.Header.Get("Authorization")
		script.ServeHTTP(w, r)
	}))
	defer server.Close()
	b, judge := hosted(t, 1, workspace.HostEdit{URL: server.URL, InFlight: 1, Key: key})
	_, err := b.TryRun(scoring.Params{VersionID: judge.InUse.ID})
	assert.Equal(t, "Bearer "+key, <-given)
	assert.Contains(t, b.Score(judge, 1).Error, "[the key]")
	assert.NotContains(t, fmt.Sprint(err, b.Export("jsonl"), at.Must(b.Home.Load())), key)
	portable := b.Export("json")
	assert.Contains(t, portable, `"host": "cluster"`)
	assert.NotContains(t, portable, key)
	assert.NotContains(t, portable, server.Listener.Addr().String())

	moved := workspace.HostEdit{Name: "cluster", URL: b.Ollama.URL, InFlight: 1, InKeyring: true}
	assert.ErrorContains(t, workspace.Servers{Home: b.Home}.Set(moved), "no key in the keyring")
}

func TestABenchmarkCannotNameAHostThatItsUserDidNotAdd(t *testing.T) {
	b, judge := hosted(t, 1, allowing(1))
	require.NoError(t, workspace.Servers{Home: b.Home}.Remove("cluster"))
	_, err := b.TryRun(scoring.Params{VersionID: judge.InUse.ID})
	assert.ErrorContains(t, err, "not in your settings")
	assert.Zero(t, b.Ollama.Calls())
}

// BenchmarkInFlight judges items on a server that takes 200 ms for each.
func BenchmarkInFlight(b *testing.B) {
	for _, n := range []int{1, 32} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			bench, judge := hosted(b, 20*n*b.N, allowing(n))
			bench.Ollama.Always(llmtest.After(200*time.Millisecond, llmtest.Default()))
			b.ResetTimer()
			b.ReportMetric(float64(bench.Run(judge).Scored)/b.Elapsed().Seconds(), "items/s")
		})
	}
}
