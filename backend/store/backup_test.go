package store_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/importing"
	"assize/backend/store"
)

// closed is a benchmark that no one has open, which says "backed up" in its one backup and "later" itself.
func closed(t *testing.T) (path string, backups store.Backups, id string) {
	path = filepath.Join(t.TempDir(), "b.assize")
	st := at.Must(store.Create(t.Context(), path, t.TempDir()))
	at.Must(importing.Import(t.Context(), st, at.Request("items.jsonl", at.Items(500)...)))
	setAbout(t, st, "backed up")
	id = at.Must(st.Backups.Take(t.Context(), store.OnRequest)).ID
	setAbout(t, st, "later")
	require.NoError(t, st.Close())
	return path, st.Backups, id
}

func setAbout(t *testing.T, st *store.Store, text string) {
	require.NoError(t, st.Write(t.Context(), func(tx *store.Tx) error { return tx.SetAbout(text) }))
}

func about(t *testing.T, path string) string {
	st := at.Must(store.Open(t.Context(), path, t.TempDir()))
	defer func() { require.NoError(t, st.Close()) }()
	return at.Must(st.Read(t.Context()).About())
}

func occasions(backups store.Backups) (all []store.Occasion) {
	for _, backup := range at.Must(backups.List()) {
		all = append(all, backup.Occasion)
	}
	return all
}

func TestARestoreCanItselfBeUndone(t *testing.T) {
	path, backups, id := closed(t)
	done := at.Must(backups.Restore(t.Context(), id))
	assert.Equal(t, "backed up", about(t, path))
	assert.Len(t, at.Must(os.ReadDir(filepath.Dir(path))), 1)
	assert.EqualValues(t, 2, at.Must(os.ReadFile(path))[18], "the file is in WAL mode")

	replaced := at.Must(backups.List())[0]
	assert.Equal(t, replaced.Path, done.Kept)
	at.Must(backups.Restore(t.Context(), replaced.ID))
	assert.Equal(t, "later", about(t, path))
}

func TestARestoreNeedsTheFileToItself(t *testing.T) {
	path, backups, id := closed(t)
	st := at.Must(store.Open(t.Context(), path, t.TempDir()))
	_, err := backups.Restore(t.Context(), id)
	assert.ErrorContains(t, err, "another program has it open")
	setAbout(t, st, "still in use")
	require.NoError(t, st.Close())
	assert.Equal(t, "still in use", about(t, path))
	assert.Len(t, at.Must(os.ReadDir(filepath.Dir(path))), 1)
}

func TestADamagedFileIsNamedLeftAloneAndRestored(t *testing.T) {
	for name, harm := range map[string]func([]byte) []byte{
		"cut short":   func(data []byte) []byte { return data[:len(data)/2] },
		"no header":   func(data []byte) []byte { return append(make([]byte, 100), data[100:]...) },
		"overwritten": func(data []byte) []byte { return append(data[:len(data)/2], bytes.Repeat([]byte{7}, len(data)/2)...) },
	} {
		t.Run(name, func(t *testing.T) {
			path, backups, id := closed(t)
			damaged := harm(at.Must(os.ReadFile(path)))
			require.NoError(t, os.WriteFile(path, damaged, 0o600))

			st, err := store.Open(t.Context(), path, t.TempDir())
			if err == nil {
				_, err = st.Read(t.Context()).Items([]int64{500})
				require.NoError(t, st.Close())
			}
			assert.Regexp(t, "(?i)restore", err)
			_, err = backups.Take(t.Context(), store.Daily)
			assert.Regexp(t, "(?i)restore", err)
			assert.Equal(t, []store.Occasion{store.OnRequest}, occasions(backups), "damage never joins the series")

			done := at.Must(backups.Restore(t.Context(), id))
			assert.Equal(t, "backed up", about(t, path))
			assert.True(t, bytes.Equal(damaged, at.Must(os.ReadFile(done.Kept))))
		})
	}
}

