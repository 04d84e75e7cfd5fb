package store

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assize/backend/filter"
)

// sortedLength is how many characters of a text decide its place.
const sortedLength = "200"

// sortKey puts numbers in their order, before texts in theirs, and blanks last.
type sortKey struct {
	text   string
	number float64
	// rank is 0 for a number, 1 for a text and 2 for a blank.
	rank int
}

func sortKeyOf(text string) sortKey {
	if n, ok := asNumber(text).(float64); ok {
		return sortKey{number: n}
	} else if text == "" {
		return sortKey{rank: 2}
	}
	return sortKey{text: strings.ToLower(text), rank: 1}
}

func (a *sortKey) compare(b *sortKey, descending bool) int {
	order := a.rank - b.rank
	if order == 0 && a.rank == 0 {
		order = cmp.Compare(a.number, b.number)
	} else if order == 0 {
		order = strings.Compare(a.text, b.text)
	}
	if descending && a.rank < 2 && b.rank < 2 {
		return -order
	}
	return order
}

// Select lists the ids of the items that pass a filter: sorted, and else as they were imported.
func (r Reader) Select(f filter.Filter, orders ...filter.Order) ([]int64, error) {
	if len(orders) == 0 {
		return r.Members(f).Own()
	}
	c, query := compiler{reader: r, joins: true}, `SELECT i.id`
	var descending []bool
	add := func(sql string, order filter.Order) {
		query, descending = query+`, coalesce(substr(`+sql+`, 1, `+sortedLength+`), '')`, append(descending, order.Descending)
	}
	for _, order := range orders {
		if add(c.operand(order.Operand), order); order.Field == filter.Distance {
			// Of two equal mistakes, the more confident is the worse.
			add(c.with(`(SELECT iif(s.value IN ('true', 'false'), abs(s.raw), 0) FROM scores s WHERE version_id = ? AND item_id = i.id)`, order.Version), order)
		}
	}
	where := c.filter(f)
	if query += ` FROM ` + c.from() + ` WHERE ` + where; c.err != nil {
		return nil, c.err
	}
	return listed(r.memory.selections, c.basis(query).And(r.basis(fmt.Sprint(descending))), func() ([]int64, error) {
		rows, err := inPieces(&c, query, func(r Reader, query string, args []any) ([]keyed, error) { return r.keys(query, args, len(descending)) })
		// SQLite would take several times as long to sort them.
		slices.SortFunc(rows, func(a, b keyed) int {
			for i, down := range descending {
				if order := a.value[i].compare(&b.value[i], down); order != 0 {
					return order
				}
			}
			return cmp.Compare(a.id, b.id)
		})
		return idsOf(rows), err
	}).Own()
}

type keyed = entry[[]sortKey]

// keys runs a query for ids, each with so many keys.
func (r Reader) keys(query string, args []any, count int) (rows []keyed, _ error) {
	var id int64
	texts, columns := make([]string, count), []any{&id}
	for i := range texts {
		columns = append(columns, &texts[i])
	}
	err := r.each(query, args, columns, func() {
		keys := make([]sortKey, count)
		for i, text := range texts {
			keys[i] = sortKeyOf(text)
		}
		rows = append(rows, keyed{id, keys})
	})
	return rows, err
}

func idsOf[T any](entries []entry[T]) []int64 {
	ids := make([]int64, len(entries))
	for i, e := range entries {
		ids[i] = e.id
	}
	return ids
}
