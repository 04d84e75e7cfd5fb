package scoring

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"assize/backend/domain"
	"assize/backend/filter"
)

const (
	// inFlight keeps work with no judge going while its last scores are stored.
	inFlight = 2
	// ordinaryContext is the largest context that a run's items share. Longer
	// items come last in contexts of their own, so one of them cannot starve the rest of memory.
	ordinaryContext = 8192
	// mostWorkers bounds the memory that code can take.
	mostWorkers = 4
	// readAhead is how many items are read from the benchmark at a time.
	readAhead = 200
)

type task struct {
	id          int64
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
	group.SetLimit(n.sideBySide())
	for piece := range slices.Chunk(tasks, readAhead) {
		ids := make([]int64, len(piece))
		for i, t := range piece {
			ids[i] = t.id
		}
		items, err := n.store.Read(running).Items(ids)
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
			group.Go(func() error { return n.do(running, item, piece[i].contextSize, params, tally) })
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

// outstanding lists the items that still need work, and counts them with those that don't.
func (n *session) outstanding(ctx context.Context, params Params) (ids []int64, total int, err error) {
	r := n.store.Read(ctx)
	chosen := filter.And(params.Filter, filter.Scorable(n.criterion, n.version.Design))
	// Live traffic has no end, and sampling says which of it may be scored. A slice's function costs little, and sends nothing.
	if !params.Filter.NamesItems(0) && (!n.criterion.OfSlice || len(n.version.Models()) > 0) {
		chosen.All = append(chosen.All, filter.Operand{Field: filter.Kept}.Exists())
	}
	if needsReference(n.version.Design) {
		// Live traffic has none, unless someone has since written one.
		chosen.All = append(chosen.All, filter.Filter{Any: []filter.Filter{filter.Not(filter.Operand{Field: filter.Step}.Exists()), filter.Operand{Field: filter.Reference}.Exists()}})
	}
	if ids, err = r.SelectForScoring(chosen, n.criterion.ID); err != nil {
		return nil, 0, err
	}
	if params.Sample > 0 && params.Sample < len(ids) {
		lot := func(id int64) uint64 { return domain.StableHash("sample", strconv.FormatInt(id, 10)) }
		lots := make([]uint64, len(ids))
		for i, id := range ids {
			lots[i] = lot(id)
		}
		slices.Sort(lots)
		ids = slices.DeleteFunc(ids, func(id int64) bool { return lot(id) >= lots[params.Sample] })
	}
	if params.Explain {
		unexplained, err := r.Unexplained(n.version.ID)
		ids = slices.DeleteFunc(ids, func(id int64) bool { return !unexplained[id] })
		return ids, len(ids), err
	}
	fresh, err := r.FreshScores(n.version.ID, n.digest(), ids)
	total = len(ids)
	return slices.DeleteFunc(ids, func(id int64) bool { return fresh[id] }), total, err
}

// plan works out the context that each item is read in.
func (n *session) plan(ctx context.Context, ids []int64) ([]task, error) {
	tasks := make([]task, len(ids))
	for i, id := range ids {
		tasks[i].id = id
	}
	for start := 0; start < len(ids) && n.judge != nil; start += readAhead {
		items, err := n.store.Read(ctx).Items(ids[start:min(start+readAhead, len(ids))])
		if err != nil {
			return nil, err
		}
		for i, item := range items {
			tasks[start+i].contextSize = n.contextFor(item.Content)
		}
	}
	return shareContext(tasks), nil
}

// shareContext sizes the context once for a run, since each change of size reloads the model.
func shareContext(tasks []task) []task {
	shared := 0
	for _, t := range tasks {
		if t.contextSize <= ordinaryContext {
			shared = max(shared, t.contextSize)
		}
	}
	for i := range tasks {
		tasks[i].contextSize = max(tasks[i].contextSize, shared)
	}
	slices.SortStableFunc(tasks, func(a, b task) int { return a.contextSize - b.contextSize })
	return tasks
}