func TestAnEmptiedOrDeletedFileIsRestored(t *testing.T) {
	path, backups, id := closed(t)
	require.NoError(t, os.Truncate(path, 0))
	folder := filepath.Dir(backups.Folder)
	_, err := store.Open(t.Context(), path, folder)
	assert.ErrorContains(t, err, "is empty")
	_, err = store.Create(t.Context(), path, folder)
	assert.ErrorContains(t, err, "is empty")
	at.Must(backups.Restore(t.Context(), id))
	assert.Equal(t, "backed up", about(t, path))
	assert.Len(t, occasions(backups), 1)

	link := filepath.Join(t.TempDir(), "link.assize")
	require.NoError(t, errors.Join(os.Symlink(path, link), os.RemoveAll(filepath.Dir(path))))
	_, err = store.Open(t.Context(), link, folder)
	assert.ErrorContains(t, err, "restore one of its backups")
	at.Must(at.Must(store.BackupsOf(link, folder)).Restore(t.Context(), id))
	assert.Equal(t, "backed up", about(t, path))
}

func TestTryingManyBackupsKeepsTheNewestWorkAndTheFilesRights(t *testing.T) {
	path, backups, id := closed(t)
	require.NoError(t, os.Chmod(path, 0o664))
	newest := at.Must(backups.Restore(t.Context(), id)).Kept
	for range 7 {
		at.Must(backups.Restore(t.Context(), id))
	}
	assert.Equal(t, "later", about(t, newest))
	assert.EqualValues(t, 0o664, at.Must(os.Stat(path)).Mode().Perm())
}

func TestARestoreKeepsTheLogOfAFileThatWasMovedAway(t *testing.T) {
	path, backups, id := closed(t)
	require.NoError(t, errors.Join(os.Remove(path), os.WriteFile(path+"-wal", []byte("latest changes"), 0o600)))
	assert.Equal(t, "latest changes", string(at.Must(os.ReadFile(at.Must(backups.Restore(t.Context(), id)).Kept))))
}

func TestANewBenchmarkMarksItsPredecessorsBackup(t *testing.T) {
	path, backups, _ := closed(t)
	require.NoError(t, os.Remove(path))
	require.NoError(t, at.Must(store.Create(t.Context(), path, filepath.Dir(backups.Folder))).Close())
	assert.Equal(t, []store.Occasion{store.OfEarlierFile}, occasions(backups))
}

func TestABackupFromTheFutureStopsNoDailyOne(t *testing.T) {
	_, backups, _ := closed(t)
	require.NoError(t, os.Rename(at.Must(backups.List())[0].Path, filepath.Join(backups.Folder, "29990101-000000.000 daily.assize")))
	require.NoError(t, backups.TakeDaily(t.Context()))
	assert.Len(t, occasions(backups), 2)
}

func TestADamagedBackupReplacesNothing(t *testing.T) {
	for _, size := range []int64{0, 100_000} {
		path, backups, id := closed(t)
		require.NoError(t, os.Truncate(at.Must(backups.List())[0].Path, size))
		_, err := backups.Restore(t.Context(), id)
		assert.ErrorContains(t, err, "That backup is damaged")
		assert.Equal(t, "later", about(t, path))
	}
}

func TestTheDailyBackupWaitsForADayAndAChange(t *testing.T) {
	path, backups, _ := closed(t)
	require.NoError(t, backups.TakeDaily(t.Context()))
	assert.Len(t, occasions(backups), 1)

	then := time.Now().UTC().Add(-25 * time.Hour)
	require.NoError(t, os.Rename(at.Must(backups.List())[0].Path, filepath.Join(backups.Folder, then.Format("20060102-150405.000")+" daily.assize")))
	require.NoError(t, os.Chtimes(path, then, then.Add(-time.Minute)))
	require.NoError(t, backups.TakeDaily(t.Context()))
	assert.Len(t, occasions(backups), 1)

	require.NoError(t, os.Chtimes(path, then, then.Add(time.Minute)))
	require.NoError(t, backups.TakeDaily(t.Context()))
	assert.Len(t, occasions(backups), 2)
}

