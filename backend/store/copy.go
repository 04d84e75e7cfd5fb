package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"assize/backend/domain"
)

// draftPrefix starts the name of a copy that is not whole yet.
const draftPrefix = ".assize-draft-"

// SaveCopy writes one moment of the benchmark to a new file, and checks that. Others may go on writing meanwhile.
func (s *Store) SaveCopy(ctx context.Context, path string) error {
	if !HasExtension(path) {
		return domain.Errorf(domain.Invalid, "A copy is a benchmark too. End its name in %s.", Extension)
	}
	if _, err := os.Lstat(path); err == nil {
		return domain.Errorf(domain.Conflict, "%s exists already, and a copy never replaces a benchmark. Choose another name.", path)
	}
	return s.file.connected(patience, func(db *sql.DB) error {
		return s.file.copy(ctx, db, path, func(draft string) error {
			if err := reserve(path); err != nil {
				return err
			}
			return place(draft, path)
		})
	})
}

// copy gives use a sound copy of the file, which db has open, in the folder of path. It is on the disk by then.
func (f file) copy(ctx context.Context, db *sql.DB, path string, use func(draft string) error) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), draftPrefix)
	if err != nil {
		return domain.Errorf(domain.Invalid, "Assize cannot write in %s (%w). Choose a folder that you can write to.", filepath.Dir(path), errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := draft.Close(); err != nil {
		return err
	}
	if _, err := db.ExecContext(ctx, "VACUUM INTO ?", draft.Name()); errors.Is(f.explain(err), errFull) {
		return domain.Errorf(domain.Unavailable, "The disk is too full for a copy in %s. Free some space and try again.", filepath.Dir(path))
	} else if err != nil {
		return err
	}
	err = file(draft.Name()).connected("&_pragma=cache_size(-32000)", func(db *sql.DB) error {
		var verdict string
		if err := (Reader{ctx: ctx, db: db, file: f}).scan("PRAGMA integrity_check(1)", nil, &verdict); err != nil {
			return err
		} else if verdict != "ok" {
			return f.damaged()
		}
		// The commit of this waits for the disk.
		_, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		return err
	})
	if err != nil {
		return err
	}
	return use(draft.Name())
}

// sidecars end the names of the files that SQLite keeps beside an open benchmark.
var sidecars = []string{"-wal", "-shm"}

// place moves a draft to its path. A log that another file left there would be read as the draft's own.
func place(draft, path string) error {
	for _, ending := range sidecars {
		if err := os.Remove(path + ending); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return atomic.ReplaceFile(draft, path)
}
