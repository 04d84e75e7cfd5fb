package llm

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ollama/ollama/api"
)

const (
	// checksPerTimeout is how often a waiting call looks for signs of life.
	checksPerTimeout = 4
	// loadingChecks bounds the wait for a model that never appears.
	loadingChecks = 6 * checksPerTimeout
)

var errTimedOut = errors.New("timed out")

// watched makes one attempt, and gives up only on a server that has stalled.
func (o *Ollama) watched(ctx context.Context, model string, attempt func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		if o.stalls(ctx, model) {
			cancel(errTimedOut)
		}
	}()
	err := attempt(ctx)
	if err == nil {
		o.finished.Add(1)
	} else if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return err
}

// stalls waits for the call to end, or for a whole Timeout without a sign of
// life. Ollama serves one call at a time, so another call's end means that the
// queue is moving; and a model that is not in memory yet is being loaded.
func (o *Ollama) stalls(ctx context.Context, model string) bool {
	interval := o.Timeout / checksPerTimeout
	seen, loading := o.finished.Load(), 0
	for quiet := 0; quiet < checksPerTimeout; quiet++ {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(interval):
		}
		if finished := o.finished.Load(); finished != seen {
			seen, quiet = finished, -1
		} else if loading < loadingChecks && o.isLoading(ctx, model, interval) {
			loading, quiet = loading+1, -1
		}
	}
	return true
}

func (o *Ollama) isLoading(ctx context.Context, model string, wait time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	running, err := o.client.ListRunning(ctx)
	return err == nil && !slices.ContainsFunc(running.Models, func(m api.ProcessModelResponse) bool {
		return sameModel(m.Name, model)
	})
}