func TestASeriesThinsWithAgeAndSize(t *testing.T) {
	afterAYear := func(bytes int64) (days []string) {
		var series []store.Backup
		for day := range 365 {
			series = slices.Insert(series, 0, store.Backup{Time: time.Date(2026, 1, 1+day, 9, 0, 0, 0, time.UTC), Occasion: store.Daily, Bytes: bytes})
			old := store.Surplus(series, series[0].Time)
			series = slices.DeleteFunc(series, func(b store.Backup) bool { return slices.Contains(old, b) })
		}
		for _, backup := range series {
			days = append(days, backup.Time.Format("01-02"))
		}
		return days
	}
	assert.Equal(t, []string{"12-31", "12-30", "12-29", "12-28", "12-27", "12-26", "12-25", "12-20", "12-13", "11-30", "10-31"}, afterAYear(1<<20))
	assert.Equal(t, []string{"12-31", "12-30", "12-29"}, afterAYear(4<<30))
}

func TestUndoingAnImportBacksUpFirst(t *testing.T) {
	b := at.New(t, at.Items(3)...)
	at.Must(importing.Undo(t.Context(), b.Store, 0))
	_, err := importing.Undo(t.Context(), b.Store, 0)
	require.Error(t, err)
	require.Equal(t, []store.Occasion{store.BeforeDeleting}, occasions(b.Backups))

	earlier := at.Must(store.Open(t.Context(), at.Must(b.Backups.List())[0].Path, t.TempDir()))
	assert.Len(t, at.Must(earlier.Read(t.Context()).Items([]int64{1, 2, 3})), 3)
	require.NoError(t, earlier.Close())
}

func TestACopyMadeDuringWritesHasAllThatWasSavedBefore(t *testing.T) {
	b := at.New(t, at.Items(2000)...)
	setAbout(t, b.Store, "100")
	path, copied := filepath.Join(t.TempDir(), "copy.assize"), make(chan error, 1)
	go func() { copied <- b.SaveCopy(t.Context(), path) }()
	for n := 101; len(copied) == 0; n++ {
		setAbout(t, b.Store, strconv.Itoa(n))
	}
	require.NoError(t, <-copied)
	assert.Len(t, at.Must(os.ReadDir(filepath.Dir(path))), 1)
	assert.GreaterOrEqual(t, at.Must(strconv.Atoi(about(t, path))), 100)
	assert.Equal(t, domain.Conflict, domain.KindOf(b.SaveCopy(t.Context(), b.Path())))
}

func TestAnUpgradeIsBackedUpAloneAndAllOrNothing(t *testing.T) {
	path, backups, _ := closed(t)
	folder := filepath.Dir(backups.Folder)
	earlierRelease := at.Must(store.Open(t.Context(), path, folder))

	undo := store.AddMigration(`UPDATE facts SET value = 'half' WHERE name = 'about'; SELECT nonsense;`)
	_, err := store.Open(t.Context(), path, folder)
	assert.ErrorContains(t, err, "another program has it open")
	require.NoError(t, earlierRelease.Close())
	_, err = store.Open(t.Context(), path, folder)
	assert.ErrorContains(t, err, "nonsense")
	undo()
	assert.Equal(t, "later", about(t, path))

	undo = store.AddMigration(`UPDATE facts SET value = 'upgraded' WHERE name = 'about';`)
	require.NoError(t, at.Must(store.Open(t.Context(), path, folder)).Close())
	assert.Equal(t, "upgraded", about(t, path))
	undo()
	latest := at.Must(backups.List())[0]
	assert.Equal(t, store.BeforeUpgrade, latest.Occasion)
	assert.Equal(t, "later", about(t, latest.Path))
}
