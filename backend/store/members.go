package store

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"assize/backend/filter"
)

// mostRecurring is the most conditions that are worth remembering one by one.
const mostRecurring = 8

// Members lists the ids of the items that pass a filter, oldest first. Datasets, splits and
// slices come up again and again, so a filter made only of those is put together from theirs.
func (r Reader) Members(f filter.Filter) Listed[int64] {
	conditions := f.Conditions()
	if r.changes == nil || len(conditions) == 1 || len(conditions) > mostRecurring || slices.ContainsFunc(conditions, func(f filter.Filter) bool { return !recurs(f) }) {
		return r.passing(conditions...)
	}
	if len(conditions) == 0 {
		places := r.placings()
		return listed(r.memory.selections, r.basis("all", allItems), func() ([]int64, error) {
			all, err := places.Get()
			return idsOf(all), err
		})
	}
	first, rest := r.passing(conditions[0]), r.Members(filter.And(conditions[1:]...))
	return Listed[int64]{first.And(rest.Basis), sync.OnceValues(func() ([]int64, error) {
		a, err1 := first.Get()
		b, err2 := rest.Get()
		return both(a, b), cmp.Or(err1, err2)
	})}
}

func recurs(f filter.Filter) bool {
	return slices.Contains([]filter.Field{filter.Dataset, filter.Split, filter.Slice}, f.Field) || f.Field == filter.Output && f.Op == filter.Exists
}

func (r Reader) passing(conditions ...filter.Filter) Listed[int64] {
	c := compiler{reader: r, joins: true}
	where := c.filter(filter.And(conditions...))
	if c.err != nil {
		return failed[int64](c.err)
	}
	query := `SELECT i.id FROM ` + c.from() + ` WHERE ` + where
	return listed(r.memory.selections, c.basis(query), func() ([]int64, error) {
		if len(conditions) == 1 && conditions[0].Field == filter.Dataset {
			return listIDs(r, `SELECT item_id FROM dataset_items WHERE dataset_id = ? ORDER BY item_id`, c.args)
		}
		return inPieces(&c, query, listIDs)
	})
}

func listIDs(r Reader, query string, args []any) ([]int64, error) {
	return list(r, column[int64], query, args...)
}

func both(a, b []int64) []int64 {
	ids := make([]int64, 0, min(len(a), len(b)))
	for _, id := range a {
		for len(b) > 0 && b[0] < id {
			b = b[1:]
		}
		if len(b) > 0 && b[0] == id {
			ids = append(ids, id)
		}
	}
	return ids
}

// basis is that of a query that the compiler has made.
func (c *compiler) basis(query string) Basis {
	b := c.reader.basis(fmt.Sprintf("%s %#v", query, c.args), append(slices.Clip(c.parts), allItems)...)
	// A list of ids is seldom asked for twice, and would make a long name.
	b.fleeting = b.fleeting || c.fleeting || len(b.name) > 1<<14
	return b
}

// Count says how many items pass a filter.
func (r Reader) Count(f filter.Filter) (count int, err error) {
	if r.changes != nil {
		ids, err := r.Members(f).Get()
		return len(ids), err
	}
	where, args, err := r.compile(f)
	if err != nil {
		return 0, err
	}
	err = r.scan(`SELECT count(*) FROM items i WHERE `+where, args, &count)
	return count, err
}
