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
	file file
	// Only a snapshot has these, and remembers.
	store   *Store
	memory  memory
	changes map[part]int64
}

// Read gives a Reader whose every answer is up to date.
func (s *Store) Read(ctx context.Context) Reader {
	return Reader{ctx: ctx, db: s.readers, file: s.file}
}

// Snapshot gives a Reader whose answers all come from one moment. It holds up no writer,
// and remembers large answers from one to the next.
func (s *Store) Snapshot(ctx context.Context, read func(Reader) error) error {
	return s.snapshot(ctx, s.readers, read)
}

func (s *Store) snapshot(ctx context.Context, pool *sql.DB, read func(Reader) error) error {
	tx, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return s.file.explain(err)
	}
	defer func() { _ = tx.Rollback() }()
	r := Reader{ctx: ctx, db: tx, file: s.file, store: s, memory: s.memory}
	if r.changes, err = r.readChanges(); err == nil {
		err = read(r)
	}
	return s.file.explain(err)
}

// Tx changes a benchmark, all or nothing. Keep it short: every other writer waits.
type Tx struct {
	Reader
	// Now is the time of every change in the transaction.
	Now        time.Time
	tx         *sql.Tx
	writer     *writer
	statements map[string]*sql.Stmt
	touched    map[part]bool
	queues     []queue
	// ended is the failure for which SQLite gave up the transaction. A later statement would commit by itself.
	ended error
}

// writer is a connection that keeps its statements compiled: that is half the cost of storing one score.
type writer struct {
	*sql.DB
	kept map[string]*sql.Stmt
}

// keep needs the connection, so it comes after the transaction. A statement that it cannot keep is compiled each time.
func (w *writer) keep(ctx context.Context, used map[string]*sql.Stmt) {
	const most = 200
	for query := range used {
		if _, tried := w.kept[query]; !tried && len(w.kept) < most {
			w.kept[query], _ = w.PrepareContext(ctx, query)
		}
	}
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

func (s *Store) write(ctx context.Context, w *writer, change func(*Tx) error) error {
	// Queueing here is fair and prompt, where SQLite's busy handler sleeps and polls.
	s.writing.Lock()
	defer s.writing.Unlock()
	tx, err := w.BeginTx(ctx, nil)
	if err != nil {
		return s.file.explain(err)
	}
	t := &Tx{writer: w, Now: time.Now().UTC().Truncate(time.Millisecond), tx: tx, statements: map[string]*sql.Stmt{}, touched: map[part]bool{}}
	defer func() { _ = tx.Rollback(); w.keep(t.ctx, t.statements) }()
	// The transaction already ends with ctx. Watching it in each statement costs a goroutine each.
	t.Reader = Reader{ctx: context.WithoutCancel(ctx), db: flushing{t}, file: s.file}
	if err = t.all(func() error { return change(t) }, t.flush, t.countChanges, tx.Commit); err == nil && len(t.statements) > 0 {
		s.wrote.Store(true)
	}
	return s.file.explain(cmp.Or(t.ended, err))
}

func (t *Tx) run(query string, args ...any) (sql.Result, error) {
	if err := t.flush(); err != nil {
		return nil, err
	}
	return t.runNow(query, args)
}

// runNow executes a statement, which is compiled once for the transaction.
func (t *Tx) runNow(query string, args []any) (sql.Result, error) {
	if t.ended != nil {
		return nil, t.ended
	}
	statement, ok := t.statements[query]
	if !ok {
		var err error
		if kept := t.writer.kept[query]; kept != nil {
			statement = t.tx.StmtContext(t.ctx, kept)
		} else if statement, err = t.tx.PrepareContext(t.ctx, query); err != nil {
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
	failure := t.all(change, t.flush)
	if failure != nil {
		t.queues = nil
		if t.exec(`ROLLBACK TO attempt`) != nil {
			t.ended = failure
		}
	}
	return cmp.Or(t.exec(`RELEASE attempt`), failure)
}

// Ask is Snapshot for one answer.
func Ask[T any](ctx context.Context, s *Store, read func(Reader) (T, error)) (answer T, err error) {
	err = s.Snapshot(ctx, func(r Reader) error {
		answer, err = read(r)
		return err
	})
	return answer, err
}
