package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"assize/backend/domain"
)

// file is the absolute path of a benchmark, which need not be open, or even whole.
type file string

// patience is how long a writer waits for another process's transaction.
const patience = "&_pragma=busy_timeout(300000)"

// pool escapes the path, in which "?" and "#" are ordinary characters. Any connection may
// checkpoint, which on macOS reaches the disk only with fullfsync.
func (f file) pool(size int, options string) (*sql.DB, error) {
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(string(f)), "/")}
	db, err := sql.Open("sqlite", uri.String()+"?mode=rw&_pragma=trusted_schema(0)&_pragma=fullfsync(1)"+options)
	if err == nil {
		db.SetMaxOpenConns(size)
		db.SetMaxIdleConns(size)
	}
	return db, err
}

// connected gives work a connection of its own.
func (f file) connected(options string, work func(*sql.DB) error) error {
	db, err := f.pool(1, options)
	if err != nil {
		return err
	}
	return errors.Join(f.explain(work(db)), db.Close())
}

// alone gives work the file to itself. In WAL mode, every connection holds a lock for as long as it is open.
func (f file) alone(ctx context.Context, purpose string, work func(*sql.DB) error) error {
	return f.connected("&_pragma=busy_timeout(1000)&_pragma=locking_mode(EXCLUSIVE)", func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, "BEGIN EXCLUSIVE; COMMIT")
		if code(err) == sqlite3.SQLITE_BUSY {
			return domain.Errorf(domain.Conflict, "%s cannot be %s while another program has it open. Close it there, and try again.", f, purpose)
		} else if err != nil {
			return err
		}
		return work(db)
	})
}

func code(err error) int {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		return cause.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}

// unreadable marks the errors of a file that SQLite cannot make sense of.
type unreadable struct{ error }

func (u unreadable) Unwrap() error { return u.error }

func isUnreadable(err error) bool {
	_, is := errors.AsType[unreadable](err)
	return is
}

func (f file) damaged() error {
	return unreadable{domain.Errorf(domain.Unavailable, "%s is damaged. Restore one of its backups, or open an earlier copy.", f)}
}

func (f file) notABenchmark() error {
	return unreadable{domain.Errorf(domain.Invalid, "%s is not an Assize benchmark. If it was one, restore a backup of it. If it holds items, import it.", f)}
}

var errFull = domain.Errorf(domain.Unavailable, "The disk is full, so the change was not saved. Free some space and try again.")

// explain words the failures of SQLite that a user can do something about.
func (f file) explain(err error) error {
	switch code(err) {
	case sqlite3.SQLITE_NOTADB:
		return f.notABenchmark()
	case sqlite3.SQLITE_CORRUPT:
		return f.damaged()
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN:
		return domain.Errorf(domain.Invalid, "Assize cannot write to %s or its folder. Copy it to a folder that you can write to.", f)
	case sqlite3.SQLITE_FULL:
		return errFull
	case sqlite3.SQLITE_IOERR:
		return domain.Errorf(domain.Unavailable, "The disk is full, or has failed, under %s (%s). Free some space or check the disk, and try again.", f, err.Error())
	case sqlite3.SQLITE_BUSY:
		return domain.Errorf(domain.Unavailable, "Another program is holding %s, so the change was not saved. Try again when it has finished.", f)
	}
	return err
}
