package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"
)

// rowsAtOnce is how many rows share a statement, which then costs half as much a row.
const rowsAtOnce = 64

// queue is the rows that wait to go into one table.
type queue struct {
	// insert ends before VALUES, and row has the placeholders of one row.
	insert, row string
	args        []any
	rows        int
}

// add inserts a row before the transaction next reads, runs another statement or commits, where any fault of it then shows.
func (t *Tx) add(insert, row string, args ...any) error {
	at := slices.IndexFunc(t.queues, func(q queue) bool { return q.insert == insert })
	if at < 0 {
		// Items go first, since every other queue's rows refer to them.
		at = map[bool]int{false: len(t.queues)}[insert == insertItem]
		t.queues = slices.Insert(t.queues, at, queue{insert: insert, row: row})
	}
	q := &t.queues[at]
	if q.args, q.rows = append(q.args, args...), q.rows+1; q.rows < rowsAtOnce {
		return nil
	}
	if at > 0 && t.queues[0].insert == insertItem {
		if err := t.send(&t.queues[0]); err != nil {
			return err
		}
	}
	return t.send(q)
}

func (t *Tx) send(q *queue) error {
	args, rows, each := q.args, q.rows, len(q.args)/max(q.rows, 1)
	q.args, q.rows = q.args[:0], 0
	if rows == rowsAtOnce {
		_, err := t.runNow(q.insert+" VALUES "+q.row+strings.Repeat(", "+q.row, rows-1), args)
		return err
	}
	// Compiling a statement for each number of rows would cost more than it saves.
	for i := range rows {
		if _, err := t.runNow(q.insert+" VALUES "+q.row, args[i*each:][:each]); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tx) flush() error {
	for i := range t.queues {
		if err := t.send(&t.queues[i]); err != nil {
			return err
		}
	}
	return nil
}

// flushing lets a transaction read what it has added.
type flushing struct{ *Tx }

func (f flushing) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if err := f.flush(); err != nil {
		return nil, err
	}
	return f.tx.QueryContext(ctx, query, args...)
}
