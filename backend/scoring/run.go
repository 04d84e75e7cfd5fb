package scoring

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"assize/backend/domain"
	"assize/backend/filter"
)

const (
	// inFlight keeps one request waiting behind the one that the server is on, so the model is never idle.
	inFlight = 2
	// ordinaryContext is the largest context that a run's items share. Longer
	// items come last in contexts of their own, so one of them cannot starve the rest of memory.
	ordinaryContext = 8192
	// readAhead is how many items are read from the benchmark at a time.
	readAhead = 200
)

type task struct {
	itemID      int64
	contextSize int
}

func (n *session) run(ctx context.Context, params Params, report func(domain.Progress)) error {
	ids, total, err := n.outstanding(ctx, params)
	if err != nil {
		return err
	}
	tally := newTally(total, total-len(ids), report)
	tasks, err := n.plan(ctx, ids)
	if err != nil {
		return err
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(inFlight)
	for piece := range slices.Chunk(tasks, readAhead) {
		ids := make([]int64, len(piece))
		for i, t := range piece {
			ids[i] = t.itemID
		}
		items, err := n.store.Read(running).Items(ids)
		if err != nil {
			return cmp.Or(group.Wait(), err)
		}
		for i, item := range items {
			group.Go(func() error { return n.do(running, item, piece[i].contextSize, params.Explain, tally) })
		}
	}
	return group.Wait()
}

func (n *session) do(ctx context.Context, item domain.Item, contextSize int, explain bool, tally *tally) (err error) {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	var called bool
	var failure error
	if ask := n.model.asker(contextSize, &called); explain {
		_, failure = n.explain(ctx, item, ask)
		err = ctx.Err()
	} else {
		failure, err = n.score(ctx, item, ask)
	}
	if err != nil {
		return err
	}
	return tally.add(called, failure)
}

// outstanding lists the items that still need work, and counts them with those that don't.
func (n *session) outstanding(ctx context.Context, params Params) (ids []int64, total int, err error) {
	r := n.store.Read(ctx)
	if ids, err = r.SelectForScoring(filter.And(params.Filter, filter.Operand{Field: filter.Output}.Exists()), n.criterion.ID); err != nil {
		return nil, 0, err
	}
	if params.Explain {
		unexplained, err := r.Unexplained(n.version.ID)
		ids = slices.DeleteFunc(ids, func(id int64) bool { return !unexplained[id] })
		return ids, len(ids), err
	}
	fresh, err := r.FreshScores(n.version.ID, n.model.Digest)
	total = len(ids)
	return slices.DeleteFunc(ids, func(id int64) bool { return fresh[id] }), total, err
}

// plan sizes the context once for the run, since each change of size reloads the model.
func (n *session) plan(ctx context.Context, ids []int64) ([]task, error) {
	tasks, shared := make([]task, 0, len(ids)), 0
	for piece := range slices.Chunk(ids, readAhead) {
		items, err := n.store.Read(ctx).Items(piece)
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			size := n.contextFor(item.Content)
			if tasks = append(tasks, task{item.ID, size}); size <= ordinaryContext {
				shared = max(shared, size)
			}
		}
	}
	for i := range tasks {
		tasks[i].contextSize = max(tasks[i].contextSize, shared)
	}
	slices.SortStableFunc(tasks, func(a, b task) int { return a.contextSize - b.contextSize })
	return tasks, nil
}
