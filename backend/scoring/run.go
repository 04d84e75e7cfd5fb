package scoring

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"assize/backend/domain"
)

const (
	// inFlight keeps work with no judge going while its last scores are stored.
	inFlight = 2
	// mostWorkers bounds the memory that code can take.
	mostWorkers = 4
	// readAhead is how many items are read from the benchmark at a time.
	readAhead = 200
)

// run has one session, or several judges'.
func run(ctx context.Context, sessions []*session, params Params, report func(domain.Progress)) error {
	tasks, total, err := plan(ctx, sessions, params)
	if err != nil {
		return err
	}
	n, tally, limit := sessions[0], newTally(total, total-len(tasks), report), sessions[0].sideBySide()
	for _, other := range sessions {
		limit = min(limit, other.sideBySide())
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(limit)
	for piece := range slices.Chunk(tasks, readAhead) {
		items, err := itemsOf(n.store.Read(running), piece)
		if err != nil {
			return cmp.Or(group.Wait(), err)
		}
		if n.coder != nil {
			group.Go(func() error { return n.doCode(running, items, tally) })
			continue
		}
		if n.digest() == "" && !params.Explain {
			group.Go(func() error { return n.doAll(running, items, tally) })
			continue
		}
		for i, item := range items {
			group.Go(func() error { return piece[i].do(running, item, piece[i].contextSize, params, tally) })
		}
	}
	return group.Wait()
}

func (n *session) do(ctx context.Context, item domain.Item, contextSize int, params Params, tally *tally) (err error) {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	var cost Cost
	var failure error
	if params.Explain {
		_, failure = n.explain(ctx, item, contextSize, &cost)
		err = ctx.Err()
	} else {
		reading := n.read(ctx, item, contextSize)
		var score domain.Score
		if score, failure = n.scoreOf(item, reading); failure != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		cost, err = reading.Cost, n.keep(ctx, []domain.Item{item}, []domain.Score{score})
	}
	if err != nil {
		return err
	}
	if params.ServerFailed != nil && isServers(failure) {
		params.ServerFailed(item.ID)
	}
	return tally.add(cost.Called, failure)
}

// doAll is for a version with no model, whose scores take less time than a transaction each would.
func (n *session) doAll(ctx context.Context, items []domain.Item, tally *tally) error {
	scores, failures := make([]domain.Score, len(items)), make([]error, len(items))
	for i, item := range items {
		scores[i], failures[i] = n.scoreOf(item, n.read(ctx, item, 0))
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	err := n.keep(ctx, items, scores)
	for _, failure := range failures {
		err = cmp.Or(err, tally.add(true, failure))
	}
	return err
}

// sideBySide is how many items are read at once. Ollama keeps only its last prompt, so
// items that each take several calls would have it read every one of them again and again.
func (n *Sensor) sideBySide() int {
	switch {
	case n.judge != nil && n.model.host == "" && (n.rubric.Type == domain.MultiSelect || len(n.design.Judge.Checks) > 0):
		return 1
	case n.judge != nil:
		return n.model.server.InFlight()
	case n.design.Code != nil && n.embedder == nil:
		return min(runtime.NumCPU(), mostWorkers)
	}
	return inFlight
}
