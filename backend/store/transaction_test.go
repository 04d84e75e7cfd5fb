package store

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFullDiskInsideAnAttemptIsNamedAndEndsTheTransaction(t *testing.T) {
	s, err := Create(t.Context(), filepath.Join(t.TempDir(), "b.assize"), t.TempDir())
	require.NoError(t, err)
	defer func() { require.NoError(t, s.Close()) }()
	err = s.Write(t.Context(), func(tx *Tx) error {
		require.NoError(t, tx.exec(`PRAGMA max_page_count = 1`))
		require.Error(t, tx.Attempt(func() error {
			return tx.exec(`INSERT INTO models VALUES (?, '')`, string(make([]byte, 1<<20)))
		}))
		return tx.SetAbout("after")
	})
	require.ErrorIs(t, err, errFull)
	about, err := s.Read(t.Context()).About()
	require.NoError(t, err)
	require.Empty(t, about)
}
