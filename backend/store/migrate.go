package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"assize/backend/domain"
)

// applicationID, "ASSZ", marks a SQLite file as a benchmark.
const applicationID = 0x4153535a

//go:embed migrations/*.sql
var migrationFiles embed.FS

// migrations only go forward. A file's user_version counts those that it has had.
var migrations = sync.OnceValue(func() (scripts []string) {
	// Neither call can fail on embedded files.
	names, _ := fs.Glob(migrationFiles, "migrations/*.sql")
	for _, name := range names {
		script, _ := migrationFiles.ReadFile(name)
		scripts = append(scripts, string(script))
	}
	return scripts
})

var errOlder = errors.New("the format is an older one")

// settle gives an empty file its tables. It looks before it writes, so that a file that is not ours is left as it was.
func (s *Store) settle(ctx context.Context) error {
	switch version, err := s.file.format(s.Read(ctx)); {
	case err != nil || version == len(migrations()):
		return err
	case version > 0:
		return errOlder
	}
	// Large pages halve the time that reading all texts takes.
	if _, err := s.durable.ExecContext(ctx, "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return s.Write(ctx, func(tx *Tx) error { return s.file.migrate(ctx, tx.tx) })
}

// upgrade backs the file up, and then migrates it, all or nothing.
func (b Backups) upgrade(ctx context.Context) error {
	return b.of.alone(ctx, "upgraded for this release", func(db *sql.DB) error {
		if _, err := b.take(ctx, db, BeforeUpgrade); err != nil {
			return err
		}
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }()
		if err := b.of.migrate(ctx, tx); err != nil {
			return err
		}
		return tx.Commit()
	})
}

func (f file) migrate(ctx context.Context, tx *sql.Tx) error {
	// Another process may have come first.
	version, err := f.format(Reader{ctx: ctx, db: tx, file: f})
	if err != nil {
		return err
	}
	marks := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d;\n", applicationID, len(migrations()))
	_, err = tx.ExecContext(ctx, marks+strings.Join(migrations()[version:], "\n"))
	return err
}

func (f file) format(r Reader) (int, error) {
	var application, version, tables int
	err := r.scan(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`, nil, &application, &version, &tables)
	switch {
	case err != nil:
		return 0, err
	case application == 0 && tables == 0:
		return 0, nil
	case application != applicationID || version < 0:
		return 0, f.notABenchmark()
	case version > len(migrations()):
		return 0, domain.Errorf(domain.Conflict, "%s was saved by a newer Assize. Update Assize to open it.", f)
	}
	return version, nil
}
