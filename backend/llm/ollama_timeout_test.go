package llm

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/llm/llmtest"
)

// inMemory calls a handler without a socket, so that synctest's clock can run.
type inMemory struct{ http.Handler }

func (m inMemory) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	m.ServeHTTP(recorder, r)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return recorder.Result(), nil
}

func ollamaOver(t *testing.T, handler http.Handler) *Ollama {
	ollama, err := NewOllama("ollama.test")
	require.NoError(t, err)
	ollama.http.Transport = inMemory{handler}
	return ollama
}

// loadingFor reports no model in memory until the time is up.
func loadingFor(wait time.Duration, script *llmtest.Script) http.HandlerFunc {
	loaded := time.Now().Add(wait)
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/ps" && time.Now().Before(loaded) {
			_, _ = w.Write([]byte(`{"models": []}`))
			return
		}
		script.ServeHTTP(w, r)
	}
}

func TestAStalledServerTimesOutOnce(t *testing.T) {
	for _, loading := range []time.Duration{0, 1000 * time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			script := llmtest.NewScript()
			script.Always(llmtest.Hang())
			_, err := ollamaOver(t, loadingFor(loading, script)).Chat(t.Context(), Request{Model: llmtest.Model})
			assert.Equal(t, domain.Unavailable, domain.KindOf(err))
			assert.ErrorContains(t, err, "gave no answer")
			assert.Equal(t, 1, script.Calls())
		})
	}
}

func TestSixteenCallsQueuedBehindOneSlotAllFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		script, slot := llmtest.NewScript(), make(chan struct{}, 1)
		ollama := ollamaOver(t, script)
		script.Answer(func(llmtest.Request) llmtest.Reply {
			slot <- struct{}{}
			time.Sleep(ollama.Timeout * 2 / 3)
			<-slot
			return nil
		})
		var calls sync.WaitGroup
		for range 16 {
			calls.Go(func() {
				_, err := ollama.Chat(t.Context(), Request{Model: llmtest.Model})
				assert.NoError(t, err)
			})
		}
		calls.Wait()
	})
}

func TestLoadingAModelDoesNotCountTowardsTheTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		script := llmtest.NewScript()
		script.Always(llmtest.After(31*time.Minute, llmtest.Default()))
		_, err := ollamaOver(t, loadingFor(30*time.Minute, script)).Chat(t.Context(), Request{Model: llmtest.Model})
		assert.NoError(t, err)
	})
}

func TestOnlyAnotherComputerIsReachedThroughAProxy(t *testing.T) {
	for host, direct := range map[string]bool{"127.0.0.1": true, "LocalHost": true, "[::1]": true, "0.0.0.0": true, "gpu.test": false} {
		ollama, err := NewOllama(host)
		require.NoError(t, err)
		assert.Equal(t, direct, ollama.http.Transport.(*http.Transport).Proxy == nil, host)
	}
}
