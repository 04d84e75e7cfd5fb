package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"assize/backend/domain"
)

// inList matches the ids that idList passes as one parameter.
const inList = " IN (SELECT value FROM json_each(?))"

func idList(ids []int64) string { return domain.JSON(append([]int64{}, ids...)) }

// each fills the columns from each row of a query in turn, and calls visit.
func (r Reader) each(query string, args, columns []any, visit func()) error {
	rows, err := r.db.QueryContext(r.ctx, query, args...)
	if err != nil {
		return r.file.explain(err)
	}
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return errors.Join(err, rows.Close())
		}
		visit()
	}
	return r.file.explain(errors.Join(rows.Err(), rows.Close()))
}

// scan fills the columns from a query's only row.
func (r Reader) scan(query string, args []any, columns ...any) error {
	found := false
	if err := r.each(query, args, columns, func() { found = true }); err != nil || found {
		return err
	}
	return sql.ErrNoRows
}

// list reads a query's rows. columns says where in a T each column goes.
func list[T any](r Reader, columns func(*T) []any, query string, args ...any) ([]T, error) {
	var row, zero T
	all := []T{}
	err := r.each(query, args, columns(&row), func() { all, row = append(all, row), zero })
	return all, err
}

func column[T any](value *T) []any { return []any{value} }

// first is the row that a lookup by id found. what is its noun.
func first[T any](what string, rows []T, err error) (row T, _ error) {
	if err != nil {
		return row, err
	}
	if len(rows) == 0 {
		return row, domain.Errorf(domain.NotFound, "That %s is not in this benchmark.", what)
	}
	return rows[0], nil
}

type scanner func(source any) error

func (s scanner) Scan(source any) error { return s(source) }

// fromJSON reads a column of JSON, where empty text leaves the target as it is.
func fromJSON(target any) sql.Scanner {
	return scanner(func(source any) error {
		text, _ := source.(string)
		if text == "" {
			return nil
		}
		if direct, ok := target.(json.Unmarshaler); ok {
			return direct.UnmarshalJSON([]byte(text))
		}
		return json.Unmarshal([]byte(text), target)
	})
}

// jsonList is a list's JSON, and empty text for an empty list.
func jsonList[T any](values []T) string {
	if len(values) == 0 {
		return ""
	}
	return domain.JSON(values)
}

func fromTime(target *time.Time) sql.Scanner {
	return scanner(func(source any) error {
		if milliseconds, ok := source.(int64); ok {
			*target = time.UnixMilli(milliseconds).UTC()
		}
		return nil
	})
}
