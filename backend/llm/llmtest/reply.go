package llmtest

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/ollama/ollama/api"

	"assize/backend/domain"
)

// Rationale is the script's reason for every verdict, and its every comment.
const Rationale = "The scripted model read the item and gave this answer."

// The times that a reply claims, and does not take: for each token, and for each call.
const readingTime, writingTime, loadingTime = time.Millisecond, 10 * time.Millisecond, time.Second

// Reply is one way of answering a chat request.
type Reply func(ctx context.Context, w http.ResponseWriter, req Request)

// Verdict answers "yes", "no" or a level, in whichever form the request wants:
// one confident token, or JSON. A request for prose gets Rationale.
func Verdict(answer string) Reply {
	return func(ctx context.Context, w http.ResponseWriter, req Request) {
		reply := Text(Rationale)
		if req.Logprobs {
			reply = Tokens(map[string]float64{answer: 0.95, "The": 0.01})
		} else if len(req.Format) > 0 {
			verdict := domain.JSON(answer)
			if _, err := strconv.Atoi(answer); err == nil {
				verdict = answer
			}
			reply = Text(`{"rationale": ` + domain.JSON(Rationale) + `, "verdict": ` + verdict + `}`)
		}
		reply(ctx, w, req)
	}
}

// Tokens answers with one token, the likeliest of these probabilities.
func Tokens(probabilities map[string]float64) Reply {
	first := api.Logprob{Logprob: math.Inf(-1)}
	for token, p := range probabilities {
		top := api.TokenLogprob{Token: token, Logprob: math.Log(p)}
		first.TopLogprobs = append(first.TopLogprobs, top)
		if top.Logprob > first.Logprob {
			first.TokenLogprob = top
		}
	}
	return respond(api.ChatResponse{Message: api.Message{Content: first.Token}, Logprobs: []api.Logprob{first}, Done: true, DoneReason: "length"})
}

// Text answers with exactly this text and no probabilities, whatever was asked.
func Text(text string) Reply {
	return respond(api.ChatResponse{Message: api.Message{Content: text}, Done: true, DoneReason: "stop"})
}

// Cut answers with text that ran into the limit on its length.
func Cut(text string) Reply {
	return respond(api.ChatResponse{Message: api.Message{Content: text}, Done: true, DoneReason: "length"})
}

// Empty finishes without a word.
func Empty() Reply { return Text("") }

// NoDone begins a plausible answer and never finishes it.
func NoDone() Reply { return respond(api.ChatResponse{Message: api.Message{Content: "Yes"}}) }

// Status fails with an HTTP status. A 502 has no body, as from a proxy.
func Status(code int) Reply {
	if code == http.StatusBadGateway {
		return func(_ context.Context, w http.ResponseWriter, _ Request) { w.WriteHeader(code) }
	}
	return Failure(code, "scripted failure")
}

// Failure fails with an HTTP status and Ollama's wording of the cause.
func Failure(code int, message string) Reply {
	return func(_ context.Context, w http.ResponseWriter, _ Request) { refuse(w, code, message) }
}

// TooLong refuses the prompt for its length.
func TooLong() Reply {
	return Failure(http.StatusBadRequest, "the input length exceeds the context length")
}

// Drop closes the connection without an answer.
func Drop() Reply {
	return func(context.Context, http.ResponseWriter, Request) { panic(http.ErrAbortHandler) }
}

// Hang gives no answer until the client gives up.
func Hang() Reply {
	return func(ctx context.Context, _ http.ResponseWriter, _ Request) { <-ctx.Done() }
}

// After delays a reply.
func After(delay time.Duration, reply Reply) Reply {
	return func(ctx context.Context, w http.ResponseWriter, req Request) {
		select {
		case <-time.After(delay):
			reply(ctx, w, req)
		case <-ctx.Done():
		}
	}
}

func respond(response api.ChatResponse) Reply {
	return func(_ context.Context, w http.ResponseWriter, req Request) {
		sent := response
		sent.Model, sent.Message.Role = req.Model, "assistant"
		sent.PromptEvalCount, sent.EvalCount = len(req.Prompt())/4, (len(sent.Message.Content)+3)/4
		sent.PromptEvalDuration, sent.EvalDuration = time.Duration(sent.PromptEvalCount)*readingTime, time.Duration(sent.EvalCount)*writingTime
		sent.LoadDuration, sent.TotalDuration = loadingTime, loadingTime+sent.PromptEvalDuration+sent.EvalDuration
		send(w, sent)
	}
}
