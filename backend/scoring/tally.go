package scoring

import (
	"errors"
	"sync"
	"time"

	"assize/backend/domain"
	"assize/backend/llm"
)

// giveUpAfter is how many items in a row the server may fail before a run stops asking.
const giveUpAfter = 20

// tally counts a run's items, and stops a run whose server has failed for good.
type tally struct {
	mu       sync.Mutex
	progress domain.Progress
	report   func(domain.Progress)
	// The pace is timed from the first answer, which also waited for the model to load.
	firstAnswer time.Time
	calls       int
	failing     int
}

func newTally(total, reused int, report func(domain.Progress)) *tally {
	t := &tally{progress: domain.Progress{Total: total, Reused: reused}, report: report}
	report(t.progress)
	return t
}

func (t *tally) add(called bool, failure error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case failure != nil:
		t.progress.Errors++
	case called:
		t.progress.Scored++
	default:
		t.progress.Reused++
	}
	if called {
		t.pace()
	}
	t.report(t.progress)

	if isServers(failure) {
		t.failing++
	} else if called {
		t.failing = 0
	}
	if left := t.progress.Total - t.progress.Finished(); left > 0 && (t.failing >= giveUpAfter || errors.Is(failure, llm.ErrUnreachable)) {
		return domain.Errorf(domain.Unavailable, "The run stopped with %s left. %w", domain.Count(left, "item"), failure)
	}
	return nil
}

func (t *tally) pace() {
	if t.calls++; t.calls == 1 {
		t.firstAnswer = time.Now()
	} else if t.calls > inFlight {
		each := time.Since(t.firstAnswer).Seconds() / float64(t.calls-1)
		t.progress.SecondsLeft = new(each * float64(t.progress.Total-t.progress.Finished()))
	}
}

// isServers reports whether a failure is the model server's, and not the item's.
func isServers(failure error) bool {
	return domain.KindOf(failure) == domain.Unavailable || domain.KindOf(failure) == domain.NotFound
}
