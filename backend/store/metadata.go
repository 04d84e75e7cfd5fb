package store

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
	"assize/backend/filter"
)

// Group is the items that have one value of a metadata entry.
type Group struct {
	Entry, Value string
	ItemIDs      []int64
}

// Filter passes the group's items.
func (g Group) Filter() filter.Filter {
	return filter.Operand{Field: filter.Metadata, Name: g.Entry}.Is(domain.TextValue(g.Value))
}

// Groups sorts the chosen items by each metadata entry that has from two to so many plain values. Both are in order.
func (r Reader) Groups(f filter.Filter, mostValues int) (groups []Group, _ error) {
	where, args, err := r.compile(f)
	if err != nil {
		return nil, err
	}
	var id int64
	var metadata string
	entries := map[string]map[string][]int64{}
	err = r.each(`SELECT i.id, metadata FROM items i CROSS JOIN item_texts t ON t.id = i.id WHERE metadata <> '{}' AND `+where+` ORDER BY i.id`, args, []any{&id, &metadata}, func() {
		for key, value := range gjson.Parse(metadata).ForEach {
			if text := domain.Value(value.Raw).Text(); value.Type != gjson.JSON && value.Type != gjson.Null && text != "" && len(entries[key.Str]) <= mostValues {
				put(entries, key.Str, text, append(entries[key.Str][text], id))
			}
		}
	})
	for _, entry := range slices.Sorted(maps.Keys(entries)) {
		if values := entries[entry]; len(values) >= 2 && len(values) <= mostValues {
			for _, value := range slices.Sorted(maps.Keys(values)) {
				groups = append(groups, Group{entry, value, values[value]})
			}
		}
	}
	return groups, err
}

// Name is what a slice of the group is called.
func (g Group) Name() string {
	return domain.Excerpt(strings.Join(strings.Fields(g.Entry+": "+g.Value), " "), domain.MaxName-1)
}

// Unsliced lists the groups that would make slices, and are none yet. An entry with more values is more like an id.
func (r Reader) Unsliced() Listed[Group] {
	const mostValues, fewestItems = 20, 5
	saved, err := r.Slices()
	if err != nil {
		return failed[Group](err)
	}
	all := listed(r.memory.columns, r.basis("groups", allItems), func() ([]Group, error) { return r.Groups(filter.Filter{}, mostValues) })
	return Listed[Group]{all.And(r.basis(domain.JSON(saved))), func() ([]Group, error) {
		groups, err := all.Own()
		return slices.DeleteFunc(groups, func(g Group) bool {
			return len(g.ItemIDs) < fewestItems || slices.ContainsFunc(saved, func(s filter.Saved) bool {
				return domain.NameKey(s.Name) == domain.NameKey(g.Name()) || !s.Runs() && slices.Contains([]string{domain.JSON(g.Filter()), domain.JSON(filter.And(g.Filter()))}, domain.JSON(s.Filter))
			})
		}), err
	}}
}
