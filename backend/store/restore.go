package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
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
	// The draft comes first, since one more backup may thin this one out.
	var draft string
	err = source.connected(patience, func(db *sql.DB) error {
		if version, err := source.format(Reader{ctx: ctx, db: db, file: source}); err != nil {
			return err
		} else if version == 0 {
			return source.damaged()
		}
		return source.copy(ctx, db, string(b.of), func(path string) error {
			draft = path + Extension
			return os.Rename(path, draft)
		})
	})
	if err != nil {
		return done, err
	}
	defer func() { _ = os.Remove(draft) }()
	if done.Kept, err = b.keepPresent(ctx); err != nil {
		return done, err
	}
	return done, place(draft, string(b.of))
}

func (b Backups) keepPresent(ctx context.Context) (kept string, err error) {
	if _, err := os.Stat(string(b.of)); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	err = b.of.alone(ctx, "restored", func(db *sql.DB) error {
		backup, err := b.take(ctx, db, BeforeRestore)
		kept = backup.Path
		return err
	})
	if _, broken := errors.AsType[unreadable](err); !broken {
		return kept, err
	}
	kept = string(b.of) + ".damaged-" + time.Now().UTC().Format(backupID)
	for _, ending := range append([]string{""}, sidecars...) {
		if err := os.Rename(string(b.of)+ending, kept+ending); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return kept, nil
}
