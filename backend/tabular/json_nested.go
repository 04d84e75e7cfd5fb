package tabular

import (
	"slices"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
	"assize/backend/foreign"
)

func namesOutput(object gjson.Result) (found bool) {
	for key := range object.ForEach {
		found = found || roleByName(key.Str) == RoleOutput
	}
	return found
}

// nestedIn names the list that holds a record's outputs, each in an object, where the record has none of its own.
func nestedIn(record gjson.Result) string {
	for key, value := range record.ForEach {
		first := value.Get("0")
		if value.IsArray() && first.IsObject() && !first.Get("role").Exists() && !namesOutput(record) && (namesOutput(first) || slices.Contains(outputWords, singular(key.Str))) {
			return key.Str
		}
	}
	return ""
}

func singular(word string) string { return domain.NameKey(word[:max(len(word)-1, 0)]) }

// withList passes on the records, with a fault for each whose list is something else.
func withList(all objects, list string) objects {
	return func(yield func(jsonLine, error) bool) {
		for line, err := range all {
			members := line.object.Map()[list]
			if err == nil && (!members.IsArray() || slices.ContainsFunc(members.Array(), func(r gjson.Result) bool { return !r.IsObject() })) {
				err = spot{place: line.place}.errorf("%q should be a list of objects, as in the first record. Correct it, or remove the record.", list)
			}
			if !yield(line, err) {
				return
			}
		}
	}
}

// unnest gives a row for each member of a list, with all else that the record has.
func unnest(list string) func(gjson.Result) []foreign.Row {
	return func(record gjson.Result) (rows []foreign.Row) {
		members := record.Map()[list].Array()
		for _, member := range members {
			var row foreign.Row
			for key, value := range record.ForEach {
				name := key.Str
				// What the members share is the case, and any of its names that they have too is its own.
				if _, clash := member.Map()[name]; clash || roleByName(name) == RoleID {
					name = map[bool]string{true: "case", false: "parent_" + name}[roleByName(name) == RoleID]
				}
				if key.Str != list {
					row = append(row, domain.Field{Name: name, Value: domain.ValueOf(value)})
				}
			}
			for key, value := range member.ForEach {
				row = append(row, ratings(key.Str, value, record)...)
			}
			rows = append(rows, row)
		}
		return rows
	}
}

// ratings makes a label column for each annotator of a list of numbers or verdicts, where the record names as many annotators.
func ratings(name string, value, record gjson.Result) (columns []domain.Field) {
	people, said := record.Get("annotators").Array(), value.Array()
	if !value.IsArray() || len(people) != len(said) || slices.ContainsFunc(said, func(r gjson.Result) bool { return r.Type == gjson.String || r.Type == gjson.JSON }) {
		return []domain.Field{{Name: name, Value: domain.ValueOf(value)}}
	}
	for i, person := range people {
		columns = append(columns, domain.Field{Name: "label." + foreign.EscapeDots.Replace(criterionName(name)) + "." + person.String(), Value: domain.ValueOf(said[i])})
	}
	return columns
}
