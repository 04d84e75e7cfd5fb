package llm

import (
	"context"

	"github.com/ollama/ollama/api"

	"assize/backend/domain"
)

// topTokens is the most that Ollama reports.
const topTokens = 20

// Chat asks a model on the server itself, never one that it forwards elsewhere.
func (o *Ollama) Chat(ctx context.Context, req Request) (Reply, error) {
	response, err := call(ctx, o, "api/chat", req.Model, chatRequest(req), func(r *api.ChatResponse) bool { return r.Done })
	if err != nil {
		return Reply{}, o.chatError(ctx, req, err)
	}
	// Some models, such as gpt-oss, think whatever they are told. A one-token call has its fall-back.
	if said := response.Message; said.Thinking != "" && said.Content == "" && req.MaxTokens > 1 {
		return Reply{}, domain.Errorf(domain.Invalid, "%s cannot be kept from thinking, and used up its reply on that. Choose a model that answers at once.", req.Model)
	}
	return replyOf(response), nil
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
		Options:  map[string]any{"temperature": req.Temperature, "num_predict": req.MaxTokens},
	}
	for _, message := range req.Messages {
		chat.Messages = append(chat.Messages, api.Message{Role: message.Role, Content: message.Content})
	}
	if req.Context > 0 {
		chat.Options["num_ctx"] = req.Context
	}
	if req.TopP > 0 {
		chat.Options["top_p"] = req.TopP
	}
	if req.Seed != 0 {
		chat.Options["seed"] = req.Seed
	}
	if req.Logprobs {
		chat.Logprobs, chat.TopLogprobs = true, topTokens
	}
	return chat
}

func replyOf(response *api.ChatResponse) Reply {
	reply := Reply{
		Text:         response.Message.Content,
		PromptTokens: response.PromptEvalCount,
		OutputTokens: response.EvalCount,
		Cut:          response.DoneReason == "length",
		Seconds:      (response.PromptEvalDuration + response.EvalDuration).Seconds(),
	}
	if len(response.Logprobs) == 0 {
		return reply
	}
	for _, top := range response.Logprobs[0].TopLogprobs {
		reply.addToken(top.Token, top.Logprob)
	}
	return reply
}
