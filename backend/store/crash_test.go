package store_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/store"
)

func TestAKilledMigrationLeavesOneFormatOrTheOther(t *testing.T) {
	const toUpgrade = "ASSIZE_TEST_UPGRADE"
	if path := os.Getenv(toUpgrade); path != "" {
		store.AddMigration(`ALTER TABLE item_texts ADD COLUMN later TEXT; UPDATE item_texts SET later = hex(zeroblob(4000)); CREATE INDEX later ON item_texts (later);`)
		require.NoError(t, at.Must(store.Open(t.Context(), path, filepath.Dir(path))).Close())
		return
	}
	source, _, _ := closed(t)
	data := at.Must(os.ReadFile(source))
	var path string
	upgrade := func() *exec.Cmd {
		cmd := exec.Command(os.Args[0], "-test.run", t.Name())
		cmd.Env = append(os.Environ(), toUpgrade+"="+path)
		return cmd
	}
	at.KillAtRandom(t, func() *exec.Cmd {
		path = filepath.Join(t.TempDir(), "b.assize")
		require.NoError(t, os.WriteFile(path, data, 0o600))
		return upgrade()
	}, func(bool) {
		at.Sound(t, path)
		require.NoError(t, upgrade().Run())
		require.Equal(t, []string{"500"}, at.Query(t, path, `SELECT count(later) FROM items JOIN item_texts USING (id)`))
		backups := at.Must(at.Must(store.BackupsOf(path, filepath.Dir(path))).List())
		require.NotEmpty(t, backups)
		for _, backup := range backups {
			require.Equal(t, "later", about(t, backup.Path))
		}
		require.NoError(t, os.RemoveAll(filepath.Dir(path)))
	})
}
