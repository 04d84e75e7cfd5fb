package store

import (
	"cmp"
	"context"
	"database/sql"
	"time"
)

// Reader answers questions about a benchmark. Like sql.Tx, it lives no longer
// than the context that it was made with.
type Reader struct {
	ctx context.Context
	db  interface {
		QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	}
}

// Read gives a Reader whose every answer is up to date.
func (s *Store) Read(ctx context.Context) Reader { return Reader{ctx: ctx, db: s.readers} }

// Snapshot gives a Reader whose answers all come from one moment. It holds up no writer.
func (s *Store) Snapshot(ctx context.Context, read func(Reader) error) error {
	tx, err := s.readers.BeginTx(ctx, nil)
	if err != nil {
		return s.explain(err)
	}
	defer func() { _ = tx.Rollback() }()
	return s.explain(read(Reader{ctx: ctx, db: tx}))
}

// Tx changes a benchmark, all or nothing. Keep it short: every other writer waits.
type Tx struct {
	Reader
	// Now is the time of every change in the transaction.
	Now        time.Time
	tx         *sql.Tx
	statements map[string]*sql.Stmt
}

// Write commits a change that survives a power cut once Write has returned.
func (s *Store) Write(ctx context.Context, change func(*Tx) error) error {
	return s.write(ctx, s.durable, change)
}

// WriteQuickly is Write for what can be worked out again. It survives a crash,
// but does not wait for the disk.
func (s *Store) WriteQuickly(ctx context.Context, change func(*Tx) error) error {
	return s.write(ctx, s.quick, change)
}

func (s *Store) write(ctx context.Context, db *sql.DB, change func(*Tx) error) error {
	// Queueing here is fair and prompt, where SQLite's busy handler sleeps and polls.
	s.writing.Lock()
	defer s.writing.Unlock()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return s.explain(err)
	}
	defer func() { _ = tx.Rollback() }()
	// The transaction already ends with ctx. Watching it in each statement costs a goroutine each.
	reader := Reader{ctx: context.WithoutCancel(ctx), db: tx}
	now := time.Now().UTC().Truncate(time.Millisecond)
	if err := change(&Tx{Reader: reader, Now: now, tx: tx, statements: map[string]*sql.Stmt{}}); err != nil {
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// run executes a statement, which is compiled once for the transaction.
func (t *Tx) run(query string, args ...any) (sql.Result, error) {
	statement, ok := t.statements[query]
	if !ok {
		var err error
		if statement, err = t.tx.PrepareContext(t.ctx, query); err != nil {
			return nil, err
		}
		t.statements[query] = statement
	}
	return statement.ExecContext(t.ctx, args...)
}

func (t *Tx) exec(query string, args ...any) error {
	_, err := t.run(query, args...)
	return err
}

func (t *Tx) insert(query string, args ...any) (int64, error) {
	result, err := t.run(query, args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

// later is a statement for all.
func (t *Tx) later(query string, args ...any) func() error {
	return func() error { return t.exec(query, args...) }
}

// all makes changes in order, up to the first that fails.
func (t *Tx) all(changes ...func() error) error {
	for _, change := range changes {
		if err := change(); err != nil {
			return err
		}
	}
	return nil
}

// Attempt makes a change that, if it fails, leaves the rest of the transaction as it was.
func (t *Tx) Attempt(change func() error) error {
	if err := t.exec(`SAVEPOINT attempt`); err != nil {
		return err
	}
	failure := change()
	if failure != nil {
		if err := t.exec(`ROLLBACK TO attempt`); err != nil {
			return err
		}
	}
	return cmp.Or(t.exec(`RELEASE attempt`), failure)
}
