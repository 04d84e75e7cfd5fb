package workbook

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"assize/backend/domain"
	"assize/backend/stats"
)

const criterionID, versionID = 1, 7

func rubric(t testing.TB, kind domain.Type, answers ...domain.Answer) domain.Rubric {
	t.Helper()
	r, err := domain.Rubric{Type: kind, Question: "Is the reply right?", Answers: answers}.Clean()
	require.NoError(t, err)
	return r
}

func judged(id int, truth, score domain.Value) Row {
	return Row{
		SourceID: "item-" + strconv.Itoa(id),
		Inputs:   domain.Fields{{Name: "question", Value: domain.TextValue("Where is my parcel?")}}, Output: new("It left today."),
		Truth:  map[int64]domain.GroundTruth{criterionID: {Value: truth, Blind: truth}},
		Scores: map[int64]domain.Score{versionID: {Verdict: domain.Verdict{Value: score, Rationale: "Reason " + strconv.Itoa(id)}}},
	}
}

func streamed(rows iter.Seq[Row]) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		rows(func(row Row) bool { return yield(row, nil) })
	}
}

// reportOf has one criterion with one judge, measured on the rows.
func reportOf(r domain.Rubric, rows ...Row) Report {
	var pairs []stats.Pair
	var truths, scores []stats.Answer
	for _, row := range rows {
		truth, score := row.Truth[criterionID].Value, row.Scores[versionID].Value
		pairs = append(pairs, stats.Pair{Truth: truth, Score: score})
		truths, scores = append(truths, stats.Answer{Value: truth}), append(scores, stats.Answer{Value: score})
	}
	agreement := stats.Measure(r, pairs)
	return Report{
		Title: "Support bot", Made: time.Date(2026, 3, 9, 12, 0, 0, 0, time.UTC), Scope: "All items",
		ItemCount: len(rows), Inputs: []string{"question"}, Items: streamed(slices.Values(rows)),
		Criteria: []Criterion{{
			ID: criterionID, Name: "right", Version: 1, Rubric: r,
			Labelled: len(rows), Annotators: []string{"ana"}, Truth: stats.Summarise(r, truths),
			Evaluators: []Evaluator{{
				Name: "judge", Kind: domain.JudgeKind, InUse: domain.Version{
					ID: versionID, Number: 1, Design: domain.Design{Judge: &domain.Judge{Model: "tiny:1b"}},
				},
				ModelDigest: "0123abcd", Prompt: "Read {{output}}.", Basis: "all labels",
				Headline: agreement, AllLabels: agreement, Scores: stats.Summarise(r, scores),
			}},
		}},
	}
}

func written(t require.TestingT, r Report) *excelize.File {
	var out bytes.Buffer
	require.NoError(t, Write(&out, r))
	file, err := excelize.OpenReader(&out)
	require.NoError(t, err)
	return file
}

func rowsOf(t require.TestingT, file *excelize.File, sheet string) [][]string {
	rows, err := file.GetRows(sheet, excelize.Options{RawCellValue: true})
	require.NoError(t, err)
	return rows
}

// rowWith is the first row that has a cell with just that text.
func rowWith(t *testing.T, file *excelize.File, sheet, text string) []string {
	t.Helper()
	rows := rowsOf(t, file, sheet)
	at := slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, text) })
	require.GreaterOrEqual(t, at, 0, "%s has no cell %q in %q", sheet, text, rows)
	return rows[at]
}
