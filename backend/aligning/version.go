package aligning

import (
	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/store"
)

// fitted trains a candidate on the whole pool, with no embedder unless the fit reads it.
func (p pool) fitted(c candidate) (domain.Design, error) {
	f, err := fit.Train(p.criterion.Rubric, p.with(c.readings), fit.Recipe{Kinds: c.kinds})
	design, used := domain.Design{Fit: &f}, f.Signals()
	if c.Judge != nil {
		design.Judge = new(*c.Judge)
	}
	if fit.Touches(used, fit.Embedding) {
		design.Embedder = c.Embedder
	}
	return design, err
}

// publish gives an evaluator, which is added if it has no id, a version with the design, unless it has
// one already. If that is not put in use, a new evaluator stays archived until it is.
func publish(tx *store.Tx, e domain.Evaluator, design domain.Design, name string, use bool) (_ *Ref, err error) {
	version := domain.Version{EvaluatorID: e.ID, Tuned: true, Design: design, Name: name}
	if e.ID == 0 {
		if e.Name, err = tx.FreeName(e.CriterionID, e.Name); err != nil {
			return nil, err
		}
		e.InUse, e.Archived = version, !use
		e, err = tx.AddEvaluator(e)
		return refTo(e, e.InUse), err
	}
	// The user may have renamed it, or edited its draft, in the meantime.
	if e, err = tx.Evaluator(e.ID); err != nil {
		return nil, err
	}
	versions, err := tx.Versions(e.ID)
	if err != nil {
		return nil, err
	}
	if at := design.IndexIn(versions); at >= 0 {
		version = versions[at]
	} else if version, err = tx.AddVersion(version); err != nil {
		return nil, err
	}
	if use {
		e.InUse, e.Archived = version, false
	}
	return refTo(e, version), tx.SaveEvaluator(e)
}
