package aligning

import (
	"context"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/scoring"
	"assize/backend/store"
)

// Refit says which evaluator to fit to today's labels, with the signals that it has.
type Refit struct {
	EvaluatorID int64 `json:"evaluator_id"`
	// Judge takes the place of the one in use, as after an edit by hand.
	Judge *domain.Judge `json:"judge,omitempty"`
}

// RefitJob describes a refit, after checking that it can start.
func (a Aligner) RefitJob(ctx context.Context, params Refit) (domain.Job, error) {
	e, _, _, err := a.prepareRefit(ctx, params)
	return job(refitKind, e.ID, params, "Refitting %s", e.Name), err
}

func (a Aligner) prepareRefit(ctx context.Context, params Refit) (e domain.Evaluator, c candidate, p pool, err error) {
	r := a.Store.Read(ctx)
	if e, err = r.Evaluator(params.EvaluatorID); err != nil {
		return e, c, p, err
	}
	if c.Design = e.InUse.Design; !c.Runs() || params.Judge != nil && c.Judge == nil {
		return e, c, p, domain.Errorf(domain.Invalid, "%q has no fit or judge of its own to refit. Align it instead.", e.Name)
	}
	if c.Code != nil && c.Code.Result == domain.Boolean {
		return e, c, p, domain.Errorf(domain.Invalid, "%q returns a boolean, so it has no threshold to fit. Align it instead.", e.Name)
	}
	if p, err = a.poolFor(ctx, e.CriterionID); err != nil {
		return e, c, p, err
	}
	if params.Judge != nil {
		spec, err := scoring.CleanJudge(r, p.criterion, *params.Judge)
		if c.Judge = &spec; err != nil {
			return e, c, p, err
		}
	}
	if c.kinds = kindsOf(c.Design); c.Judge != nil {
		p = p.first(mostJudged)
	}
	return e, c, p, nil
}

// refit asks a model only what it has not been asked before. Its version goes in use, and scores
// the labelled items and, where that costs no call, all that the last one had.
func (a Aligner) refit(ctx context.Context, params Refit, progress progress) error {
	e, c, p, err := a.prepareRefit(ctx, params)
	if err != nil {
		return err
	}
	if c.Code != nil {
		return a.fitThresholds(ctx, e, p, progress)
	}
	sensor, err := a.Sensor(ctx, p.criterion.Rubric, c.Design, c.kinds...)
	if err != nil {
		return err
	}
	if c.readings, err = sensor.Survey(ctx, p.items, progress.on("Reading the labelled items")); err != nil {
		return err
	}
	design, err := p.fitted(c)
	if err != nil {
		return err
	}
	var made *Ref
	err = a.Store.Write(ctx, func(tx *store.Tx) (err error) {
		if made, err = publish(tx, e, design, "Refitted", true); err != nil {
			return err
		}
		now, err := tx.Evaluator(e.ID)
		if err != nil || params.Judge == nil || domain.JSON(now.Draft) != domain.JSON(params.Judge) {
			return err
		}
		now.Draft = nil
		return tx.SaveEvaluator(now)
	})
	if err != nil {
		return err
	}
	chosen := []filter.Filter{filter.Items(p.ids()), p.labelledTest()}
	if domain.JSON(design.Judge) == domain.JSON(e.InUse.Judge) {
		chosen = append(chosen, filter.Operand{Field: filter.Score, Version: e.InUse.ID}.Exists())
	}
	return a.Run(ctx, scoring.Params{VersionID: made.VersionID, Filter: filter.Filter{Any: chosen}}, progress.on("Scoring"))
}
