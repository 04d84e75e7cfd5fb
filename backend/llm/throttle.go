package llm

import (
	"context"
	"sync"
	"time"
)

// throttle lets fewer calls through when a server says to slow down: it halves their number,
// and adds one again for each round that goes well.
type throttle struct {
	most int

	mu      sync.Mutex
	allowed float64
	running int
	// until ends a pause. halved keeps the refusals of one round from halving it again and again.
	until, halved time.Time
	// refusedSince is zero unless the last call to end was refused.
	refusedSince time.Time
	// freed is closed, and replaced, whenever a call ends.
	freed chan struct{}
}

func newThrottle(most int) *throttle {
	most = max(most, 1)
	return &throttle{most: most, allowed: float64(most), freed: make(chan struct{})}
}

// enter waits for a turn. done ends it.
func (t *throttle) enter(ctx context.Context) (done func(refused bool), _ error) {
	for ctx.Err() == nil {
		t.mu.Lock()
		now, freed := time.Now(), t.freed
		var resumed <-chan time.Time
		if now.Before(t.until) {
			resumed = time.After(t.until.Sub(now))
		} else if t.running < int(t.allowed) {
			t.running++
			t.mu.Unlock()
			return func(refused bool) { t.leave(now, refused) }, nil
		}
		t.mu.Unlock()
		select {
		case <-freed:
		case <-resumed:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

func (t *throttle) leave(began time.Time, refused bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.running--; !refused {
		t.allowed, t.refusedSince = min(t.allowed+1/t.allowed, float64(t.most)), time.Time{}
	} else if began.After(t.halved) {
		t.allowed, t.halved = max(t.allowed/2, 1), time.Now()
	}
	if refused && t.refusedSince.IsZero() {
		t.refusedSince = time.Now()
	}
	close(t.freed)
	t.freed = make(chan struct{})
}

// pause holds back every call.
func (t *throttle) pause(length time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if until := time.Now().Add(length); until.After(t.until) {
		t.until = until
	}
}

// stalled is how long the server has refused every call.
func (t *throttle) stalled() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.refusedSince.IsZero() {
		return 0
	}
	return time.Since(t.refusedSince)
}
