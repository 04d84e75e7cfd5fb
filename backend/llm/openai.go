package llm

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// OpenAI is a Server that speaks OpenAI's chat completions, as vLLM, llama.cpp, LM Studio and hosted
// APIs do. It is safe for concurrent use, and calls that run side by side should share one.
type OpenAI struct {
	// Timeout is how long one call may take, and how long calls wait for a server that only says to slow down.
	Timeout time.Duration
	// Backoff is the pause before the first retry. It doubles for each further one.
	Backoff time.Duration

	name, key string
	base      *url.URL
	http      *http.Client
	throttle  *throttle
	// refused holds the optional parameters that the server has said it does not take.
	refused sync.Map
}

// ParseAddress reads the address of such a server. With no path, it is the usual /v1.
func ParseAddress(address string) (*url.URL, error) {
	base, err := url.Parse(strings.TrimSuffix(strings.TrimRight(strings.TrimSpace(address), "/"), "/chat/completions"))
	if err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, domain.Errorf(domain.Invalid, "That is not a server's address. Write it like http://127.0.0.1:8000/v1.")
	}
	if base.User != nil || base.RawQuery != "" {
		return nil, domain.Errorf(domain.Invalid, "An address is stored as plain text, so it cannot hold a password or a query. Give the key on its own.")
	}
	if base.Path == "" {
		base.Path = "/v1"
	}
	return base, nil
}

// NewOpenAI prepares a client without connecting. name is what the user calls the server.
func NewOpenAI(name, address, key string, inFlight int) (*OpenAI, error) {
	base, err := ParseAddress(address)
	if err != nil {
		return nil, err
	}
	return &OpenAI{Timeout: 10 * time.Minute, Backoff: 250 * time.Millisecond,
		name: name, key: key, base: base, http: ClientFor(base, inFlight), throttle: newThrottle(inFlight)}, nil
}

// InFlight is as many calls as the user allows at once.
func (o *OpenAI) InFlight() int { return o.throttle.most }

// Models lists all that the server offers, since it does not say which of them chat.
func (o *OpenAI) Models(ctx context.Context) ([]Model, error) {
	listed, err := o.list(ctx)
	if err != nil {
		return nil, o.explain(ctx, "", err)
	}
	return listed, nil
}

func (o *OpenAI) list(ctx context.Context) ([]Model, error) {
	limited, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	reply, err := o.send(limited, http.MethodGet, "models", nil)
	if err == nil && !reply.Get("data").IsArray() {
		err = errUnfinished
	}
	models := []Model{}
	for _, entry := range reply.Get("data").Array() {
		models = append(models, o.model(entry.Get("id").Str, entry))
	}
	slices.SortFunc(models, func(a, b Model) int { return strings.Compare(a.Name, b.Name) })
	return models, err
}

// model has no true digest, so it takes all that says which weights these are. A hosted model can change behind its name.
func (o *OpenAI) model(name string, entry gjson.Result) Model {
	sum := sha256.Sum256([]byte(domain.JSON([]string{o.base.String(), name, entry.Get("[root,meta.n_params,meta.size]").Raw})))
	return Model{Name: name, Digest: hex.EncodeToString(sum[:]), Size: entry.Get("meta.size").Int(), ContextLength: int(entry.Get("max_model_len").Int())}
}

// Model takes any name on a server that lists none.
func (o *OpenAI) Model(ctx context.Context, name string) (Model, error) {
	listed, err := o.list(ctx)
	if refusal, _ := errors.AsType[statusError](err); refusal.code == http.StatusNotFound || refusal.code == http.StatusMethodNotAllowed {
		return o.model(name, gjson.Result{}), nil
	} else if err != nil {
		return Model{}, o.explain(ctx, name, err)
	}
	if at := slices.IndexFunc(listed, func(m Model) bool { return m.Name == name }); at >= 0 {
		return listed[at], nil
	}
	return Model{}, domain.Errorf(domain.NotFound, "The server %q does not have the model %q. Choose one of those that it lists.", o.name, name)
}

// statusError is a server's refusal.
type statusError struct {
	code       int
	message    string
	retryAfter string
}

func (e statusError) Error() string { return e.message }

func (o *OpenAI) send(ctx context.Context, method, path string, body []byte) (none gjson.Result, _ error) {
	request, err := http.NewRequestWithContext(ctx, method, o.base.JoinPath(path).String(), bytes.NewReader(body))
	if err != nil {
		return none, err
	}
	if request.Header.Set("Content-Type", "application/json"); o.key != "" {
		request.Header.Set("Authorization", "Bearer "+o.key)
	}
	response, err := o.http.Do(request)
	if err != nil {
		return none, err
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return none, err
	}
	reply := gjson.ParseBytes(data)
	if response.StatusCode != http.StatusOK {
		message := cmp.Or(reply.Get("error.message").Str, reply.Get("error").Str, reply.Get("message").Str, reply.Get("detail").Str, response.Status)
		// An error is stored in the benchmark, and some servers repeat the key in theirs.
		if o.key != "" {
			message = strings.ReplaceAll(message, o.key, "[the key]")
		}
		return none, statusError{response.StatusCode, domain.Excerpt(message, 300), response.Header.Get("Retry-After")}
	}
	if !gjson.ValidBytes(data) {
		return none, errUnfinished
	}
	return reply, nil
}
