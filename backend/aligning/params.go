package aligning

import (
	"context"
	"slices"
	"strings"

	"assize/backend/domain"
)

// The steps that an alignment can be told to leave out.
const (
	examplesStep   = "examples"
	rewriteStep    = "rewrite"
	checklistStep  = "checklist"
	evaluatorsStep = "evaluators"
	embeddingStep  = "embeddings"
	textStep       = "text"
)

// Optional lists them, in the order in which they are tried.
var Optional = []string{examplesStep, rewriteStep, checklistStep, evaluatorsStep, embeddingStep, textStep}

// DefaultMinutes and mostMinutes bound the search.
const DefaultMinutes, mostMinutes = 15, 24 * 60

// Params say what to align, and what may be spent on it.
type Params struct {
	CriterionID int64 `json:"criterion_id"`
	// EvaluatorID is the one to improve. Without it, that is the criterion's first judge, or else its best evaluator.
	EvaluatorID int64 `json:"evaluator_id,omitempty"`
	// Models race against the judge's own. Without any, all that are installed do.
	Models  []string `json:"models,omitempty"`
	NoModel bool     `json:"no_model,omitempty"`
	// Writer is the model that drafts rules and checks, if not the judge's own.
	Writer  string   `json:"writer,omitempty"`
	Minutes float64  `json:"minutes"`
	Without []string `json:"without,omitempty"`
	// Imported lets an evaluator that Assize runs lean on imported scores, which each new item will then need too.
	Imported bool `json:"imported,omitempty"`
	// Accept puts a better version in use at once, and scores the whole test split and not just its labelled items.
	Accept bool `json:"accept,omitempty"`
}

// Check refuses params that no benchmark could meet.
func (params Params) Check() error {
	for _, step := range params.Without {
		if !slices.Contains(Optional, step) {
			return domain.Errorf(domain.Invalid, "%q is not a step that can be left out. Choose from: %s.", step, strings.Join(Optional, ", "))
		}
	}
	if !(params.Minutes > 0 && params.Minutes <= mostMinutes) {
		return domain.Errorf(domain.Invalid, "Give aligning more than 0 minutes, and %d at most.", mostMinutes)
	}
	return nil
}

// AlignJob describes an alignment, after checking that it can start.
func (a Aligner) AlignJob(ctx context.Context, params Params) (domain.Job, error) {
	if err := params.Check(); err != nil {
		return domain.Job{}, err
	}
	p, err := a.poolFor(ctx, params.CriterionID)
	return job(alignKind, params.CriterionID, params, "Aligning %s", p.criterion.Name), err
}
