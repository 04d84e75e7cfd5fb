package scoring

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"assize/backend/domain"
)

// Survey reads the items, and stores no scores. Where it stops early, the items that
// it did not reach have no Signals.
func (n *Sensor) Survey(ctx context.Context, items []domain.Item, report func(domain.Progress)) ([]Reading, error) {
	tasks := make([]task, len(items))
	for i, item := range items {
		tasks[i] = task{id: int64(i), contextSize: n.contextFor(item.Content)}
	}
	// A case's items go together, so that the model reads their shared start once. The first case given comes first.
	first := map[string]int{}
	for i, item := range slices.Backward(items) {
		first[item.Case] = i
	}
	slices.SortStableFunc(tasks, func(a, b task) int { return cmp.Compare(first[items[a.id].Case], first[items[b.id].Case]) })

	readings, tally := make([]Reading, len(items)), newTally(len(items), 0, report)
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(n.sideBySide())
	for _, t := range shareContext(tasks) {
		group.Go(func() error {
			if running.Err() != nil {
				return running.Err()
			}
			reading := n.read(running, items[t.id], t.contextSize)
			if reading.Failure != nil && running.Err() != nil {
				return running.Err()
			}
			readings[t.id] = reading
			return tally.add(reading.Called, reading.Failure)
		})
	}
	return readings, group.Wait()
}
