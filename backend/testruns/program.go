package testruns

import (
	"context"

	"assize/backend/domain"
	"assize/backend/scoring"
	"assize/backend/store"
)

// Case is what a program is to answer. It has no reference, which is for evaluators alone.
type Case struct {
	ID       int64            `json:"id"`
	Inputs   domain.Fields    `json:"inputs"`
	History  []domain.Message `json:"history"`
	Metadata domain.Fields    `json:"metadata"`
}

// Answer is a program's output for a case, or the error that it met.
type Answer struct {
	CaseID    int64         `json:"case_id"`
	Output    *string       `json:"output,omitempty"`
	ToolCalls domain.Value  `json:"tool_calls,omitempty"`
	Metadata  domain.Fields `json:"metadata,omitempty"`
	Error     string        `json:"error,omitempty"`
	Scores    domain.Fields `json:"scores,omitempty" doc:"Booleans or numbers that your own code worked out, by name."`
}

// ProgramRun reads a run that a program may drive.
func (t Runner) ProgramRun(ctx context.Context, runID int64) (domain.Run, error) {
	run, err := t.Store.Read(ctx).Run(runID)
	if err == nil && run.Source != domain.FromProgram {
		return domain.Run{}, domain.Errorf(domain.Conflict, "That test run does not take its outputs from a program. Start one of your own.")
	}
	return run, err
}

// Cases lists those that a program's run has no output for yet.
func (t Runner) Cases(ctx context.Context, runID int64) ([]Case, error) {
	r := t.Store.Read(ctx)
	unanswered, err := r.Unanswered(runID)
	cases := make([]Case, len(unanswered))
	for i, u := range unanswered {
		question, _, err := r.RunCase(runID, u.ItemID)
		if err != nil {
			return nil, err
		}
		cases[i] = Case{u.ItemID, question.Inputs, append([]domain.Message{}, question.History...), question.Metadata}
	}
	return cases, err
}

// Take stores a program's answers, all or none, and gives each one's item, or 0 for an error.
// A case keeps its first output, so sending one again is safe.
func (t Runner) Take(ctx context.Context, run domain.Run, answers []Answer) ([]int64, error) {
	ids := make([]int64, len(answers))
	return ids, t.Store.Write(ctx, func(tx *store.Tx) (err error) {
		clients := scoring.ClientsIn(tx)
		for i, answer := range answers {
			if err := domain.CheckScores(answer.Scores); err != nil {
				return err
			}
			if (answer.Output == nil) == (answer.Error == "") {
				return domain.Errorf(domain.Invalid, "Case %d needs an output or an error, and not both.", answer.CaseID)
			}
			if ids[i], err = answer.record(tx, run); err == nil && answer.Output != nil {
				err = clients.Put(ids[i], answer.Scores, false)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (a Answer) record(tx *store.Tx, run domain.Run) (int64, error) {
	item, outputID, err := tx.RunCase(run.ID, a.CaseID)
	if err != nil || outputID != 0 {
		return outputID, err
	}
	if a.Output != nil {
		// It may have been renamed meanwhile.
		name, err := tx.DatasetName(run.DatasetID)
		if err != nil {
			return 0, err
		}
		item.Output, item.ToolCalls, item.Metadata, item.Target = a.Output, a.ToolCalls, item.MetadataWith(a.Metadata), run.Target
		if outputID, err = tx.PutItem(item.Item, name); err != nil {
			return 0, err
		}
	}
	return outputID, tx.SetAnswer(run.ID, a.CaseID, outputID, domain.Excerpt(a.Error, 1000))
}
