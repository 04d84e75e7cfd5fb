package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"net/http"
	"strings"
	"time"

	"github.com/ollama/ollama/api"

	"assize/backend/domain"
)

const (
	retries = 3
	// topTokens is the most that Ollama reports.
	topTokens     = 20
	maxReplyBytes = 16 << 20
)

var errUnfinished = errors.New("the reply was not finished")

// Chat asks a model on the server itself, never one that it forwards elsewhere.
func (o *Ollama) Chat(ctx context.Context, req Request) (Reply, error) {
	body, err := json.Marshal(chatRequest(req))
	if err != nil {
		return Reply{}, err
	}
	for attempt := 0; ; attempt++ {
		response, err := o.watchedChat(ctx, req.Model, body)
		if err == nil {
			return replyOf(response), nil
		}
		if attempt == retries || !mayPass(err) {
			return Reply{}, o.chatError(ctx, req, err)
		}
		select {
		case <-time.After(o.Backoff << attempt):
		case <-ctx.Done():
			return Reply{}, ctx.Err()
		}
	}
}

func chatRequest(req Request) api.ChatRequest {
	chat := api.ChatRequest{
		Model:  bareName(req.Model) + localSuffix,
		Format: req.Schema,
		Stream: new(false),
		// Thinking is on unless refused, and would use up a one-token reply.
		Think: &api.ThinkValue{Value: false},
		// Either would drop part of a long prompt without a word.
		Truncate: new(false),
		Shift:    new(false),
		Options:  map[string]any{"temperature": 0, "num_predict": req.MaxTokens},
	}
	for _, message := range req.Messages {
		chat.Messages = append(chat.Messages, api.Message{Role: message.Role, Content: message.Content})
	}
	if req.Context > 0 {
		chat.Options["num_ctx"] = req.Context
	}
	if req.Logprobs {
		chat.Logprobs, chat.TopLogprobs = true, topTokens
	}
	return chat
}

// postChat stands in for api.Client.Chat, which allocates 8 MB for every call
// (see BenchmarkChat) and takes an error status without a body for success.
func (o *Ollama) postChat(ctx context.Context, body []byte) (*api.ChatResponse, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, o.base.JoinPath("api/chat").String(), bytes.NewReader(body))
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
		api.ChatResponse
		Error string `json:"error"`
	}
	unreadable := json.Unmarshal(data, &reply)
	switch {
	case response.StatusCode != http.StatusOK:
		if reply.Error == "" {
			reply.Error = domain.Excerpt(strings.TrimSpace(string(data)), 200)
		}
		return nil, api.StatusError{StatusCode: response.StatusCode, Status: response.Status, ErrorMessage: reply.Error}
	case reply.Error != "":
		return nil, errors.New(reply.Error)
	case unreadable != nil || !reply.Done:
		return nil, errUnfinished
	}
	return &reply.ChatResponse, nil
}

func replyOf(response *api.ChatResponse) Reply {
	reply := Reply{
		Text:         response.Message.Content,
		PromptTokens: response.PromptEvalCount,
		OutputTokens: response.EvalCount,
		Cut:          response.DoneReason == "length",
	}
	if len(response.Logprobs) == 0 {
		return reply
	}
	reply.FirstToken = map[string]float64{}
	for _, top := range response.Logprobs[0].TopLogprobs {
		logprob := top.Logprob
		// Two tokens of a vocabulary can have the same text.
		if twin, seen := reply.FirstToken[top.Token]; seen {
			logprob = max(logprob, twin) + math.Log1p(math.Exp(-math.Abs(logprob-twin)))
		}
		reply.FirstToken[top.Token] = logprob
	}
	return reply
}
