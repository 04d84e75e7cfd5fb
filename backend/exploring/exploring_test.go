package exploring_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/exploring"
)

func TestRowsComeInTheOrderAskedCutShortAndWithAgreement(t *testing.T) {
	scored := func(output, score string) string {
		return fmt.Sprintf(`{"output": %q, "labels": [{"criterion": "quality", "value": 3}], "scores": [{"criterion": "quality", "evaluator": "gpt", %s}]}`, output, score)
	}
	long := strings.Repeat("é", 1000)
	b := at.New(t, scored(long, `"value": 1`), scored("b", `"value": 3`), scored("c", `"error": "timed out"`), scored("d", `"value": 3, "stale": true`))
	rows := at.Must(exploring.Rows(t.Context(), b.Store, []int64{4, 3, 2, 1}, []int64{1}))
	var agreements []*float64
	for _, row := range rows {
		agreements = append(agreements, row.Scores[1].Agreement)
	}
	assert.Equal(t, []*float64{nil, nil, new(1.0), new(-1.0)}, agreements)
	assert.Equal(t, strings.Repeat("é", 240)+"…", *rows[3].Output)
	assert.Equal(t, long, *at.Must(exploring.Item(t.Context(), b.Store, 1, nil)).Item.Output)
}

func TestAnItemShowsEachAnnotatorsLatestLabel(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	b.Label("ana", 1, at.Correct, domain.No)
	latest := []domain.Label{b.Label("ben", 1, at.Correct, domain.Yes), b.Label("ana", 1, at.Correct, domain.Yes)}
	assert.Equal(t, latest, at.Must(exploring.Item(t.Context(), b.Store, 1, nil)).Labels)
}
