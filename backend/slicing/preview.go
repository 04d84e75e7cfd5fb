package slicing

import (
	"context"
	"errors"
	"time"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/sandbox"
)

const (
	// A function is tried on so many items, and a question on so many.
	functionSample, questionSample = 100, 12
	// patience ends a try, since a request cannot be cancelled from the window. A model's answers so far are cached.
	patience = 20 * time.Second
)

// Sorted is what a draft's function or question said of one item.
type Sorted struct {
	ItemID int64  `json:"item_id"`
	In     bool   `json:"in"`
	Error  string `json:"error,omitempty"`
}

// Try puts a draft's function or question to a sample of the items that pass its filter, as far as there is time.
func (s Slicer) Try(ctx context.Context, d Draft) ([]Sorted, error) {
	r, sorted := s.Store.Read(ctx), []Sorted{}
	design, err := d.design(r)
	if err != nil || !design.Runs() {
		return sorted, err
	}
	ids, err := r.Shuffled(d.Filter)
	if err != nil {
		return nil, err
	}
	items, err := r.Items(ids[:min(len(ids), map[bool]int{true: functionSample, false: questionSample}[design.Code != nil])])
	if err != nil {
		return nil, err
	}
	found := func(item domain.Item, value domain.Value, failure error) {
		if sorted = append(sorted, Sorted{ItemID: item.ID, In: value == domain.Yes}); failure != nil {
			sorted[len(sorted)-1].Error = failure.Error()
		}
	}
	timed, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err = s.sample(timed, design, items, found); errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = nil
	}
	return sorted, err
}

func (s Slicer) sample(ctx context.Context, design domain.Design, items []domain.Item, found func(domain.Item, domain.Value, error)) error {
	if design.Code != nil {
		coder, err := s.Coder(ctx, membership, design)
		if err != nil {
			return err
		}
		defer coder.Close()
		return coder.Each(ctx, items, func(item domain.Item, o sandbox.Outcome, failure error) error {
			found(item, o.Value, failure)
			return nil
		})
	}
	sensor, err := s.Sensor(ctx, membership, design, fit.Verdict)
	if err != nil {
		return err
	}
	readings, err := sensor.Survey(ctx, items, func(domain.Progress) {})
	for i, reading := range readings {
		if reading.Signals != nil {
			found(items[i], reading.Verdict.Value, reading.Failure)
		}
	}
	return err
}
