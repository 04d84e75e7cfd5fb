package recording

import (
	"cmp"
	"context"
	"time"

	"assize/backend/domain"
)

// RecordEach stores those of any number of steps that can be stored, and gives the fault of each that cannot.
func (r *Recorder) RecordEach(ctx context.Context, steps []domain.Step) (faults []error, _ error) {
	if len(steps) == 0 {
		return nil, nil
	}
	_, err := r.Record(ctx, steps[:min(len(steps), domain.MostSteps)])
	if kind := domain.KindOf(err); err != nil && kind != domain.Invalid && kind != domain.Conflict {
		return nil, err
	}
	if err == nil {
		return r.RecordEach(ctx, steps[min(len(steps), domain.MostSteps):])
	}
	if len(steps) == 1 {
		_, unfit := steps[0].Clean(time.Now())
		return []error{cmp.Or(unfit, err)}, nil
	}
	if faults, err = r.RecordEach(ctx, steps[:len(steps)/2]); err != nil {
		return nil, err
	}
	more, err := r.RecordEach(ctx, steps[len(steps)/2:])
	return append(faults, more...), err
}
