package tabular

import (
	"iter"
	"slices"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// openJSONLines makes a table of flat objects, with a column for each key that
// any of them has. It returns no table for a file in the native format.
func openJSONLines(src Source, asTable bool) (*table, error) {
	var keys []string
	positions := map[string]int{}
	for line, err := range jsonLines(src) {
		if err != nil {
			return nil, err
		}
		if onlyNative(line.object) {
			return nil, nil
		}
		for key := range flatMembers(line.object) {
			if _, seen := positions[key]; !seen {
				positions[key], keys = len(keys), append(keys, key)
			}
			if len(keys) > MaxColumns {
				return nil, src.tooWide()
			}
		}
	}
	if !asTable && readsAsNative(keys) {
		return nil, nil
	}
	t := &table{src: src, all: flatRows(src, positions), header: tableRow{cells: keys}}
	var err error
	if t.head, err = firstRows(t.all, headRows); err != nil {
		return nil, err
	}
	t.nameColumns()
	return t, nil
}

// onlyNative recognises an object that has the native format's own structure.
func onlyNative(object gjson.Result) bool {
	var inputs, output bool
	for key, value := range object.ForEach {
		switch domain.NameKey(key.Str) {
		case "labels", "scores":
			if value.Get("0.criterion").Exists() {
				return true
			}
		case "criteria":
			if value.Get("0.type").Exists() {
				return true
			}
		case "target":
			if domain.RecordTargetIn(value.Raw) != "" {
				return true
			}
		case "inputs":
			inputs = value.IsObject()
		case "output":
			output = true
		}
	}
	return inputs && output
}

// readsAsNative reports whether the keys include an item's text, and no other key suggests a role.
func readsAsNative(keys []string) bool {
	hasText := false
	for _, key := range keys {
		name := domain.NameKey(key)
		role, _ := explicitRole(key)
		if !slices.Contains(nativeKeys, name) && !role.field() && (roleByName(key) != "" || hasWord(key, labelWords)) {
			return false
		}
		hasText = hasText || role == RoleInput || name == "input" || name == "inputs" || name == "output"
	}
	return hasText
}

// flatMembers lists an object's members, with those of its inputs and metadata as inputs.NAME and metadata.NAME.
func flatMembers(object gjson.Result) iter.Seq2[string, gjson.Result] {
	return func(yield func(string, gjson.Result) bool) {
		for key, value := range object.ForEach {
			if role, _ := explicitRole(key.Str + ".x"); !role.field() || !value.IsObject() {
				if !yield(key.Str, value) {
					return
				}
				continue
			}
			for name, member := range value.ForEach {
				if !yield(key.Str+"."+name.Str, member) {
					return
				}
			}
		}
	}
}

func flatRows(src Source, positions map[string]int) iter.Seq2[tableRow, error] {
	return func(yield func(tableRow, error) bool) {
		for line, err := range jsonLines(src) {
			row := tableRow{place: line.place, cells: make([]string, len(positions)), values: make([]domain.Value, len(positions))}
			for key, value := range flatMembers(line.object) {
				at, listed := positions[key]
				if !listed {
					err = invalid("%s changed while it was being read. Import it again.", src.Name)
					break
				}
				if row.cells[at] != "" {
					err = repeatedKey(key, spot{place: line.place})
				}
				if row.cells[at] = textOf(value); value.Type != gjson.String {
					row.values[at] = domain.Value(row.cells[at])
				}
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

func repeatedKey(key string, at spot) error {
	return at.errorf("%q appears twice. Remove or rename one.", domain.Excerpt(key, 40))
}
