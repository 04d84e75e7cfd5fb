package llm_test

import (
	"context"
	"encoding/json"
	"math"
	"net/http"
	"net/url"
	"testing"

	"github.com/ollama/ollama/api"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/llm"
	"assize/backend/llm/llmtest"
)

var question = llm.Request{
	Model:     llmtest.Model,
	Messages:  []llm.Message{{Role: "user", Content: "Is it good?"}},
	MaxTokens: 1,
	Logprobs:  true,
	Context:   8192,
}

func TestChatForbidsCuttingThinkingAndRemoteModels(t *testing.T) {
	server, ollama := scripted(t)
	_, err := ollama.Chat(t.Context(), question)
	require.NoError(t, err)

	assert.JSONEq(t, `{"model": "scripted:latest:local", "messages": [{"role": "user", "content": "Is it good?"}],
		"stream": false, "think": false, "truncate": false, "shift": false, "logprobs": true, "top_logprobs": 20,
		"options": {"num_predict": 1, "temperature": 0, "num_ctx": 8192}}`, domain.JSON(server.Requests()[0]))
}

func TestChatReturnsTheFirstTokensProbabilities(t *testing.T) {
	server, ollama := scripted(t)
	server.Always(llmtest.Tokens(map[string]float64{"Yes": 0.75, " no": 0.25}))
	reply, err := ollama.Chat(t.Context(), question)
	require.NoError(t, err)
	assert.Equal(t, llm.Reply{
		Text: "Yes", FirstToken: map[string]float64{"Yes": math.Log(0.75), " no": math.Log(0.25)},
		PromptTokens: 2, OutputTokens: 1, Cut: true, Seconds: 0.012,
	}, reply)
}

func TestTokensWithTheSameTextAreAdded(t *testing.T) {
	server, ollama := scripted(t)
	server.Always(body(`{"done": true, "logprobs": [{"top_logprobs": [{"token": "1", "logprob": -1}, {"token": "1", "logprob": -2}]}]}`))
	reply, err := ollama.Chat(t.Context(), question)
	require.NoError(t, err)
	assert.InDelta(t, math.Exp(-1)+math.Exp(-2), math.Exp(reply.FirstToken["1"]), 1e-12)
}

func TestTheContextSizeIsNoPartOfARequestsJSON(t *testing.T) {
	larger := question
	larger.Context *= 2
	assert.Equal(t, domain.JSON(question), domain.JSON(larger))
}

func body(text string) llmtest.Reply {
	return func(_ context.Context, w http.ResponseWriter, _ llmtest.Request) { _, _ = w.Write([]byte(text)) }
}

func TestAPassingFaultIsRetriedThreeTimesAndThenIsAnError(t *testing.T) {
	for name, fault := range map[string]llmtest.Reply{
		"500":                  llmtest.Status(500),
		"an empty 502":         llmtest.Status(502),
		"503":                  llmtest.Status(503),
		"429":                  llmtest.Status(429),
		"a dropped connection": llmtest.Drop(),
		"no done":              llmtest.NoDone(),
		"no body":              body(""),
		"half a body":          body(`{"done": true, "mess`),
		"a crash after 200":    body(`{"error": "the runner has stopped"}`),
	} {
		t.Run(name, func(t *testing.T) {
			server, ollama := scripted(t)
			server.Next(fault, fault, fault, llmtest.Verdict("No"))
			reply, err := ollama.Chat(t.Context(), question)
			require.NoError(t, err)
			assert.Equal(t, "No", reply.Text)

			server.Always(fault)
			reply, err = ollama.Chat(t.Context(), question)
			assert.Equal(t, domain.Unavailable, domain.KindOf(err))
			assert.NotErrorIs(t, err, llm.ErrUnreachable)
			assert.Zero(t, reply)
			assert.Equal(t, 8, server.Calls())
		})
	}
}

func TestALastingFaultIsAnErrorAtOnce(t *testing.T) {
	for name, c := range map[string]struct {
		fault   llmtest.Reply
		kind    domain.Kind
		tooLong bool
	}{
		"a missing model":          {llmtest.Status(404), domain.NotFound, false},
		"a refused request":        {llmtest.Status(400), domain.Invalid, false},
		"too long, older wording":  {llmtest.TooLong(), domain.Invalid, true},
		"too long, newer wording":  {llmtest.Failure(400, "request (919 tokens) exceeds the available context size (512 tokens)"), domain.Invalid, true},
		"too long, sent as a 500":  {llmtest.Failure(500, "the input length exceeds the context length"), domain.Invalid, true},
		"a server that wants keys": {llmtest.Status(401), domain.Unavailable, false},
	} {
		t.Run(name, func(t *testing.T) {
			server, ollama := scripted(t)
			server.Always(c.fault)
			_, err := ollama.Chat(t.Context(), question)
			assert.Equal(t, c.kind, domain.KindOf(err))
			assert.Equal(t, 1, server.Calls())
			if c.tooLong {
				assert.ErrorIs(t, err, llm.ErrTooLong)
				assert.ErrorContains(t, err, "8192 tokens")
			}
		})
	}
}

func TestTooLittleMemorySuggestsASmallerModel(t *testing.T) {
	server, ollama := scripted(t)
	server.Always(llmtest.Failure(500, "model requires more system memory (9 GiB) than is available (3 GiB)"))
	_, err := ollama.Chat(t.Context(), question)
	assert.ErrorContains(t, err, "smaller model")
}

func TestAStoppedServerIsUnreachable(t *testing.T) {
	server, ollama := scripted(t)
	server.Close()
	_, chatErr := ollama.Chat(t.Context(), question)
	_, listErr := ollama.Models(t.Context())
	for _, err := range []error{chatErr, listErr, ollama.Pull(t.Context(), "fresh", nil)} {
		assert.ErrorIs(t, err, llm.ErrUnreachable)
		assert.Equal(t, domain.Unavailable, domain.KindOf(err))
	}
}

func TestCancellingACallIsNoFaultOfTheServer(t *testing.T) {
	server, ollama := scripted(t)
	ctx, cancel := context.WithCancel(t.Context())
	server.Answer(func(llmtest.Request) llmtest.Reply {
		cancel()
		return llmtest.Hang()
	})
	_, err := ollama.Chat(ctx, question)
	assert.Equal(t, context.Canceled, err)
	assert.Equal(t, 1, server.Calls())
}

// BenchmarkChat shows why Chat posts its own request. Both figures include the scripted server.
func BenchmarkChat(b *testing.B) {
	server, ollama := scripted(b)
	b.Run("Ollama.Chat", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			_, err := ollama.Chat(b.Context(), question)
			require.NoError(b, err)
		}
	})
	b.Run("api.Client.Chat", func(b *testing.B) {
		base, err := url.Parse(server.URL)
		require.NoError(b, err)
		client, req := api.NewClient(base, http.DefaultClient), &api.ChatRequest{}
		require.NoError(b, json.Unmarshal([]byte(domain.JSON(question)), req))
		b.ReportAllocs()
		for b.Loop() {
			require.NoError(b, client.Chat(b.Context(), req, func(api.ChatResponse) error { return nil }))
		}
	})
}
