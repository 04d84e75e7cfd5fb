package monitoring_test

import (
	"database/sql"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/collecting"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
	"assize/backend/testruns"
)

func sourceIDs(b *at.Bench) (ids []string) {
	for _, item := range at.Must(b.Reader().Identities(filter.Filter{})) {
		ids = append(ids, item.SourceID)
	}
	return ids
}

func TestRetentionRemovesOnlyWhatNoOneHolds(t *testing.T) {
	b := bench(t)
	polite(b)
	save(t, b, filter.Rule{Action: filter.CallWebhook, Webhook: func() string { listen(t, b, false); return "team" }()})
	b.Record(`{"id": "case", "inputs": {"question": "x"}, "output": "x"}`)
	at.Must(b.Tester.Create(t.Context(), testruns.Wanted{Name: "run", Source: domain.FromProgram, Dataset: domain.LiveDataset}))
	b.Record(at.Traffic("r", 1200, "good", `, "metadata": {"plan": "pro"}`)...)
	b.Record(`{"id": "gone", "inputs": {"rare": 1}, "output": "x", "scores": {"liked": true}}`)
	b.Label("ana", b.Live("r1").ID, at.Correct, domain.Yes)
	require.NoError(t, b.Write(t.Context(), func(tx *store.Tx) error { return tx.AddToDataset("kept", []int64{b.Live("r2").ID}) }))
	at.Must(collecting.Create(t.Context(), b.Store, collecting.Wanted{Name: "b", Criteria: []int64{at.Correct}, Annotators: []string{"ana"}, Filter: filter.Items([]int64{b.Live("r3").ID})}))
	require.NoError(t, b.Monitor.SetRetention(t.Context(), domain.Retention{Days: 7}))
	later(b, 6*24*time.Hour)
	b.CatchUp()
	require.Len(t, sourceIDs(b), 1203)
	last := b.Live("gone").ID

	later(b, 2*24*time.Hour)
	assert.Equal(t, 1198, at.Must(b.Monitor.Expiring(t.Context(), domain.Retention{Days: 7})))
	b.CatchUp()
	assert.Equal(t, []string{"i1", "case", "r1", "r2", "r3"}, sourceIDs(b))
	inventory := at.Must(b.Reader().Inventory())
	assert.Equal(t, []string{"question"}, inventory.Names(domain.InputsPart))
	assert.Contains(t, inventory.Fields, domain.FieldCount{Part: domain.MetadataPart, Name: "plan", Items: 3})

	db := at.Must(sql.Open("sqlite", b.Path()))
	var broken, matches int
	require.NoError(t, db.QueryRowContext(t.Context(), `SELECT (SELECT count(*) FROM pragma_foreign_key_check), (SELECT count(*) FROM automation_matches)`).Scan(&broken, &matches))
	require.NoError(t, db.Close())
	assert.Equal(t, []int{0, 4}, []int{broken, matches})
	b.Record(`{"id": "new"}`)
	assert.Greater(t, b.Live("new").ID, last, "no id is used twice")
}

func TestRetentionByCountKeepsTheLatest(t *testing.T) {
	b := bench(t)
	require.NoError(t, b.Monitor.SetRetention(t.Context(), domain.Retention{Records: 2}))
	b.Record(at.Traffic("r", 5, "good", "")...)
	b.CatchUp()
	assert.Equal(t, []string{"i1", "r3", "r4"}, sourceIDs(b))
}
