package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/ollama/ollama/api"

	"assize/backend/domain"
)

const (
	retries       = 3
	maxReplyBytes = 16 << 20
)

var errUnfinished = errors.New("the reply was not finished, as happens when a model repeats itself")

// call runs a model until it gives a finished response, or fails in a way that will not pass.
func call[T any](ctx context.Context, o *Ollama, path, model string, request any, finished func(*T) bool) (*T, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	for attempt := 0; ; attempt++ {
		response := new(T)
		err := o.watched(ctx, model, func(ctx context.Context) error {
			data, err := o.post(ctx, path, body)
			if err == nil && (json.Unmarshal(data, response) != nil || !finished(response)) {
				return errUnfinished
			}
			return err
		})
		if err == nil {
			return response, nil
		}
		if attempt == retries || !mayPass(err) {
			return nil, err
		}
		select {
		case <-time.After(o.Backoff << attempt):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// post stands in for api.Client, whose Chat allocates 8 MB for every call (see
// BenchmarkChat) and takes an error status without a body for success.
func (o *Ollama) post(ctx context.Context, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, o.base.JoinPath(path).String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := o.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return nil, err
	}

	var reply struct {
		Error string `json:"error"`
	}
	// A body that is not JSON names no error, and fails when it is read as a response.
	_ = json.Unmarshal(data, &reply)
	switch {
	case response.StatusCode != http.StatusOK:
		if reply.Error == "" {
			reply.Error = domain.Excerpt(strings.TrimSpace(string(data)), 200)
		}
		return nil, api.StatusError{StatusCode: response.StatusCode, Status: response.Status, ErrorMessage: reply.Error}
	case reply.Error != "":
		return nil, errors.New(reply.Error)
	}
	return data, nil
}
