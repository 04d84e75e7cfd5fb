package portable

import (
	"encoding/json"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
)

// Filter is a filter.Filter with names for ids, in its Value too where that is a dataset, a slice or items.
type Filter struct {
	All       []Filter     `json:"all,omitempty"`
	Any       []Filter     `json:"any,omitempty"`
	Not       *Filter      `json:"not,omitempty"`
	Field     filter.Field `json:"field,omitempty"`
	Name      string       `json:"name,omitempty"`
	Criterion string       `json:"criterion,omitempty"`
	Of        Ref          `json:"of,omitzero"`
	Op        filter.Op    `json:"op,omitempty"`
	Value     domain.Value `json:"value,omitempty"`
}

// Filter names what a filter goes by. annotator gives the name under which an annotator is exported.
func (n *Names) Filter(f filter.Filter, annotator func(string) string) Filter {
	out := Filter{Field: f.Field, Name: f.Name, Criterion: n.Criteria.Name(f.Criterion), Of: n.Versions.Name(f.Version), Op: f.Op, Value: f.Value}
	for _, part := range f.All {
		out.All = append(out.All, n.Filter(part, annotator))
	}
	for _, part := range f.Any {
		out.Any = append(out.Any, n.Filter(part, annotator))
	}
	if f.Not != nil {
		out.Not = new(n.Filter(*f.Not, annotator))
	}
	id, _ := f.Value.Number()
	switch table := n.tableOf(f.Field); {
	case f.Field == filter.Label:
		out.Name = annotator(f.Name)
	case table != nil:
		out.Value = domain.TextValue(table.Name(int64(id)))
	case f.Field == filter.Item && (f.Op == filter.Is || f.Op == filter.OneOf):
		ids := []int64{int64(id)}
		// A lone id is no list, and stays.
		_ = json.Unmarshal([]byte(f.Value), &ids)
		ids = slices.DeleteFunc(ids, func(id int64) bool { return !n.Items.Knows(id) })
		out.Op, out.Value = filter.OneOf, domain.TagsValue(slices.Sorted(slices.Values(n.Items.Names(ids))))
	}
	return out
}

// Stored is the inverse of Filter. It leaves out the items that the benchmark lacks.
func (n *Names) Stored(f Filter) filter.Filter {
	out := filter.Filter{Field: f.Field, Name: f.Name, Criterion: n.Criteria.ID(f.Criterion), Version: n.Versions.ID(f.Of), Op: f.Op, Value: f.Value}
	for _, part := range f.All {
		out.All = append(out.All, n.Stored(part))
	}
	for _, part := range f.Any {
		out.Any = append(out.Any, n.Stored(part))
	}
	if f.Not != nil {
		out.Not = new(n.Stored(*f.Not))
	}
	if table := n.tableOf(f.Field); table != nil {
		out.Value = domain.NumberValue(float64(table.ID(f.Value.Text())))
	} else if f.Field == filter.Item && f.Op == filter.OneOf {
		out.Value = filter.Items(n.Items.IDs(slices.DeleteFunc(f.Value.Tags(), func(name string) bool { return !n.Items.Has(name) }))).Value
	}
	return out
}

// Datasets lists those that the filter goes by.
func (f Filter) Datasets() (names []string) {
	if f.Field == filter.Dataset {
		names = []string{f.Value.Text()}
	}
	if f.Not != nil {
		names = append(names, f.Not.Datasets()...)
	}
	for _, part := range slices.Concat(f.All, f.Any) {
		names = append(names, part.Datasets()...)
	}
	return names
}

func (n *Names) tableOf(field filter.Field) *Table[string] {
	return map[filter.Field]*Table[string]{filter.Dataset: &n.Datasets, filter.Slice: &n.Slices}[field]
}
