package defining

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"assize/backend/checks"
	"assize/backend/domain"
	"assize/backend/scoring"
	"assize/backend/store"
)

// draftKind files an unsaved CodeDraft under its evaluator, or under 0.
const draftKind = "code draft"

// CodeDraft is a code evaluator as it is being written.
type CodeDraft struct {
	// EvaluatorID is 0 for a new one, and CriterionID for a new one that stands alone.
	EvaluatorID int64       `json:"evaluator_id"`
	CriterionID int64       `json:"criterion_id"`
	Name        string      `json:"name"`
	Code        domain.Code `json:"code"`
	Embedder    string      `json:"embedder,omitempty"`
}

// DraftOf is an evaluator's version in use, ready to be edited.
func DraftOf(e domain.Evaluator) (CodeDraft, error) {
	if e.InUse.Code == nil {
		return CodeDraft{}, domain.Errorf(domain.Invalid, "%q is not a code evaluator, so it has no code to edit.", e.Name)
	}
	return CodeDraft{e.ID, e.CriterionID, e.Name, *e.InUse.Code, e.InUse.Embedder}, nil
}

// criterion is the one that the draft answers, or the measure that it would become.
func (d CodeDraft) criterion(r store.Reader) (domain.Criterion, error) {
	measure := domain.Criterion{Name: d.Name, Measure: true, Type: domain.YesNo, Question: "Does the output pass this check?"}
	if d.Code.Result == domain.Float {
		measure.Rubric = domain.Rubric{Type: domain.Number, Question: "What number does the code give the output?"}
	}
	if d.CriterionID != 0 {
		c, err := r.Criterion(d.CriterionID)
		if c.Measure && d.EvaluatorID == 0 {
			err = errMeasure(c)
		} else if c.Measure && c.Type != measure.Type {
			// Saving refuses this if it has scores of the other type.
			c.Rubric, err = measure.Clean()
		}
		return c, err
	}
	if d.Code.Check != nil {
		if template, err := checks.Named(d.Code.Check.Name); err == nil {
			measure.Question = template.Summary
		}
	}
	var err error
	measure.Rubric, err = measure.Clean()
	return measure, err
}

// design fills in defaults, and writes a ready-made check's code.
func (d CodeDraft) design(r store.Reader) (design domain.Design, c domain.Criterion, err error) {
	code := d.Code
	if code.Check != nil {
		var check domain.Check
		if code.Source, check, err = checks.Write(*code.Check, domain.JavaScript); err != nil {
			return design, c, err
		}
		code.Language, code.Check = domain.JavaScript, &check
	}
	if c, err = d.criterion(r); err != nil {
		return design, c, err
	}
	if code, err = code.Clean(c.Rubric); err != nil {
		return design, c, err
	}
	if code.Target != "" {
		inventory, err := r.Inventory()
		if err != nil {
			return design, c, err
		}
		// It may be the target of items that are yet to come.
		known, _ := domain.Named("target", string(code.Target), inventory.Names(domain.TargetPart), func(name string) string { return name })
		code.Target = cmp.Or(domain.Target(known), code.Target)
	}
	if design.Code = &code; code.NeedsEmbedder() {
		if design.Embedder = d.Embedder; d.Embedder == "" {
			err = domain.Errorf(domain.Invalid, "%s takes an embedding model. Choose one.", domain.SimilarityVariable)
		}
	}
	return design, c, err
}

// SaveCode puts a draft in use, unless its code fails before any item.
func SaveCode(ctx context.Context, s scoring.Scorer, d CodeDraft) (e domain.Evaluator, err error) {
	if d.Name, err = domain.CleanName("the evaluator", d.Name); err != nil {
		return e, err
	}
	design, c, err := d.design(s.Store.Read(ctx))
	if err != nil {
		return e, err
	}
	program := s.Sandbox.Open(*design.Code, c.Rubric)
	defer program.Close()
	if failure, err := program.Load(ctx); err != nil {
		return e, err
	} else if failure != nil {
		return e, domain.Errorf(domain.Invalid, "The code cannot run, so it was not put in use. %s", explained(*design.Code, failure.Error, failure.Line))
	}
	err = s.Store.Write(ctx, func(tx *store.Tx) error {
		if e, err = putCode(tx, d, c, design); err != nil {
			return err
		}
		return cmp.Or(saveEvaluator(tx, e), tx.DropFinding(draftKind, d.EvaluatorID))
	})
	return e, err
}

// explained leaves out the line of a ready-made check, whose user has seen no code.
func explained(code domain.Code, failure string, line int) string {
	if code.Check != nil {
		return strings.TrimPrefix(failure, fmt.Sprintf("Line %d: ", line))
	}
	return failure
}

func putCode(tx *store.Tx, d CodeDraft, c domain.Criterion, design domain.Design) (e domain.Evaluator, err error) {
	if d.EvaluatorID == 0 {
		if c.ID == 0 {
			if c, err = tx.AddCriterion(c); err != nil {
				return e, err
			}
		}
		return tx.AddEvaluator(domain.Evaluator{CriterionID: c.ID, Name: d.Name, Kind: domain.CodeKind, InUse: domain.Version{Design: design}})
	}
	if e, err = tx.Evaluator(d.EvaluatorID); err != nil {
		return e, err
	}
	if _, err := DraftOf(e); err != nil || e.CriterionID != c.ID {
		return e, cmp.Or(err, domain.Errorf(domain.Invalid, "%q cannot move to another criterion. Add another evaluator instead.", e.Name))
	}
	if e.Name = d.Name; c.Measure {
		stored, err := tx.Criterion(c.ID)
		if err == nil && stored.Type != c.Type {
			_, err = tx.ReviseCriterion(stored, c.Rubric)
		}
		if err != nil {
			return e, err
		}
	}
	return useDesign(tx, e, design)
}

// KeptDraft is the unsaved draft for an evaluator, or for a new one, if there is any.
type KeptDraft struct {
	EvaluatorID int64      `json:"evaluator_id"`
	Draft       *CodeDraft `json:"draft,omitempty"`
}

// KeepDraft stores a draft as it is, finished or not. With none, it discards the one that was kept.
func KeepDraft(ctx context.Context, st *store.Store, kept KeptDraft) error {
	return st.Write(ctx, func(tx *store.Tx) error {
		if kept.Draft == nil {
			return tx.DropFinding(draftKind, kept.EvaluatorID)
		}
		return tx.PutFinding(draftKind, kept.EvaluatorID, kept.Draft)
	})
}

// ReadDraft gives back what KeepDraft stored.
func ReadDraft(ctx context.Context, st *store.Store, evaluatorID int64) (KeptDraft, error) {
	kept := KeptDraft{EvaluatorID: evaluatorID}
	err := st.Read(ctx).Finding(draftKind, evaluatorID, &kept.Draft)
	return kept, err
}
