package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"assize/backend/domain"
)

// applicationID, "ASSZ", marks a SQLite file as a benchmark.
const applicationID = 0x4153535a

// migrations only go forward. A file's user_version counts those that it has had.
//
//go:embed migrations/*.sql
var migrations embed.FS

func (s *Store) migrate(ctx context.Context) error {
	steps, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	// Look before writing, so that a file that is not ours is left as it was.
	if version, err := s.format(s.Read(ctx), len(steps)); err != nil || version == len(steps) {
		return err
	}
	// Large pages halve the time that reading all texts takes.
	if _, err := s.durable.ExecContext(ctx, "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return s.Write(ctx, func(tx *Tx) error {
		// Another process may have come first.
		version, err := s.format(tx.Reader, len(steps))
		if err != nil {
			return err
		}
		script := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d;\n", applicationID, len(steps))
		for _, step := range steps[version:] {
			text, err := migrations.ReadFile(step)
			if err != nil {
				return err
			}
			script += string(text)
		}
		_, err = tx.tx.ExecContext(ctx, script)
		return err
	})
}

func (s *Store) format(r Reader, newest int) (int, error) {
	var application, version, tables int
	err := r.scan(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`, nil, &application, &version, &tables)
	switch {
	case err != nil:
		return 0, err
	case application == 0 && tables == 0:
		return 0, nil
	case application != applicationID || version < 0:
		return 0, s.notABenchmark()
	case version > newest:
		return 0, domain.Errorf(domain.Conflict, "%s was saved by a newer Assize. Update Assize to open it.", s.path)
	}
	return version, nil
}

func (s *Store) notABenchmark() error {
	return domain.Errorf(domain.Invalid, "%s is not an Assize benchmark. To bring in items, import it instead.", s.path)
}

// explain words the failures of SQLite that a user can do something about.
func (s *Store) explain(err error) error {
	cause, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	switch cause.Code() & 0xff {
	case sqlite3.SQLITE_NOTADB:
		return s.notABenchmark()
	case sqlite3.SQLITE_CORRUPT:
		return domain.Errorf(domain.Invalid, "%s is damaged. Open an earlier copy of it.", s.path)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN:
		return domain.Errorf(domain.Invalid, "Assize cannot write to %s. Copy it to a folder that you can write to.", s.path)
	case sqlite3.SQLITE_FULL:
		return domain.Errorf(domain.Unavailable, "The disk is full, so the change was not saved. Free some space and try again.")
	case sqlite3.SQLITE_BUSY:
		return domain.Errorf(domain.Unavailable, "Another program is holding %s, so the change was not saved. Try again when it has finished.", s.path)
	}
	return err
}
