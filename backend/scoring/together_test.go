package scoring_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/judge"
	"assize/backend/scoring"
)

func longItems(n int) (lines []string) {
	for i := range n {
		lines = append(lines, fmt.Sprintf(`{"output": "item%d %s"}`, i, strings.Repeat("and so on ", 100)))
	}
	return lines
}

func TestJudgesTakeTurnsSoThatEachItemIsReadOnce(t *testing.T) {
	b := at.New(t, longItems(5)...)
	judges := []domain.Evaluator{b.Judge(at.Correct, ""), b.Judge(at.Quality, ""), b.Judge(at.Faults, ""), b.Judge(at.Correct, "Other: {{output}}")}
	assert.Equal(t, []int{judge.RubricFirst, judge.ItemFirst}, []int{judges[0].InUse.Judge.Layout, judges[1].InUse.Judge.Layout})
	runs := scoring.Together(judges, filter.Filter{})
	require.Equal(t, []scoring.Params{{VersionID: 1, With: []int64{2, 3}}, {VersionID: 4}}, runs)

	at.Must(b.TryRun(scoring.Params{VersionID: 2, Filter: filter.Items([]int64{3})}))
	assert.Equal(t, domain.Progress{Total: 15, Scored: 14, Reused: 1}, at.Must(b.TryRun(runs[0])).Progress)
	var openings []string
	for _, request := range b.Ollama.Requests()[1:] {
		openings = append(openings, regexp.MustCompile(`(?s).*and so on`).FindString(request.Prompt()))
	}
	assert.Len(t, openings, 19)
	assert.Len(t, slices.Compact(openings), 5)
}

func TestARubricComesFirstUnlessItemsAreMuchLonger(t *testing.T) {
	b := at.New(t, at.Items(3)...)
	e := b.Judge(at.Faults, "")
	assert.Equal(t, judge.RubricFirst, e.InUse.Judge.Layout)
	b.Import("long.jsonl", longItems(50)...)
	assert.Equal(t, judge.RubricFirst, b.Reword(e, "Now: {{output}}").InUse.Judge.Layout, "an edit keeps the layout")
}

func TestAJudgeThatCannotRunDoesNotStopThoseWithIt(t *testing.T) {
	b := at.New(t, at.Items(3)...)
	job, err := b.TryRun(scoring.Params{VersionID: b.Judge(at.Correct, "").InUse.ID, With: []int64{99}})
	assert.Equal(t, domain.NotFound, domain.KindOf(err))
	assert.Equal(t, 3, job.Progress.Scored)
}
