// Package store keeps a benchmark in one SQLite file. It holds all of Assize's SQL.
package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"assize/backend/domain"
)

// Extension ends a benchmark's file name.
const Extension = ".assize"

// Store is an open benchmark: a pool of readers beside one writer at a time.
// Other processes may have the same file open.
type Store struct {
	Backups Backups
	file    file
	readers *sql.DB
	// helpers share a reader's long query. They wait for nothing, so no reader waits for them for ever.
	helpers *sql.DB
	// durable waits for the disk at each commit. quick does not, so a power cut
	// (not a crash) can take its last commits.
	durable, quick *writer
	// unchecked is durable, leaves foreign keys to its caller, and overwrites what it deletes.
	unchecked *writer
	// watcher never writes, so its data_version moves with every commit.
	watcher *sql.DB
	writing sync.Mutex
	wrote   atomic.Bool
	memory  memory
	// shared has the changes that wait for a shared transaction, which whoever holds leading makes.
	shared  chan *sharedChange
	leading chan struct{}
}

// HasExtension reports whether a file is named as a benchmark is.
func HasExtension(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// Open opens an existing benchmark, and brings its format up to date. folder has all the user's backups.
func Open(ctx context.Context, path, folder string) (*Store, error) {
	backups, err := BackupsOf(path, folder)
	if err != nil {
		return nil, err
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist) && backups.Exist():
		return nil, domain.Errorf(domain.NotFound, "There is no longer a benchmark at %s. If it was not moved, restore one of its backups.", path)
	case errors.Is(err, fs.ErrNotExist):
		return nil, domain.Errorf(domain.NotFound, "There is no benchmark at %s. Check the path, or import a file to start one.", path)
	case err == nil && info.IsDir():
		return nil, domain.Errorf(domain.Invalid, "%s is a folder. Name a %s file.", path, Extension)
	// SQLite would take such a file for a new one, and hide the loss.
	case err == nil && info.Size() <= 1:
		return nil, emptied(path)
	}
	return connect(ctx, path, backups)
}

func emptied(path string) error {
	return domain.Errorf(domain.Invalid, "%s is empty. Restore one of its backups, or delete it and start again.", path)
}

// Create makes a new benchmark, and never replaces a file that holds anything.
func Create(ctx context.Context, path, folder string) (*Store, error) {
	backups, err := BackupsOf(path, folder)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && info.Size() == 0 {
		if backups.Exist() {
			return nil, emptied(path)
		}
	} else if err := reserve(path); err != nil {
		return nil, err
	}
	if err := backups.succeed(); err != nil {
		return nil, err
	}
	return connect(ctx, path, backups)
}

// reserve makes an empty file, for one process alone.
func reserve(path string) error {
	made, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return domain.Errorf(domain.Conflict, "%s exists already. Open it, or choose another name.", path)
	}
	if err != nil {
		return domain.Errorf(domain.Invalid, "The benchmark cannot be made there (%w). Choose another folder.", err)
	}
	return made.Close()
}

func connect(ctx context.Context, path string, backups Backups) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	s := &Store{Backups: backups, file: file(path), memory: newMemory(), shared: make(chan *sharedChange, 1024), leading: make(chan struct{}, 1)}
	for _, w := range []**writer{&s.durable, &s.quick, &s.unchecked} {
		*w = &writer{kept: map[string]*sql.Stmt{}}
	}
	for _, pool := range []struct {
		db      **sql.DB
		size    int
		options string
	}{
		{&s.readers, 8, "&_pragma=query_only(1)&_pragma=cache_size(-8000)"},
		{&s.helpers, mostPieces - 1, "&_pragma=query_only(1)"},
		{&s.watcher, 1, "&_pragma=query_only(1)"},
		{&s.durable.DB, 1, "&_txlock=immediate&_pragma=synchronous(FULL)&_pragma=cache_size(-6000)&_pragma=temp_store(MEMORY)&_pragma=foreign_keys(1)"},
		{&s.quick.DB, 1, "&_txlock=immediate&_pragma=synchronous(NORMAL)&_pragma=foreign_keys(1)"},
		{&s.unchecked.DB, 1, "&_txlock=immediate&_pragma=synchronous(FULL)&_pragma=secure_delete(1)"},
	} {
		if *pool.db, err = s.file.pool(pool.size, patience+"&_pragma=wal_autocheckpoint(2000)"+pool.options); err != nil {
			return nil, err
		}
	}
	if err = s.settle(ctx); err == nil {
		return s, nil
	}
	if err = errors.Join(s.file.explain(err), s.Close()); errors.Is(err, errOlder) {
		if err = s.Backups.upgrade(ctx); err == nil {
			return connect(ctx, path, backups)
		}
	}
	return nil, err
}

// Close leaves the benchmark as one file, unless another process still has it open.
func (s *Store) Close() error {
	return errors.Join(s.readers.Close(), s.helpers.Close(), s.watcher.Close(), s.unchecked.Close(), s.quick.Close(), s.durable.Close())
}

// Path is the benchmark's absolute path.
func (s *Store) Path() string { return string(s.file) }

// Wrote reports whether this process has changed the benchmark.
func (s *Store) Wrote() bool { return s.wrote.Load() }

// Name is the benchmark's file name without its extension.
func (s *Store) Name() string { return NameOf(s.Path()) }

// NameOf is a file's name without its folder and extension.
func NameOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Revision changes whenever this or any other process changes the benchmark.
func (s *Store) Revision(ctx context.Context) (revision int64, err error) {
	// A cancelled query would replace the connection, and with it the count.
	err = s.watcher.QueryRowContext(context.WithoutCancel(ctx), "PRAGMA data_version").Scan(&revision)
	return revision, err
}
