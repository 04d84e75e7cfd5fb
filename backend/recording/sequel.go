package recording

import (
	"context"
	"fmt"

	"assize/backend/domain"
	"assize/backend/store"
)

// Latest gives a record as it now reads, without its time and measures, or a zero step if there is none.
// An item's text never changes, so new text for the record ID is stored as a sequel: ID+1, then ID+2. nextID is the next one's.
func (r *Recorder) Latest(ctx context.Context, id string) (step domain.Step, nextID string, _ error) {
	reader, last := r.Store.Read(ctx), store.Place{}
	nextID = id
	for n := 1; ; n++ {
		found, err := reader.Records([]string{nextID})
		if err != nil || len(found) == 0 && n == 1 {
			return step, "", err
		} else if len(found) == 0 {
			break
		}
		last, nextID = found[nextID], fmt.Sprintf("%s+%d", id, n)
	}
	item, err := reader.Item(last.ItemID)
	tool, _ := item.Metadata.Get("tool")
	model, _ := item.Metadata.Get("model")
	step = domain.Step{ID: last.Record, Session: last.Session, Parent: last.Parent, Kind: last.Kind, Name: tool.Text(), Model: model.Text(),
		Target: domain.RecordTarget(item.Target), Inputs: item.Inputs, History: item.History, ToolCalls: item.ToolCalls, Metadata: item.OwnMetadata()}
	if item.Output != nil {
		step.Output = domain.TextValue(*item.Output)
	}
	return step, nextID, err
}
