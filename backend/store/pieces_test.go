package store

import (
	"fmt"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/filter"
)

func TestAQueryInPiecesKeepsToItsSnapshot(t *testing.T) {
	defer func(least int64, cores int) { leastPiece = least; runtime.GOMAXPROCS(cores) }(leastPiece, runtime.GOMAXPROCS(3))
	leastPiece = 2
	s, err := Create(t.Context(), filepath.Join(t.TempDir(), "b.assize"), t.TempDir())
	require.NoError(t, err)
	defer func() { require.NoError(t, s.Close()) }()
	var items []domain.Item
	for i := range 10 {
		items = append(items, domain.Item{Case: "c", Split: domain.Train, Output: new(fmt.Sprint(-i)), Reference: new("old")})
	}
	require.NoError(t, s.Write(t.Context(), func(tx *Tx) error { _, err := tx.PutItems(items, "items"); return err }))

	require.NoError(t, s.Snapshot(t.Context(), func(r Reader) error {
		old := filter.Operand{Field: filter.Reference}.Is(`"old"`)
		sorted, err := r.Select(old, filter.Order{Field: filter.Output})
		require.NoError(t, err)
		assert.Equal(t, []int64{10, 9, 8, 7, 6, 5, 4, 3, 2, 1}, sorted)
		require.NoError(t, s.Write(t.Context(), func(tx *Tx) error { _, err := tx.SetReference(9, new("new")); return err }))
		ids, err := r.Select(old)
		assert.Equal(t, []int64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, ids)
		return err
	}))
}
