package reporting_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/reporting"
)

func teamOf(t *testing.T, b *at.Bench) (team reporting.Team, pairs map[string]reporting.Pairing) {
	team, pairs = at.Must(reporting.TeamOf(t.Context(), b.Store, reporting.WantedTeam{CriterionID: at.Correct})), map[string]reporting.Pairing{}
	for _, pair := range team.Pairs {
		pairs[min(pair.A, pair.B)+" "+max(pair.A, pair.B)] = pair
	}
	return team, pairs
}

func TestPublishedAnnotatorsAgreeAsPublishedAndTheTieBreakerDoesNotStandApart(t *testing.T) {
	b := at.New(t, string(at.Must(os.ReadFile(filepath.Join(at.Published(t, "nq301"), "items.jsonl")))))
	team, pairs := teamOf(t, b)
	assert.InDelta(t, 0.734719, *pairs["annotator1 annotator2"].Kappa, 5e-7)
	assert.Equal(t, 1483, pairs["annotator1 annotator2"].N)
	assert.InDelta(t, 0.695052, *pairs["gpt-4 ground truth"].Kappa, 5e-7)
	for _, rater := range team.Raters {
		assert.False(t, rater.Apart, rater.Name)
		assert.Equal(t, rater.Name == "annotator3", rater.Disputed, rater.Name)
	}
}

func TestAnAnnotatorWhoGuessesStandsApart(t *testing.T) {
	b := at.New(t, at.Population(100, at.Scored(at.IsCorrect), func(id int) string {
		const label = `{"criterion": "correct", "annotator": %q, "value": %t}`
		return fmt.Sprintf(`, "labels": [`+label+", "+label+", "+label+"]", "ana", at.IsCorrect(id), "ben", at.WrongEvery(19)(id), "cai", id%2 == 0)
	})...)
	team, pairs := teamOf(t, b)
	require.Len(t, team.Raters, 5)
	for _, rater := range team.Raters {
		assert.Equal(t, rater.Name == "cai", rater.Apart, rater.Name)
	}
	assert.Len(t, pairs, 7)
	assert.Equal(t, 1.0, *pairs["ana imported"].Kappa)
	assert.Equal(t, 100, team.Alpha.N)
}
