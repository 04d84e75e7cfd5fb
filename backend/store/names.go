package store

import (
	"errors"

	"assize/backend/portable"
)

// Names has the portable name of all that has an id. Among items that are alike, those listed come first.
func (r Reader) Names(firstItems []int64) (*portable.Names, error) {
	var id int64
	var name string
	var ref portable.Ref
	var fingerprint []byte
	n := &portable.Names{}
	named := func(table *portable.Table[string], query string) error {
		return r.each(query, nil, []any{&id, &name}, func() { table.Add(id, name) })
	}
	referred := func(table *portable.Table[portable.Ref], query string) error {
		return r.each(query+` JOIN criteria c ON c.id = e.criterion_id WHERE NOT of_slice`, nil, []any{&id, &ref.Criterion, &ref.Evaluator, &ref.Version}, func() { table.Add(id, ref) })
	}
	item := func() {
		if !n.Items.Knows(id) {
			n.AddItem(id, fingerprint)
		}
	}
	return n, errors.Join(
		named(&n.Criteria, `SELECT id, name FROM criteria WHERE NOT of_slice`),
		named(&n.Datasets, `SELECT id, name FROM datasets`),
		named(&n.Slices, `SELECT id, name FROM slices`),
		referred(&n.Evaluators, `SELECT e.id, c.name, e.name, 0 FROM evaluators e`),
		referred(&n.Versions, `SELECT v.id, c.name, e.name, number FROM evaluator_versions v JOIN evaluators e ON e.id = evaluator_id`),
		r.each(`SELECT i.id, fingerprint FROM json_each(?) first CROSS JOIN items i ON i.id = first.value`, []any{idList(firstItems)}, []any{&id, &fingerprint}, item),
		r.each(`SELECT id, fingerprint FROM items ORDER BY id`, nil, []any{&id, &fingerprint}, item))
}
