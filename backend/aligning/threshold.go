package aligning

import (
	"context"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/sandbox"
	"assize/backend/scoring"
	"assize/backend/store"
)

// fitThresholds puts in use a version of code whose thresholds follow the labels, and runs it.
func (a Aligner) fitThresholds(ctx context.Context, e domain.Evaluator, p pool, progress progress) error {
	design, code := e.InUse.Design, *e.InUse.Code
	answered, numbers, err := a.numbersOf(ctx, design, p, progress.on("Reading the labelled items"))
	if err != nil {
		return err
	}
	if err := answered.enough(); err != nil {
		return domain.Errorf(domain.Conflict, "%q gives a number for %d of %s. %w", e.Name, len(numbers), domain.Count(len(p.items), "labelled item"), err)
	}
	if code.Thresholds, code.LowerIsBetter, err = fit.Thresholds(p.criterion.Rubric, answered.examples, numbers); err != nil {
		return err
	}
	design.Code = &code
	var made *Ref
	err = a.Store.Write(ctx, func(tx *store.Tx) (err error) {
		made, err = publish(tx, e, design, "Fitted", true)
		return err
	})
	if err != nil {
		return err
	}
	return a.Run(ctx, scoring.Params{VersionID: made.VersionID}, progress.on("Scoring"))
}

// numbersOf narrows the pool to the items for which code returns a number, and gives those numbers.
func (a Aligner) numbersOf(ctx context.Context, design domain.Design, p pool, report func(domain.Progress)) (answered pool, numbers []float64, err error) {
	coder, err := a.Coder(ctx, domain.Rubric{Type: domain.Number}, design)
	if err != nil {
		return answered, nil, err
	}
	defer coder.Close()
	answered.criterion = p.criterion
	done := 0
	err = coder.Each(ctx, p.items, func(item domain.Item, o sandbox.Outcome, _ error) error {
		if x, ok := o.Value.Number(); ok && (design.Code.Target == "" || design.Code.Target == item.Target) {
			answered.examples, numbers = append(answered.examples, p.examples[done]), append(numbers, x)
		}
		done++
		report(domain.Progress{Total: len(p.items), Scored: done})
		return nil
	})
	return answered, numbers, err
}
