// Package llm talks to model servers. Its requests and replies belong to neither
// kind of server: Ollama, or one that is compatible with OpenAI's API.
package llm

import (
	"context"
	"encoding/json"
	"errors"
	"math"
)

// Errors that callers tell apart with errors.Is. Each opens a longer message.
var (
	// ErrTooLong means that the prompt does not fit the context. It is never cut instead.
	ErrTooLong = errors.New("The prompt is too long")
	// ErrUnreachable means that no connection could be made, so other calls will fail too.
	ErrUnreachable = errors.New("The model server cannot be reached")
)

// Server is a place where models run.
type Server interface {
	// Models lists the installed chat models that run on the server itself, by name.
	Models(ctx context.Context) ([]Model, error)
	// Model describes an installed chat model, or fails with domain.NotFound.
	Model(ctx context.Context, name string) (Model, error)
	// Chat returns a finished reply, or an error. It retries passing faults itself.
	Chat(ctx context.Context, req Request) (Reply, error)
	// InFlight is how many calls are worth having under way at once.
	InFlight() int
}

// Message is one turn of a prompt.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Request is one question to a model. Its JSON holds
// all that decides the reply, so it serves as a cache key.
type Request struct {
	Model    string    `json:"model"`
	Messages []Message `json:"messages"`
	// MaxTokens limits the reply. Zero means no limit.
	MaxTokens int `json:"max_tokens"`
	// Logprobs asks for the likeliest first tokens.
	Logprobs bool `json:"logprobs,omitempty"`
	// Schema asks for a reply in JSON. A server may ignore it, so check the reply.
	Schema json.RawMessage `json:"schema,omitempty"`
	// Temperature is 0 for all that Assize asks itself. TopP and Seed are the server's own where they are 0.
	Temperature float64 `json:"temperature,omitempty"`
	TopP        float64 `json:"top_p,omitempty"`
	Seed        int64   `json:"seed,omitempty"`
	// Context is the context size in tokens, or zero for the server's default.
	// A change reloads the model, so keep to one size for a whole run.
	Context int `json:"-"`
}

// AnyJSON is a Schema that asks only for JSON.
var AnyJSON = json.RawMessage(`"json"`)

// Reply is a model's finished answer.
type Reply struct {
	Text string `json:"text"`
	// FirstToken maps the likeliest first tokens to their log-probabilities.
	FirstToken   map[string]float64 `json:"first_token,omitempty"`
	PromptTokens int                `json:"prompt_tokens"`
	OutputTokens int                `json:"output_tokens"`
	// Cut is set when a limit ended the reply before the model did.
	Cut bool `json:"cut,omitempty"`
	// Seconds is the server's own time for the call, without loading or queueing.
	Seconds float64 `json:"seconds,omitempty"`
}

// Model is an installed chat or embedding model.
type Model struct {
	Name string `json:"name"`
	// Digest changes whenever the weights or the template do.
	Digest string `json:"digest"`
	// Size is in bytes.
	Size int64 `json:"size"`
	// Parameters is their number as people write it, such as "4.0B".
	Parameters string `json:"parameters"`
	// ContextLength is the most tokens that the model can hold, or zero if unknown.
	ContextLength int `json:"context_length"`
}

// addToken records a first token. Two tokens of a vocabulary can have the same text.
func (r *Reply) addToken(text string, logprob float64) {
	if twin, seen := r.FirstToken[text]; seen {
		logprob = max(logprob, twin) + math.Log1p(math.Exp(-math.Abs(logprob-twin)))
	}
	if r.FirstToken == nil {
		r.FirstToken = map[string]float64{}
	}
	r.FirstToken[text] = logprob
}
