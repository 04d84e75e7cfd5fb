package scoring

import (
	"context"
	"crypto/sha256"
	"errors"
	"sync/atomic"

	"golang.org/x/sync/singleflight"

	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/llm"
	"assize/backend/store"
)

// model is a model behind the benchmark's cache, so that no call is paid for twice.
type model struct {
	llm.Model
	// name is as the design spells it.
	name, host string
	// A chat model has a server, and an embedding model embed.
	server llm.Server
	embed  func(ctx context.Context, model string, texts []string) ([][]float32, error)
	store  *store.Store
	// inFlight lets equal items that are judged side by side share one call.
	inFlight singleflight.Group
	// grown is a context size that the estimates turned out too small for.
	grown   atomic.Int64
	awaited *atomic.Int64
}

// Cost is what an item's answers took.
type Cost struct {
	// Called is set where the cache lacked one of them.
	Called bool
	// Seconds is the model's time, whenever it was spent.
	Seconds float64
}

// asker asks within a context size, and adds to the cost.
func (m *model) asker(contextSize int, cost *Cost) judge.Ask {
	return func(ctx context.Context, req llm.Request, read func(llm.Reply) error) error {
		key := sha256.Sum256([]byte(m.Digest + domain.JSON(req)))
		var mine bool
		reply, err, _ := m.inFlight.Do(string(key[:]), func() (any, error) {
			var reply llm.Reply
			if cached, err := m.store.Read(ctx).CachedReply(key[:], &reply); cached || err != nil {
				return reply, err
			}
			mine, cost.Called = true, true
			reply, err := m.chat(ctx, req, contextSize)
			if err == nil {
				err = read(reply)
			}
			if err != nil {
				return reply, err
			}
			return reply, m.store.WriteQuickly(context.WithoutCancel(ctx), func(tx *store.Tx) error { return tx.CacheReply(key[:], reply) })
		})
		if cost.Seconds += reply.(llm.Reply).Seconds; mine || err != nil {
			return err
		}
		return read(reply.(llm.Reply))
	}
}

// chat tries once more in twice the context if the prompt did not fit: sizes are estimated, since no server counts tokens on request.
func (m *model) chat(ctx context.Context, req llm.Request, contextSize int) (llm.Reply, error) {
	if m.awaited != nil {
		m.awaited.Add(1)
		defer m.awaited.Add(-1)
	}
	req.Context = max(contextSize, int(m.grown.Load()))
	reply, err := m.server.Chat(ctx, req)
	if larger := m.FitContext(2 * contextSize); errors.Is(err, llm.ErrTooLong) && m.host == "" && larger > req.Context {
		req.Context = larger
		if reply, err = m.server.Chat(ctx, req); err == nil {
			m.grown.Store(int64(larger))
		}
	}
	return reply, err
}

// atLeast raises the context size for good, where items' sizes are not known beforehand: each change reloads the model.
func (m *model) atLeast(contextSize int) int {
	if contextSize = m.FitContext(contextSize); int64(contextSize) > m.grown.Load() {
		m.grown.Store(int64(contextSize))
	}
	return contextSize
}
