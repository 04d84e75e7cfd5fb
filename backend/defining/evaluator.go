package defining

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/store"
)

// NewJudge describes a judge to add. All but its criterion and model have good defaults.
type NewJudge struct {
	CriterionID    int64  `json:"criterion_id"`
	Model          string `json:"model"`
	Name           string `json:"name,omitempty"`
	Instructions   string `json:"instructions,omitempty"`
	RationaleFirst bool   `json:"rationale_first,omitempty"`
}

// AddJudge gives a criterion a judge, with its own copy of the rubric.
func AddJudge(ctx context.Context, st *store.Store, wanted NewJudge) (e domain.Evaluator, err error) {
	err = st.Write(ctx, func(tx *store.Tx) error {
		criterion, err := tx.Criterion(wanted.CriterionID)
		if err != nil {
			return err
		}
		spec := domain.Judge{Model: wanted.Model, Instructions: wanted.Instructions, Rubric: criterion.Rubric, RationaleFirst: wanted.RationaleFirst}
		if spec, err = cleanJudge(tx.Reader, criterion, spec); err != nil {
			return err
		}
		name, err := judgeName(tx.Reader, criterion, wanted.Name)
		if err != nil {
			return err
		}
		e, err = tx.AddEvaluator(domain.Evaluator{CriterionID: criterion.ID, Name: name, Kind: domain.JudgeKind, InUse: domain.Version{Judge: &spec}})
		return err
	})
	return e, err
}

// judgeName is the name that was asked for, or else the first of "judge", "judge 2"... that is free.
func judgeName(r store.Reader, criterion domain.Criterion, name string) (string, error) {
	if name != "" {
		return domain.CleanName("the judge", name)
	}
	others, err := r.EvaluatorsOf(criterion.ID)
	name = "judge"
	for n := 2; slices.ContainsFunc(others, func(e domain.Evaluator) bool { return domain.NameKey(e.Name) == name }); n++ {
		name = fmt.Sprint("judge ", n)
	}
	return name, err
}

// cleanJudge fills in defaults, and refuses a judge that could score no item.
func cleanJudge(r store.Reader, criterion domain.Criterion, spec domain.Judge) (_ domain.Judge, err error) {
	if spec.Model, spec.Layout = strings.TrimSpace(spec.Model), judge.Layout; spec.Model == "" {
		return spec, domain.Errorf(domain.Invalid, "Choose the model that the judge runs on.")
	}
	if spec.Rubric, err = spec.Rubric.Clean(); err != nil {
		return spec, err
	}
	if !spec.Rubric.SameAnswers(criterion.Rubric) {
		return spec, domain.Errorf(domain.Conflict, "A judge must choose among the answers of %q. To change those, edit the criterion.", criterion.Name)
	}
	inventory, err := r.Inventory()
	if err != nil {
		return spec, err
	}
	shape := judge.ShapeOf(inventory)
	if strings.TrimSpace(spec.Instructions) == "" {
		if inventory.Items == 0 {
			return spec, domain.Errorf(domain.Conflict, "A judge's instructions are written from the items' fields, and there are no items yet. Import some first.")
		}
		spec.Instructions = judge.DefaultInstructions(spec.Rubric, shape)
	}
	_, err = judge.Compile(spec)
	return spec, err
}

// EvaluatorEdit changes the parts of an evaluator that it gives.
type EvaluatorEdit struct {
	Name     *string `json:"name,omitempty"`
	Archived *bool   `json:"archived,omitempty"`
	// Judge becomes the version in use: a new one, unless an earlier one is the same.
	Judge *domain.Judge `json:"judge,omitempty"`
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
		if edit.Judge != nil || edit.Use != 0 {
			if e, err = changeVersion(tx, e, edit); err != nil {
				return err
			}
		}
		return tx.SaveEvaluator(e)
	})
	return e, err
}

func changeVersion(tx *store.Tx, e domain.Evaluator, edit EvaluatorEdit) (domain.Evaluator, error) {
	criterion, err := tx.Criterion(e.CriterionID)
	if err != nil {
		return e, err
	}
	versions, err := tx.Versions(e.ID)
	if err != nil {
		return e, err
	}
	if edit.Judge == nil {
		at := slices.IndexFunc(versions, func(v domain.Version) bool { return v.Number == edit.Use })
		if at < 0 {
			return e, domain.Errorf(domain.NotFound, "%q has no version %d. Its latest is %d.", e.Name, edit.Use, versions[len(versions)-1].Number)
		}
		if e.InUse = versions[at]; e.InUse.Judge != nil {
			_, err = cleanJudge(tx.Reader, criterion, *e.InUse.Judge)
		}
		return e, err
	}
	if e.Kind != domain.JudgeKind {
		return e, domain.Errorf(domain.Invalid, "%q is not a judge, so it has no instructions to edit.", e.Name)
	}
	spec, err := cleanJudge(tx.Reader, criterion, *edit.Judge)
	if err != nil {
		return e, err
	}
	if at := slices.IndexFunc(versions, func(v domain.Version) bool { return domain.JSON(v.Judge) == domain.JSON(spec) }); at >= 0 {
		e.InUse = versions[at]
		return e, nil
	}
	return tx.ReviseJudge(e, spec)
}
