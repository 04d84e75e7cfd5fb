package defining

import (
	"cmp"
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/scoring"
	"assize/backend/store"
)

// NewJudge describes a judge to add. All but its criterion and model have good defaults.
type NewJudge struct {
	CriterionID    int64  `json:"criterion_id"`
	Host           string `json:"host,omitempty"`
	Model          string `json:"model"`
	Name           string `json:"name,omitempty"`
	Instructions   string `json:"instructions,omitempty"`
	RationaleFirst bool   `json:"rationale_first,omitempty"`
}

// AddJudge gives a criterion a judge, with its own copy of the rubric.
func AddJudge(ctx context.Context, st *store.Store, wanted NewJudge) (e domain.Evaluator, err error) {
	err = st.Write(ctx, func(tx *store.Tx) error {
		criterion, err := tx.Criterion(wanted.CriterionID)
		if err != nil || criterion.Measure {
			return cmp.Or(err, errMeasure(criterion))
		}
		spec := domain.Judge{Host: wanted.Host, Model: wanted.Model, Instructions: wanted.Instructions, Rubric: criterion.Rubric, RationaleFirst: wanted.RationaleFirst}
		if spec, err = scoring.CleanJudge(tx.Reader, criterion, spec); err != nil {
			return err
		}
		name, err := judgeName(tx.Reader, criterion, wanted.Name)
		if err != nil {
			return err
		}
		e, err = tx.AddEvaluator(domain.Evaluator{CriterionID: criterion.ID, Name: name, Kind: domain.JudgeKind, InUse: domain.Version{Design: domain.Design{Judge: &spec}}})
		return err
	})
	return e, err
}

func errMeasure(c domain.Criterion) error {
	return domain.Errorf(domain.Invalid, "%q is a measure that stands alone, so no other evaluator can answer it. Choose another criterion.", c.Name)
}

// judgeName is the name that was asked for, or else the first of "judge", "judge 2"... that is free.
func judgeName(r store.Reader, criterion domain.Criterion, name string) (string, error) {
	if name != "" {
		return domain.CleanName("the judge", name)
	}
	return r.FreeName(criterion.ID, "judge")
}

// EvaluatorEdit changes the parts of an evaluator that it gives.
type EvaluatorEdit struct {
	Name     *string `json:"name,omitempty"`
	Archived *bool   `json:"archived,omitempty"`
	// Judge becomes the version in use: a new one, unless an earlier one is the same. It has
	// no fit, since one that was made for another prompt would mislead.
	Judge *domain.Judge `json:"judge,omitempty"`
	// Fit likewise, with the judge that is in use.
	Fit *domain.Fit `json:"fit,omitempty"`
	// Use is the number of a version to put in use.
	Use int `json:"use,omitempty"`
	// Draft is kept as it is, finished or not, until DiscardDraft is set.
	Draft        *domain.Judge `json:"draft,omitempty"`
	DiscardDraft bool          `json:"discard_draft,omitempty"`
}

// EditEvaluator applies an edit. Versions themselves never change.
func EditEvaluator(ctx context.Context, st *store.Store, id int64, edit EvaluatorEdit) (e domain.Evaluator, err error) {
	err = st.Write(ctx, func(tx *store.Tx) error {
		if e, err = tx.Evaluator(id); err != nil {
			return err
		}
		if e.Name, err = domain.CleanName("the evaluator", given(edit.Name, e.Name)); err != nil {
			return err
		}
		e.Archived = given(edit.Archived, e.Archived)
		if e.Draft = cmp.Or(edit.Draft, e.Draft); edit.DiscardDraft {
			e.Draft = nil
		}
		if edit.Judge != nil || edit.Fit != nil || edit.Use != 0 {
			if e, err = changeVersion(tx, e, edit); err != nil {
				return err
			}
		}
		return saveEvaluator(tx, e)
	})
	return e, err
}

// saveEvaluator keeps a measure's name and place in step with its code's.
func saveEvaluator(tx *store.Tx, e domain.Evaluator) error {
	c, err := tx.Criterion(e.CriterionID)
	if err == nil && c.Measure && e.Kind == domain.CodeKind {
		c.Name, c.Archived = e.Name, e.Archived
		err = tx.SaveCriterion(c)
	}
	return cmp.Or(err, tx.SaveEvaluator(e))
}

func changeVersion(tx *store.Tx, e domain.Evaluator, edit EvaluatorEdit) (domain.Evaluator, error) {
	criterion, err := tx.Criterion(e.CriterionID)
	if err != nil {
		return e, err
	}
	if edit.Use != 0 {
		versions, err := tx.Versions(e.ID)
		if err != nil {
			return e, err
		}
		at := slices.IndexFunc(versions, func(v domain.Version) bool { return v.Number == edit.Use })
		if at < 0 {
			return e, domain.Errorf(domain.NotFound, "%q has no version %d. Its latest is %d.", e.Name, edit.Use, versions[len(versions)-1].Number)
		}
		if e.InUse = versions[at]; e.InUse.Judge != nil {
			_, err = scoring.CleanJudge(tx.Reader, criterion, *e.InUse.Judge)
		}
		return e, err
	}
	design, err := editedDesign(tx.Reader, criterion, e, edit)
	if err != nil {
		return e, err
	}
	return useDesign(tx, e, design)
}

// useDesign puts a design in use, as a new version unless an earlier one is the same.
func useDesign(tx *store.Tx, e domain.Evaluator, design domain.Design) (domain.Evaluator, error) {
	versions, err := tx.Versions(e.ID)
	if at := design.IndexIn(versions); at >= 0 {
		e.InUse = versions[at]
	} else if err == nil {
		return tx.Revise(e, design)
	}
	return e, err
}

func editedDesign(r store.Reader, criterion domain.Criterion, e domain.Evaluator, edit EvaluatorEdit) (domain.Design, error) {
	design := e.InUse.Design
	if edit.Judge != nil {
		if e.Kind != domain.JudgeKind {
			return design, domain.Errorf(domain.Invalid, "%q is not a judge, so it has no instructions to edit.", e.Name)
		}
		spec, err := scoring.CleanJudge(r, criterion, *edit.Judge)
		return domain.Design{Judge: &spec}, err
	}
	if design.Fit == nil {
		return design, domain.Errorf(domain.Invalid, "%q has no fit to edit. Align it first.", e.Name)
	}
	for _, signal := range edit.Fit.Signals() {
		if !slices.Contains(design.Fit.Signals(), signal) {
			return design, domain.Errorf(domain.Invalid, "%q is not one of the fit's signals. An edit can reweigh or remove them; align again for others.", domain.Excerpt(signal, 60))
		}
	}
	design.Fit = edit.Fit
	return design, fit.Check(criterion.Rubric, *edit.Fit)
}
