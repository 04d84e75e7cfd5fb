package llm

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// Servers have no common code for these faults, only wordings.
var (
	overContext = regexp.MustCompile(`(?i)context[ _](length|size|window)|maximum model length|too many tokens|prompt is too long`)
	outOfCredit = regexp.MustCompile(`(?i)current quota|billing|credit`)
)

// Chat waits as long as a server says to slow down, and does without what it will not take.
func (o *OpenAI) Chat(ctx context.Context, req Request) (Reply, error) {
	for faults, slowed := 0, 0; ; {
		body := o.bodyOf(req)
		reply, err := o.attempt(ctx, body)
		refusal, _ := errors.AsType[statusError](err)
		pause := o.Backoff << faults
		switch {
		case err == nil:
			return reply, nil
		case ctx.Err() != nil:
			return Reply{}, ctx.Err()
		case refusal.code == http.StatusTooManyRequests && !outOfCredit.MatchString(refusal.message) && o.throttle.stalled() < o.Timeout:
			pause = min(max(o.Backoff<<min(slowed, 6), secondsIn(refusal.retryAfter)), o.Timeout)
			slowed++
			o.throttle.pause(pause)
			continue
		case (refusal.code == http.StatusBadRequest || refusal.code == http.StatusUnprocessableEntity) && o.giveUpOne(body, refusal.message):
			continue
		case faults == retries || errors.Is(err, context.DeadlineExceeded) || refusal.code != 0 && refusal.code < http.StatusInternalServerError:
			return Reply{}, o.explain(ctx, req.Model, err)
		}
		faults++
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

func secondsIn(header string) time.Duration {
	seconds, _ := strconv.ParseUint(header, 10, 16)
	return time.Duration(seconds) * time.Second
}

func (o *OpenAI) attempt(ctx context.Context, body map[string]any) (reply Reply, err error) {
	done, err := o.throttle.enter(ctx)
	if err != nil {
		return reply, err
	}
	ctx, cancel := context.WithTimeout(ctx, o.Timeout)
	defer cancel()
	began := time.Now()
	response, err := o.send(ctx, http.MethodPost, "chat/completions", []byte(domain.JSON(body)))
	refusal, _ := errors.AsType[statusError](err)
	done(refusal.code == http.StatusTooManyRequests)
	choice := response.Get("choices.0")
	if finish := choice.Get("finish_reason").Str; err == nil && finish == "content_filter" {
		err = statusError{code: http.StatusBadRequest, message: "its content filter stopped the reply"}
	} else if err == nil && (!choice.Get("message").IsObject() || finish == "error" || finish == "abort") {
		err = errUnfinished
	}
	reply = Reply{Text: choice.Get("message.content").Str, Cut: choice.Get("finish_reason").Str == "length", Seconds: time.Since(began).Seconds(),
		PromptTokens: int(response.Get("usage.prompt_tokens").Int()), OutputTokens: int(response.Get("usage.completion_tokens").Int())}
	for _, top := range choice.Get("logprobs.content.0.top_logprobs").Array() {
		if logprob := top.Get("logprob"); logprob.Type == gjson.Number {
			reply.addToken(top.Get("token").Str, logprob.Num)
		}
	}
	return reply, err
}

// optional are the parameters that a server may refuse by name, in the order in which they are given up.
var optional = []string{"chat_template_kwargs", "top_logprobs", "logprobs", "max_tokens", "temperature", "seed", "response_format"}

// giveUpOne reports whether a refusal names a parameter that the next call will differ in.
func (o *OpenAI) giveUpOne(sent map[string]any, message string) bool {
	at := slices.IndexFunc(optional, func(name string) bool {
		_, has := sent[name]
		has = has && domain.JSON(sent[name]) != `{"type":"json_object"}`
		// A temperature or a JSON mode that the user chose is not to be changed unseen.
		return has && strings.Contains(message, name) && (name != "temperature" || sent[name] == 0.0) && (name != "top_logprobs" || sent[name] == topTokens)
	})
	if at < 0 || overContext.MatchString(message) {
		return false
	}
	o.refused.Store(optional[at], true)
	return true
}

func (o *OpenAI) bodyOf(req Request) map[string]any {
	// Thinking would use up a one-token reply.
	body := map[string]any{"model": req.Model, "messages": req.Messages, "temperature": req.Temperature, "chat_template_kwargs": map[string]bool{"enable_thinking": false}}
	set := func(wanted bool, name string, value any) {
		if wanted {
			body[name] = value
		}
	}
	refused := func(name string) bool { _, found := o.refused.Load(name); return found }
	set(req.MaxTokens > 0, map[bool]string{false: "max_tokens", true: "max_completion_tokens"}[refused("max_tokens")], req.MaxTokens)
	set(req.TopP > 0, "top_p", req.TopP)
	set(req.Seed != 0 && !refused("seed"), "seed", req.Seed)
	set(req.Logprobs && !refused("logprobs"), "logprobs", true)
	set(req.Logprobs && !refused("logprobs"), "top_logprobs", map[bool]int{false: topTokens, true: 5}[refused("top_logprobs")])
	set(req.Schema != nil && !refused("response_format"), "response_format", map[string]any{"type": "json_schema", "json_schema": map[string]any{"name": "answer", "schema": req.Schema}})
	set(bytes.Equal(req.Schema, AnyJSON), "response_format", map[string]string{"type": "json_object"})
	if refused("chat_template_kwargs") {
		delete(body, "chat_template_kwargs")
	}
	if refused("temperature") && req.Temperature == 0 {
		delete(body, "temperature")
	}
	return body
}

// explain words a failure. The caller's own cancellation is passed on as it is.
func (o *OpenAI) explain(ctx context.Context, model string, err error) error {
	refusal, _ := errors.AsType[statusError](err)
	switch code := refusal.code; {
	case ctx.Err() != nil:
		return ctx.Err()
	case cannotConnect(err):
		return domain.Errorf(domain.Unavailable, "%w: %q does not answer. Start it, or correct its address in Settings.", ErrUnreachable, o.name)
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		return domain.Errorf(domain.Unavailable, "%w: %q refused the key. Give it the right one in Settings.", ErrUnreachable, o.name)
	case code == http.StatusTooManyRequests:
		return domain.Errorf(domain.Unavailable, "%w: %q takes no more requests (%w). Look at its quota, then try again.", ErrUnreachable, o.name, err)
	case code == http.StatusNotFound:
		return domain.Errorf(domain.NotFound, "The server %q did not find that (%w). Check the model's name, and that its address ends in /v1 or the like.", o.name, err)
	case code >= http.StatusBadRequest && overContext.MatchString(refusal.message):
		return domain.Errorf(domain.Invalid, "%w for %s (%w). Leave a variable out, or choose a model with a longer context.", ErrTooLong, model, err)
	case code >= http.StatusBadRequest && code < http.StatusInternalServerError:
		return domain.Errorf(domain.Invalid, "The server %q refused the request (%w). Change the settings, or choose another model.", o.name, err)
	case errors.Is(err, context.DeadlineExceeded):
		return domain.Errorf(domain.Unavailable, "The server %q gave no answer in time. Allow it fewer requests at once, then try again.", o.name)
	}
	return domain.Errorf(domain.Unavailable, "The server %q failed to answer (%w). Check its address and its log, then try again.", o.name, withoutAddress(err))
}

// withoutAddress keeps the server's address out of the benchmark, where errors are stored.
func withoutAddress(err error) error {
	for {
		inner := errors.Unwrap(err)
		if inner == nil {
			return err
		}
		err = inner
	}
}
