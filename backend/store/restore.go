package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"assize/backend/domain"
)

// Restored is what a restore did.
type Restored struct {
	Backup Backup `json:"backup"`
	// Kept is the file that now has what was replaced. It is empty where the benchmark was missing.
	Kept string `json:"kept"`
}

// Restore puts a backup in the benchmark's place, which no one may have open. It loses nothing:
// what was there becomes a backup or, if it is damaged, stays beside it under another name.
func (b Backups) Restore(ctx context.Context, id string) (done Restored, err error) {
	all, err := b.List()
	if err != nil {
		return done, err
	}
	at := slices.IndexFunc(all, func(backup Backup) bool { return backup.ID == id })
	if at < 0 {
		return done, domain.Errorf(domain.NotFound, "%s has no backup %q. Choose one from the list of its backups.", b.of, id)
	}
	done.Backup = all[at]
	source := file(done.Backup.Path)
	if err := os.MkdirAll(filepath.Dir(string(b.of)), 0o700); err != nil {
		return done, err
	}
	// The draft comes first, since one more backup may thin this one out.
	var draft string
	err = source.connected(patience, func(db *sql.DB) error {
		if err := source.holdsBenchmark(ctx, db); err != nil {
			return err
		}
		return source.copy(ctx, db, string(b.of), func(path string) error {
			draft = path + Extension
			return os.Rename(path, draft)
		})
	})
	if isUnreadable(err) {
		return done, domain.Errorf(domain.Invalid, "That backup is damaged, so nothing was changed. Choose another.")
	} else if err != nil {
		return done, err
	}
	defer func() { _ = os.Remove(draft) }()
	// Those who could open the file still can, where the disk keeps such rights.
	if info, err := os.Stat(string(b.of)); err == nil {
		_ = os.Chmod(draft, info.Mode().Perm())
	}
	if done.Kept, err = b.keepPresent(ctx); err != nil {
		return done, err
	}
	return done, place(draft, string(b.of))
}

func (f file) holdsBenchmark(ctx context.Context, db *sql.DB) error {
	version, err := f.format(Reader{ctx: ctx, db: db, file: f})
	switch {
	case err == nil && version == 0:
		return f.damaged()
	// One from a newer release is a benchmark still.
	case domain.KindOf(err) == domain.Conflict:
		return nil
	}
	return err
}

func (b Backups) keepPresent(ctx context.Context) (kept string, err error) {
	if _, err := os.Stat(string(b.of)); errors.Is(err, fs.ErrNotExist) {
		// A log with no file belongs to one that was moved while it was open, and has its latest changes.
		if info, err := os.Stat(string(b.of) + "-wal"); err == nil && info.Size() > 0 {
			return b.of.setAside()
		}
		return "", nil
	}
	err = b.of.alone(ctx, "restored", func(db *sql.DB) error {
		if err := b.of.holdsBenchmark(ctx, db); err != nil {
			return err
		}
		backup, err := b.take(ctx, db, BeforeRestore)
		kept = backup.Path
		return err
	})
	if isUnreadable(err) {
		return b.of.setAside()
	}
	return kept, err
}

// setAside renames whichever of the file and its sidecars exist, and gives the first.
func (f file) setAside() (kept string, _ error) {
	name := string(f) + ".damaged-" + time.Now().UTC().Format(backupID)
	for _, ending := range append([]string{""}, sidecars...) {
		if err := os.Rename(string(f)+ending, name+ending); err == nil {
			kept = cmp.Or(kept, name+ending)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return kept, nil
}
