package monitoring

import (
	"cmp"
	"context"
	"sync"
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/scoring"
	"assize/backend/store"
)

const (
	// An evaluator scores so many items before the next has its turn.
	quickPiece, modelPiece = 2000, 8
	// modelTries is how often an item is put to a server that fails on it.
	modelTries = 3
	// restFor is the wait after an evaluator could not run.
	restFor = 10 * time.Second
)

func (m *Monitor) scoreQuickly(ctx context.Context) (bool, error) { return m.scoreBacklogs(ctx, false) }

// scoreWithModels gives way, even in the middle of a call, to work that a person is waiting for.
func (m *Monitor) scoreWithModels(ctx context.Context) (bool, error) {
	if m.awaited(ctx) {
		return false, nil
	}
	ours, giveWay := context.WithCancel(ctx)
	defer giveWay()
	go func() {
		for sleep(ours, 200*time.Millisecond) {
			if m.awaited(ours) {
				giveWay()
			}
		}
	}()
	more, err := m.scoreBacklogs(ours, true)
	if ours.Err() != nil {
		return false, ctx.Err()
	}
	return more, err
}

func (m *Monitor) awaited(ctx context.Context) bool {
	busy, _ := m.Jobs.Busy(ctx, "")
	return busy || m.Awaited.Load() > 0
}

func (m *Monitor) scoreBacklogs(ctx context.Context, withModels bool) (more bool, _ error) {
	samplers, err := m.samplers(m.Store.Read(ctx))
	for _, s := range samplers {
		if s.UsesModel != withModels || s.Waiting == 0 || s.Barred || m.rests(s.EvaluatorID, false) {
			continue
		}
		size, drawn := map[bool]int{true: modelPiece, false: quickPiece}[withModels], false
		ids, err := m.Store.Read(ctx).Backlog(s.EvaluatorID, drawn, size)
		// What was drawn for a model on this computer must not go, unasked, to one elsewhere.
		if drawn = err == nil && len(ids) == 0 && s.InEffect > 0; drawn {
			ids, err = m.Store.Read(ctx).Backlog(s.EvaluatorID, drawn, size)
		}
		if err != nil {
			return false, err
		} else if len(ids) == 0 {
			continue
		}
		failure, err := m.scorePiece(ctx, s.evaluator.InUse, drawn, ids)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return false, err
		}
		more = !m.rests(s.EvaluatorID, failure != "") || more
		if failure != s.Problem {
			if err := m.Store.WriteQuickly(ctx, func(tx *store.Tx) error { return tx.SetSamplingProblem(s.EvaluatorID, failure) }); err != nil {
				return false, err
			}
		}
	}
	return more, err
}

// rests reports whether an evaluator is being left alone, as it is from now on if it has failed.
func (m *Monitor) rests(evaluatorID int64, failed bool) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.resting == nil {
		m.resting = map[int64]time.Time{}
	}
	if failed {
		m.resting[evaluatorID] = m.Now().Add(restFor)
	}
	return m.Now().Before(m.resting[evaluatorID])
}

// scorePiece scores the head of a backlog. failure says why it should not go on just now.
func (m *Monitor) scorePiece(ctx context.Context, version domain.Version, drawn bool, ids []int64) (failure string, _ error) {
	// Only a server's failure is worth another try. An item's own would come again.
	var serverFailed sync.Map
	unawaited := m.Scorer
	unawaited.Awaited = nil
	stopped := unawaited.Run(ctx, scoring.Params{VersionID: version.ID, Filter: filter.Items(ids), ServerFailed: func(id int64) { serverFailed.Store(id, true) }}, func(domain.Progress) {})
	err := m.Store.WriteQuickly(context.WithoutCancel(ctx), func(tx *store.Tx) error {
		scores, err := tx.ScoresOf(ids, []int64{version.ID})
		var done, failed []int64
		for _, id := range ids {
			score, has := scores[id][version.ID]
			// A run that was stopped costs no item a try. One that ended leaves unscored only what is not for it.
			if _, again := serverFailed.Load(id); stopped == nil && again {
				failed, failure = append(failed, id), score.Error
			} else if stopped == nil || has && score.Error == "" {
				done = append(done, id)
			}
		}
		if len(done) > 0 {
			failure = ""
		}
		return cmp.Or(err, tx.CountTry(version, drawn, done, 1), tx.CountTry(version, drawn, failed, modelTries))
	})
	if stopped != nil {
		failure = stopped.Error()
	}
	return failure, err
}
