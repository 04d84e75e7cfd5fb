package exploring_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/exploring"
	"assize/backend/filter"
)

func TestSessionsAreListedLatestFirstWithTheirLowestScore(t *testing.T) {
	b := at.Empty(t)
	b.Record(`{"id": "a", "session": "old", "time": "2026-01-01T10:00:00Z", "inputs": {"q": "first"}, "output": "1", "scores": {"liked": true}}`,
		`{"id": "b", "session": "old", "time": "2026-01-01T10:05:00Z", "output": "last", "scores": {"liked": false}}`,
		`{"id": "c", "session": "old", "parent": "b", "time": "2026-01-01T10:06:00Z", "error": "x"}`,
		`{"id": "d", "session": "old", "parent": "b", "time": "2026-01-01T10:07:00Z", "output": "inner", "scores": {"liked": true}}`,
		`{"id": "new", "time": "2026-01-02T10:00:00Z", "output": "other"}`)
	all := at.Must(exploring.Sessions(t.Context(), b.Store, exploring.WantedSessions{Most: 5}))
	old := all.Rows[1]
	assert.Equal(t, []any{"new", domain.ByHand}, []any{all.Rows[0].Session, all.Pick})
	assert.Equal(t, []any{"10:07:00", 4, 1, "first", "last", domain.No}, []any{old.Time.Format(time.TimeOnly), old.Steps, old.Failed, old.Input, old.Output, old.Scores[1].Value})

	disliked := at.Must(exploring.Sessions(t.Context(), b.Store, exploring.WantedSessions{Most: 5, Filter: filter.Operand{Field: filter.Score, Version: 1}.Is(domain.No)}))
	assert.Equal(t, exploring.SessionList{Rows: []exploring.SessionRow{old}, Pick: domain.ByScore}, disliked)
	_, err := exploring.ReadSession(t.Context(), b.Store, "none")
	assert.Equal(t, domain.NotFound, domain.KindOf(err))
}
