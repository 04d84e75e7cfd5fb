// Package monitoring watches live traffic: it scores a sample, runs automations, and draws how quality moves.
package monitoring

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"assize/backend/domain"
	"assize/backend/jobs"
	"assize/backend/scoring"
	"assize/backend/settings"
)

// A lane looks so often whether the benchmark has changed, and works at least so often in any case.
const glanceEvery, workEvery = 500 * time.Millisecond, 5 * time.Second

// Monitor watches one benchmark.
type Monitor struct {
	scoring.Scorer
	Jobs *jobs.Runner
	Home settings.Home
	// Remote reports whether items that go to a model server leave this computer.
	Remote func(host string) bool
	// Now is the clock.
	Now func() time.Time

	mu   sync.Mutex
	lock *flock.Flock
	// resting says until when an evaluator that has failed is left alone, and problems why a lane last stopped.
	resting  map[int64]time.Time
	problems [laneCount]error
	stop     context.CancelFunc
	running  sync.WaitGroup
}

// A lane does a little of one kind of work, and says whether there is more. None holds up another.
type lane func(context.Context) (more bool, err error)

const laneCount = 6

func (m *Monitor) lanes() [laneCount]lane {
	return [...]lane{m.draw, m.scoreQuickly, m.scoreWithModels, m.automate, m.keepTime, m.deliver}
}

// Start watches in the background until Close, whenever the user has watching on and no other process does it.
func (m *Monitor) Start() {
	ctx, stop := context.WithCancel(context.Background())
	m.stop = stop
	for i, work := range m.lanes() {
		m.running.Go(func() { m.repeat(ctx, i, work) })
	}
}

// Close leaves what is not done for the next start.
func (m *Monitor) Close() error {
	if m.stop != nil {
		m.stop()
	}
	if m.running.Wait(); m.lock == nil {
		return nil
	}
	return m.lock.Close()
}

func (m *Monitor) repeat(ctx context.Context, at int, work lane) {
	var seen int64
	var last time.Time
	for pause := glanceEvery; sleep(ctx, pause); {
		revision, _ := m.Store.Revision(ctx)
		if pause > 0 && revision == seen && time.Since(last) < workEvery {
			pause = glanceEvery
			continue
		}
		seen, last = revision, time.Now()
		more, err := m.take(ctx, work)
		m.mu.Lock()
		m.problems[at] = err
		m.mu.Unlock()
		// Work that only looks takes a fifth of the time at most, however much traffic there is.
		if pause = max(glanceEvery, min(4*time.Since(last), time.Minute)); more && err == nil {
			pause = 0
		}
	}
}

func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	}
	return ctx.Err() == nil
}

var (
	errOff   = domain.Errorf(domain.Conflict, "Watching is off for this benchmark on this computer. Turn it on with `assize live start`.")
	errTaken = domain.Errorf(domain.Conflict, "Another Assize has this benchmark open, and is watching it.")
)

func (m *Monitor) take(ctx context.Context, work lane) (more bool, err error) {
	// A fault here must not take the window with it.
	defer domain.Recover(&err)
	if err := m.own(ctx); errors.Is(err, errOff) || errors.Is(err, errTaken) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return work(ctx)
}

// own makes this process the one that watches, if any is to.
func (m *Monitor) own(ctx context.Context) error {
	location, watched, err := m.watched(ctx)
	if err != nil {
		return err
	} else if !watched {
		return errOff
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.lock == nil {
		if err := os.MkdirAll(m.Home.Locks, 0o700); err != nil {
			return err
		}
		m.lock = flock.New(filepath.Join(m.Home.Locks, fmt.Sprintf("live-%x.lock", domain.StableHash(location))))
	}
	if mine, err := m.lock.TryLock(); err != nil || mine {
		return err
	}
	return errTaken
}

// CatchUp does all that is due, and returns. An evaluator that cannot run keeps its backlog.
func (m *Monitor) CatchUp(ctx context.Context) error {
	for busy := true; busy; {
		busy = false
		for _, work := range m.lanes() {
			if err := m.own(ctx); err != nil {
				return err
			}
			more, err := work(ctx)
			if busy = busy || more; err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *Monitor) watched(ctx context.Context) (location string, watched bool, _ error) {
	location, err := m.Store.Location(ctx)
	if err != nil {
		return "", false, err
	}
	s, err := m.Home.Load()
	return location, slices.Contains(s.Watched, location), err
}

// Watch turns watching on or off. It is the user's setting, so a colleague's copy of the benchmark does nothing unasked.
func (m *Monitor) Watch(ctx context.Context, on bool) error {
	location, err := m.Store.Location(ctx)
	if err != nil {
		return err
	}
	return m.Home.Change(func(s *settings.Settings) {
		if s.Watched = slices.DeleteFunc(s.Watched, func(other string) bool { return other == location }); on {
			s.Watched = append(s.Watched, location)
		}
	})
}

// Claim turns watching on for the user who is about to give a benchmark its first traffic, or its first rule for any.
func (m *Monitor) Claim(ctx context.Context) error {
	if monitored, err := m.Store.Read(ctx).IsMonitored(); err != nil || monitored {
		return err
	}
	return m.Watch(ctx, true)
}
