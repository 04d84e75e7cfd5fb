package tabular_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/tabular"
)

func TestMain(m *testing.M) {
	// Set before the flags are parsed, so that -rapid.seed can still explore.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// source has the same name whatever it holds, since a name must not decide the format.
func source(text string) tabular.Source {
	return tabular.Source{Name: "items.txt", Data: strings.NewReader(text), Size: int64(len(text))}
}

func criterion(t require.TestingT, entry domain.CriterionEntry) domain.Criterion {
	entry.Question = "Is it so?"
	c, err := entry.Criterion()
	require.NoError(t, err)
	return c
}

func inspect(t require.TestingT, text string, known ...domain.Criterion) tabular.Preview {
	preview, err := tabular.Inspect(source(text), known, tabular.Plan{})
	require.NoError(t, err)
	return preview
}

// importBy does what an import does: inspect, create the new criteria, and read.
func importBy(t require.TestingT, src tabular.Source, plan tabular.Plan, known ...domain.Criterion) []tabular.Row {
	preview, err := tabular.Inspect(src, known, plan)
	require.NoError(t, err)
	require.Empty(t, preview.Problem)
	known = slices.Clone(known)
	for _, entry := range preview.NewCriteria {
		c, err := entry.Criterion()
		require.NoError(t, err)
		known = append(known, c)
	}
	var rows []tabular.Row
	labels, scores := 0, 0
	for row, err := range tabular.Read(src, known, preview.Plan) {
		require.NoError(t, err)
		rows, labels, scores = append(rows, row), labels+len(row.Labels), scores+len(row.Scores)
	}
	require.Equal(t, []int{preview.Count, preview.Labels, preview.Scores}, []int{len(rows), labels, scores}, "the preview's counts")
	return rows
}

// imported is each record of a file as a line of the native format.
func imported(t require.TestingT, text string, known ...domain.Criterion) []string {
	return asLines(importBy(t, source(text), tabular.Plan{}, known...))
}

func asLines(rows []tabular.Row) (lines []string) {
	for _, row := range rows {
		lines = append(lines, domain.JSON(row.Record))
	}
	return lines
}

// refusal is the message that stops a file from being imported.
func refusal(t require.TestingT, text string, known ...domain.Criterion) string {
	preview, err := tabular.Inspect(source(text), known, tabular.Plan{})
	if err != nil {
		require.Equal(t, domain.Invalid, domain.KindOf(err))
		return err.Error()
	}
	require.NotEmpty(t, preview.Problem, "the file is not refused")
	return preview.Problem
}

// roles sums up columns as "role", or "role criterion by".
func roles(columns []tabular.Column) (all []string) {
	for _, c := range columns {
		all = append(all, strings.TrimSpace(string(c.Role)+" "+c.Criterion+" "+c.By))
	}
	return all
}
