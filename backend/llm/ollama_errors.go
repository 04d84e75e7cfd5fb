package llm

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"

	"github.com/ollama/ollama/api"

	"assize/backend/domain"
)

// Ollama has no code for these faults, only wordings, which differ between its generations.
var (
	tooLong     = regexp.MustCompile(`exceeds the (available )?context (length|size)`)
	looping     = regexp.MustCompile(`token repeat limit`)
	outOfMemory = regexp.MustCompile(`(?i)out of memory|requires more .*memory`)
)

func statusOf(err error) int {
	status, _ := errors.AsType[api.StatusError](err)
	return status.StatusCode
}

// mayPass reports whether the same call could succeed a moment later.
func mayPass(err error) bool {
	status := statusOf(err)
	if errors.Is(err, errTimedOut) || tooLong.MatchString(err.Error()) || looping.MatchString(err.Error()) || status == http.StatusNotImplemented {
		return false
	}
	return status == 0 || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
}

func (o *Ollama) chatError(ctx context.Context, req Request, err error) error {
	if tooLong.MatchString(err.Error()) {
		size := ""
		if req.Context > 0 {
			size = fmt.Sprintf(" of %d tokens", req.Context)
		}
		return domain.Errorf(domain.Invalid, "%w for %s with a context%s. Leave a variable out of the instructions, or choose a model with a longer context.", ErrTooLong, req.Model, size)
	}
	return o.callError(ctx, req.Model, err)
}

func (o *Ollama) callError(ctx context.Context, model string, err error) error {
	switch status := statusOf(err); {
	case status == http.StatusNotFound:
		return notInstalled(model)
	case status == http.StatusBadRequest || status == http.StatusNotImplemented:
		return domain.Errorf(domain.Invalid, "Ollama refused the request for %s (%w). Choose another model, or update Ollama.", model, err)
	case looping.MatchString(err.Error()):
		return domain.Errorf(domain.Invalid, "%s kept repeating itself, so Ollama stopped it. Choose another model, or reword the prompt.", model)
	case outOfMemory.MatchString(err.Error()):
		return domain.Errorf(domain.Unavailable, "Ollama has too little memory for %s (%w). Close other programs, or choose a smaller model.", model, err)
	case errors.Is(err, errTimedOut):
		return domain.Errorf(domain.Unavailable, "Ollama gave no answer for %s. Restart it or choose a smaller model, then try again.", o.Timeout)
	}
	return o.serverError(ctx, err)
}

// serverError words a failure that is no fault of the request. The caller's own
// cancellation is passed on as it is, so that it is never recorded as an error.
func (o *Ollama) serverError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if cannotConnect(err) {
		return domain.Errorf(domain.Unavailable, "%w at %s. Start Ollama, then try again.", ErrUnreachable, o.Host())
	}
	if broken, ok := errors.AsType[*url.Error](err); ok {
		err = fmt.Errorf("the connection broke: %w", broken.Err)
	}
	return domain.Errorf(domain.Unavailable, "Ollama at %s failed to answer (%w). Try again; if it keeps failing, restart Ollama and look at its log.", o.Host(), err)
}

func cannotConnect(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && (op.Op == "dial" || op.Op == "proxyconnect")
}

func notInstalled(model string) error {
	return domain.Errorf(domain.NotFound, "Ollama does not have the model %q. Download it in Settings or with \"ollama pull %s\", or choose another.", model, bareName(model))
}
