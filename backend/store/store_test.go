package store_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/store"
)

func execute(t *testing.T, path, statement string) error {
	db, err := sql.Open("sqlite", path)
	require.NoError(t, err)
	defer func() { require.NoError(t, db.Close()) }()
	_, err = db.Exec(statement)
	return err
}

func TestABenchmarkIsOneFileAtAnyPath(t *testing.T) {
	for _, name := range []string{"a b.assize", "what?mode=ro.assize", "#1.assize", "100%25 %.assize", "é'.assize"} {
		if runtime.GOOS == "windows" && strings.Contains(name, "?") {
			continue
		}
		folder := t.TempDir()
		path := filepath.Join(folder, name)
		st := at.Must(store.Create(t.Context(), path, t.TempDir()))
		require.NoError(t, st.Write(t.Context(), func(tx *store.Tx) error { return tx.SetAbout(name) }))
		require.NoError(t, st.Close())

		st = at.Must(store.Open(t.Context(), path, t.TempDir()))
		assert.Equal(t, name, at.Must(st.Read(t.Context()).About()))
		require.NoError(t, st.Close())
		files := at.Must(os.ReadDir(folder))
		require.Len(t, files, 1)
		assert.Equal(t, name, files[0].Name())
	}
}

func TestAFileThatCannotBeOpenedIsLeftAsItWas(t *testing.T) {
	for name, c := range map[string]struct {
		make  func(path string) error
		cause string
	}{
		"a spreadsheet":              {func(path string) error { return os.WriteFile(path, []byte("question,answer\nWhy?,Because.\n"), 0o600) }, "not an Assize benchmark"},
		"another program's database": {func(path string) error { return execute(t, path, "CREATE TABLE notes (text)") }, "not an Assize benchmark"},
		"a newer format": {func(path string) error {
			return errors.Join(at.Must(store.Create(t.Context(), path, t.TempDir())).Close(), execute(t, path, "PRAGMA user_version = 999"))
		}, "newer Assize"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "x.assize")
			require.NoError(t, c.make(path))
			before := at.Must(os.ReadFile(path))
			_, err := store.Open(t.Context(), path, t.TempDir())
			assert.ErrorContains(t, err, c.cause)
			_, err = store.Create(t.Context(), path, t.TempDir())
			assert.ErrorContains(t, err, "exists already")
			assert.Equal(t, before, at.Must(os.ReadFile(path)))
		})
	}
}

func TestOpeningMakesNoFile(t *testing.T) {
	folder := t.TempDir()
	_, err := store.Open(t.Context(), filepath.Join(folder, "missing.assize"), t.TempDir())
	assert.Equal(t, domain.NotFound, domain.KindOf(err))
	_, err = store.Open(t.Context(), folder, t.TempDir())
	assert.ErrorContains(t, err, "is a folder")
	assert.Empty(t, at.Must(os.ReadDir(folder)))
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	b := at.Empty(t)
	err := b.Write(t.Context(), func(tx *store.Tx) error { return errors.Join(tx.SetAbout("half"), assert.AnError) })
	require.ErrorIs(t, err, assert.AnError)
	assert.Empty(t, at.Must(b.Reader().About()))
}

func TestTheRevisionMovesWithAnotherProcessesChange(t *testing.T) {
	b := at.Empty(t)
	before := at.Must(b.Revision(t.Context()))
	assert.Equal(t, before, at.Must(b.Revision(t.Context())))
	require.NoError(t, execute(t, b.Path(), "INSERT INTO facts VALUES ('about', 'changed')"))
	assert.NotEqual(t, before, at.Must(b.Revision(t.Context())))
}

func TestTheFileItselfRefusesAnOverwrittenLabelAndAFailureWithAValue(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	b.Label("ana", 1, at.Correct, domain.Yes)
	assert.ErrorContains(t, execute(t, b.Path(), "UPDATE labels SET value = 'false'"), "never overwritten")

	both := domain.Score{VersionID: b.Judge(at.Correct, "").InUse.ID, ItemID: 1, Value: domain.No, Error: "timed out"}
	assert.ErrorContains(t, b.Write(t.Context(), func(tx *store.Tx) error { return tx.PutScore(both) }), "CHECK")
}
