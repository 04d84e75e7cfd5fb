package dialects

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"assize/backend/domain"
)

// attributes are a span's, as JSON.
type attributes map[string]domain.Value

func attributesOf(given pcommon.Map) attributes {
	all := make(attributes, given.Len())
	for name, v := range given.All() {
		all[name] = attributeValue(v)
	}
	return all
}

func attributeValue(v pcommon.Value) domain.Value {
	switch v.Type() {
	case pcommon.ValueTypeEmpty:
		return domain.None
	case pcommon.ValueTypeMap:
		var members domain.Fields
		for name, member := range v.Map().All() {
			members = append(members, field(name, attributeValue(member)))
		}
		return domain.Value(domain.JSON(members))
	case pcommon.ValueTypeSlice:
		members := []domain.Value{}
		for _, member := range v.Slice().All() {
			members = append(members, attributeValue(member))
		}
		return domain.Value(domain.JSON(members))
	case pcommon.ValueTypeBool, pcommon.ValueTypeInt, pcommon.ValueTypeDouble:
		// JSON has no NaN and no infinity.
		if json.Valid([]byte(v.AsString())) {
			return domain.Value(v.AsString())
		}
		return domain.None
	}
	return domain.TextValue(v.AsString())
}

// first is the value of the first of the names that has one.
func (a attributes) first(names ...string) domain.Value {
	for _, name := range names {
		if v := a[name]; v != domain.None {
			return v
		}
	}
	return domain.None
}

// under has those whose names begin with a prefix, without it, in the order of their names.
func (a attributes) under(prefix string) (fields domain.Fields) {
	for name, v := range a {
		if rest, has := strings.CutPrefix(name, prefix); has {
			fields = append(fields, field(rest, v))
		}
	}
	slices.SortFunc(fields, func(a, b domain.Field) int { return strings.Compare(a.Name, b.Name) })
	return fields
}

// numbered reads a list that is flattened as PREFIX.N.NAME or PREFIX.N.NOUN.NAME, making each member with build.
func (a attributes) numbered(prefix, noun string, build func(attributes) domain.Value) domain.Value {
	members := map[int]attributes{}
	for _, f := range a.under(prefix + ".") {
		place, name, _ := strings.Cut(f.Name, ".")
		if n, err := strconv.Atoi(place); err == nil {
			if members[n] == nil {
				members[n] = attributes{}
			}
			members[n][strings.TrimPrefix(name, noun+".")] = f.Value
		}
	}
	var values []domain.Value
	for _, n := range slices.Sorted(maps.Keys(members)) {
		values = append(values, build(members[n]))
	}
	return list(values)
}

// whole is the attributes as one object.
func (a attributes) whole() domain.Value { return object(a.under("")...) }
