package collecting

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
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

// TakeSheet adds the answers of a returned workbook to its batch. A blank cell clears nothing.
func TakeSheet(ctx context.Context, st *store.Store, src tabular.Source, how Return) (Returned, error) {
	result := Returned{Problems: []tabular.CellProblem{}}
	key := tabular.AssignmentKey(src)
	if key == "" {
		return result, nil
	}
	sheet, err := findSheet(st.Read(ctx), src, key)
	if err != nil {
		return result, err
	}
	s, err := Desk{st, sheet.Member.Annotator}.seat(st.Read(ctx), sheet.Member.BatchID)
	if err != nil {
		return result, err
	}
	rows, problems, err := tabular.ReadAssignment(src, s.criteria())
	if err != nil {
		return result, err
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, io.NewSectionReader(src.Data, 0, src.Size)); err != nil {
		return result, err
	}
	n := &news{seat: s, sheet: sheet, file: hex.EncodeToString(hash.Sum(nil)),
		Batch: s.batch.Name, Annotator: s.member.Annotator, Problems: append(result.Problems, problems...)}
	switch err := st.Snapshot(ctx, func(r store.Reader) error { return n.find(r, rows) }); {
	case err != nil || how.Preview:
		return n.Returned, err
	case len(n.Problems) > 0 && !how.SkipProblems:
		return n.Returned, tabular.Refusal(src.Name, n.Problems)
	}
	return n.Returned, st.Write(ctx, n.store)
}

// findSheet goes by the first row's key, or if that is damaged, by any other.
func findSheet(r store.Reader, src tabular.Source, key string) (store.Sheet, error) {
	prefix, _, _ := strings.Cut(key, "-")
	if sheet, found, err := r.SheetWithKey(prefix); found || err != nil {
		return sheet, err
	}
	rows, _, err := tabular.ReadAssignment(src, nil)
	for _, row := range rows {
		prefix, _, _ := strings.Cut(row.Key, "-")
		if sheet, found, err := r.SheetWithKey(prefix); found || err != nil {
			return sheet, err
		}
	}
	return store.Sheet{}, cmp.Or(err, domain.Errorf(domain.Invalid, "%s is an annotator's part of a batch in another benchmark. Open that one first.", src.Name))
}
