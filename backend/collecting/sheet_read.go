package collecting

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"assize/backend/domain"
	"assize/backend/store"
	"assize/backend/tabular"
)

// Return says what to do with a workbook that has come back.
type Return struct {
	// Preview only counts. SkipProblems takes the good cells where there are bad ones too.
	Preview      bool `json:"preview,omitempty"`
	SkipProblems bool `json:"skip_problems,omitempty"`
}

// Returned is what a workbook brought. Batch is empty for a file that is not an annotator's part.
type Returned struct {
	Batch     string `json:"batch"`
	Annotator string `json:"annotator"`
	// Answers counts those that are new, and Known those that the batch had.
	Answers  int                   `json:"answers"`
	Known    int                   `json:"known"`
	Problems []tabular.CellProblem `json:"problems"`
}

var errPreview = errors.New("only a preview")

// TakeSheet adds the answers of a returned workbook to its batch. A blank cell clears nothing.
func TakeSheet(ctx context.Context, st *store.Store, src tabular.Source, how Return) (Returned, error) {
	result := Returned{Problems: []tabular.CellProblem{}}
	key := tabular.AssignmentKey(src)
	if key == "" {
		return result, nil
	}
	memberKey, _, _ := strings.Cut(key, "-")
	member, found, err := st.Read(ctx).MemberWithKey(memberKey)
	if err != nil || !found {
		return result, cmp.Or(err, domain.Errorf(domain.Invalid, "%s is an annotator's part of a batch in another benchmark. Open that one first.", src.Name))
	}
	desk := Desk{st, member.Annotator}
	s, err := desk.seat(st.Read(ctx), member.BatchID)
	if err != nil {
		return result, err
	}
	rows, problems, err := tabular.ReadAssignment(src, s.criteria())
	if err != nil {
		return result, err
	}
	result = Returned{Batch: s.batch.Name, Annotator: member.Annotator, Problems: append(result.Problems, problems...)}
	err = st.Write(ctx, func(tx *store.Tx) error {
		if s, err = desk.seat(tx.Reader, member.BatchID); err != nil {
			return err
		}
		for _, row := range rows {
			if err := s.takeRow(tx, row, &result); err != nil {
				return err
			}
		}
		if how.Preview {
			return errPreview
		}
		if len(result.Problems) > 0 && !how.SkipProblems {
			return result.refusal(src.Name)
		}
		return nil
	})
	if errors.Is(err, errPreview) {
		err = nil
	}
	return result, err
}

func (r Returned) refusal(file string) error {
	const most = 20
	var lines []string
	for _, p := range r.Problems[:min(len(r.Problems), most)] {
		lines = append(lines, p.Cell+": "+p.Message)
	}
	return domain.Errorf(domain.Invalid, "%s has %s, so nothing was imported. Correct the cells, or choose to skip them.\n%s",
		file, domain.Count(len(r.Problems), "problem"), strings.Join(lines, "\n"))
}

func (s seat) takeRow(tx *store.Tx, row tabular.Returned, result *Returned) error {
	number, mine := strings.CutPrefix(row.Key, s.member.Key+"-")
	itemID, _ := strconv.ParseInt(number, 10, 64)
	a, found, err := tx.Assignment(s.member.ID, itemID)
	if err != nil || !mine || !found {
		result.Problems = append(result.Problems, tabular.CellProblem{Cell: row.Place,
			Message: fmt.Sprintf("The key %q is not one of %s's items. Put back the key that the row had.", domain.Excerpt(row.Key, 40), s.member.Annotator)})
		return err
	}
	history, err := s.history(tx.Reader, itemID)
	if err != nil {
		return err
	}
	own, values := latest(history), row.Values
	if s.batch.Golden {
		golden, _ := domain.Golden.Parse(row.Golden)
		values = append(slices.Clone(values), golden)
	}
	// A note goes with each of the row's answers, or else with the first question.
	note, answered := strings.TrimSpace(row.Note), slices.ContainsFunc(row.Values, func(v domain.Value) bool { return v != domain.None })
	for i, c := range s.questions {
		now, noted := answerTo(c, own), note != "" && note != rowNote(own) && c.ID != domain.GoldenID
		if values[i] == domain.None && (answered || i > 0 || !noted) {
			continue
		}
		answer := Answer{Place{s.batch.ID, itemID}, c.ID, cmp.Or(values[i], now.Value), now.Note}
		if noted {
			answer.Note = note
		}
		checked, err := answer.checked(s.questions, s.member.Annotator)
		checked.FromSheet = true
		switch {
		case err != nil:
			result.Problems = append(result.Problems, tabular.CellProblem{Cell: row.Place, Message: err.Error()})
		case isKnown(checked, history):
			result.Known++
		default:
			if err := tx.AppendBatchAnswer(checked); err != nil {
				return err
			}
			result.Answers++
		}
	}
	a.Unclear = a.Unclear || row.Unclear
	return s.advance(tx, a)
}

// isKnown reports whether a cell is the annotator's answer now, or one that they have since changed in the app.
func isKnown(given store.BatchAnswer, history []store.BatchAnswer) bool {
	history = slices.DeleteFunc(slices.Clone(history), func(a store.BatchAnswer) bool { return a.CriterionID != given.CriterionID })
	if len(history) == 0 {
		return false
	}
	last := history[len(history)-1]
	if last.Value == given.Value {
		return last.Note == given.Note
	}
	return !last.FromSheet && slices.ContainsFunc(history, func(a store.BatchAnswer) bool { return a.Value == given.Value })
}
