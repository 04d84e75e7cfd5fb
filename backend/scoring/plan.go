package scoring

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// ordinaryContext is the largest context that a run's items share. Longer
// items come last in contexts of their own, so one of them cannot starve the rest of memory.
const ordinaryContext = 8192

// task is one item for one version.
type task struct {
	*session
	id          int64
	contextSize int
}

// plan lists the work that is left, with an item's tasks next to each other, and counts it with what is done.
func plan(ctx context.Context, sessions []*session, params Params) (tasks []task, total int, _ error) {
	places := map[int64]int{}
	for _, n := range sessions {
		ids, count, err := n.outstanding(ctx, params)
		if total += count; err != nil {
			return nil, 0, err
		}
		for _, id := range ids {
			if tasks = append(tasks, task{session: n, id: id}); len(sessions) > 1 && places[id] == 0 {
				places[id] = len(tasks)
			}
		}
	}
	if sessions[0].judge == nil {
		return tasks, total, nil
	}
	slices.SortStableFunc(tasks, func(a, b task) int { return cmp.Compare(places[a.id], places[b.id]) })
	for piece := range slices.Chunk(tasks, readAhead) {
		items, err := itemsOf(sessions[0].store.Read(ctx), piece)
		if err != nil {
			return nil, 0, err
		}
		for i, item := range items {
			piece[i].contextSize = piece[i].contextFor(item.Content)
		}
	}
	return shareContext(tasks), total, nil
}

// itemsOf reads the tasks' items, and moves to the front the tasks whose items are still there.
func itemsOf(r store.Reader, tasks []task) ([]domain.Item, error) {
	ids := make([]int64, len(tasks))
	for i, t := range tasks {
		ids[i] = t.id
	}
	items, err := r.Items(ids)
	at := 0
	for i, item := range items {
		for tasks[at].id != item.ID {
			at++
		}
		tasks[i], tasks[at] = tasks[at], tasks[i]
		at++
	}
	return items, err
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
