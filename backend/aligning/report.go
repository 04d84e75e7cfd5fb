package aligning

import (
	"cmp"
	"context"

	"assize/backend/domain"
	"assize/backend/scoring"
	"assize/backend/store"
)

// originKind files a report under the version that it made.
const originKind = "origin"

// Report says what an alignment tried, and what came of it. It is stored after each step.
type Report struct {
	// Labels is how many labelled items the steps were measured on.
	Labels int    `json:"labels"`
	Steps  []Step `json:"steps"`
	// From is the version to beat, and To one that beat it. Baseline needs no model.
	From     *Ref `json:"from,omitempty"`
	To       *Ref `json:"to,omitempty"`
	Baseline *Ref `json:"baseline,omitempty"`
	// Best is the one of those to use. It is set, with Summary, when the search has ended.
	Best     *Ref     `json:"best,omitempty"`
	Summary  string   `json:"summary"`
	Warnings []string `json:"warnings"`
	// Decided is set once the user has accepted or declined To.
	Decided bool `json:"decided"`
	// Seconds is how long the search took, without the scoring of the test split.
	Seconds float64 `json:"seconds"`
}

// Step is one thing that was tried.
type Step struct {
	Name   string `json:"name"`
	Detail string `json:"detail"`
	// Kappa is cross-validated on train and valid, which flatters whatever was chosen by it.
	// It is absent for a step that could not be tried, and Detail says why.
	Kappa *float64 `json:"kappa,omitempty"`
	// Gain is over the best before it, on the same items.
	Gain *float64 `json:"gain,omitempty"`
	Kept bool     `json:"kept"`
}

// Ref names a version.
type Ref struct {
	Evaluator   string `json:"evaluator"`
	EvaluatorID int64  `json:"evaluator_id"`
	Version     int    `json:"version"`
	VersionID   int64  `json:"version_id"`
}

func refTo(e domain.Evaluator, v domain.Version) *Ref { return &Ref{e.Name, e.ID, v.Number, v.ID} }

func newReport() Report { return Report{Steps: []Step{}, Warnings: []string{}} }

// LatestReport is of the criterion's last alignment. It has no steps if there was none.
func (a Aligner) LatestReport(ctx context.Context, criterionID int64) (Report, error) {
	report := newReport()
	err := a.Store.Read(ctx).Finding(alignKind, criterionID, &report)
	return report, err
}

// Origin is the report of the alignment that made a version. It has no steps if none did.
func (a Aligner) Origin(ctx context.Context, versionID int64) (Report, error) {
	report := newReport()
	err := a.Store.Read(ctx).Finding(originKind, versionID, &report)
	return report, err
}

// Decision is the user's answer to the version that a criterion's last alignment proposed.
type Decision struct {
	CriterionID int64 `json:"criterion_id"`
	Accept      bool  `json:"accept"`
}

// Decide puts the proposed version in use, or leaves it in the evaluator's history.
func (a Aligner) Decide(ctx context.Context, d Decision) (report Report, err error) {
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Finding(alignKind, d.CriterionID, &report); err != nil || report.To == nil {
			return cmp.Or(err, domain.Errorf(domain.Conflict, "No version has been proposed. Align first."))
		}
		if d.Accept {
			version, e, criterion, err := tx.VersionInContext(report.To.VersionID)
			if err == nil && e.Draft != nil {
				err = shelveDraft(tx, criterion, &e)
			}
			if err != nil {
				return err
			}
			e.InUse, e.Archived = version, false
			if err := tx.SaveEvaluator(e); err != nil {
				return err
			}
		}
		report.Decided = true
		return tx.PutFinding(alignKind, d.CriterionID, report)
	})
	return report, err
}

// shelveDraft keeps an unsaved edit as a version, since in the editor it would hide the accepted one.
func shelveDraft(tx *store.Tx, criterion domain.Criterion, e *domain.Evaluator) error {
	spec, err := scoring.CleanJudge(tx.Reader, criterion, *e.Draft)
	if err != nil {
		return domain.Errorf(domain.Conflict, "Your unsaved edit of %q cannot be kept as it is. Finish or discard it, and then accept. %w", e.Name, err)
	}
	e.Draft = nil
	_, err = tx.AddVersion(domain.Version{EvaluatorID: e.ID, Tuned: true, Judge: &spec, Name: "Your unsaved edit"})
	return err
}
