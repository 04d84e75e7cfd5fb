package tabular

import (
	"iter"
	"slices"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
	"assize/backend/foreign"
)

// openJSON finds a file's records. It makes a table of them, unless they are in the native format.
func (f *file) openJSON(list string, asTable bool) error {
	d, err := findRecords(f.Source, list)
	if f.sheets, f.sheet, f.native = d.lists, d.list, d.objects; err != nil {
		return err
	}
	first := firstOf(d.objects)
	tool := foreign.Recognise(first)
	if nested := nestedIn(first); onlyNative(first, false) {
		tool = foreign.Tool{}
	} else if tool.Name == "" && nested != "" {
		tool.Rows, d.objects = unnest(nested), withList(d.objects, nested)
	}
	if tool.Rows != nil {
		f.table, err = objectTable(f.Source, d.objects, tool)
		return err
	}
	native := false
	keys, err := keysOf(f.Source, d.objects, func(object gjson.Result) bool { native = onlyNative(object, asTable); return native })
	if err == nil && !native && len(keys) > 0 && (asTable || !readsAsNative(keys)) {
		f.table, err = tableOf(f.Source, d.objects, keys, tool)
	}
	return err
}

// objectTable makes a table of the rows that a tool lays out.
func objectTable(src Source, all objects, tool foreign.Tool) (*table, error) {
	all = laidOut(all, tool.Rows)
	keys, err := keysOf(src, all, func(gjson.Result) bool { return false })
	if err != nil {
		return nil, err
	}
	return tableOf(src, all, keys, tool)
}

// keysOf lists each key that any record has, until one is enough.
func keysOf(src Source, all objects, enough func(gjson.Result) bool) (keys []string, _ error) {
	seen := map[string]bool{}
	for line, err := range all {
		if isFatal(err) || enough(line.object) {
			return nil, err
		}
		for key := range flatMembers(line.object) {
			if !seen[key] {
				seen[key], keys = true, append(keys, key)
			}
			if len(keys) > MaxColumns {
				return nil, src.tooWide()
			}
		}
	}
	return keys, nil
}

func tableOf(src Source, all objects, keys []string, tool foreign.Tool) (_ *table, err error) {
	t := &table{src: src, all: flatRows(src, all, keys), header: tableRow{cells: keys}, tool: tool}
	if t.head, err = firstRows(t.all, headRows); err != nil {
		return nil, err
	}
	t.nameColumns()
	return t, nil
}

// onlyNative recognises an object that has the native format's own structure. With asTable, inputs beside an output are not enough.
func onlyNative(object gjson.Result, asTable bool) bool {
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
	return inputs && output && !asTable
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
// So too for any object that has no role of its own, and holds an input or an output.
func flatMembers(object gjson.Result) iter.Seq2[string, gjson.Result] {
	return func(yield func(string, gjson.Result) bool) {
		for key, value := range object.ForEach {
			if role, _ := explicitRole(key.Str + ".x"); !value.IsObject() || !role.field() && !wrapsText(key.Str, value) {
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

func wrapsText(key string, object gjson.Result) (wraps bool) {
	for name := range object.ForEach {
		wraps = wraps || namesText(name.Str)
	}
	return wraps && roleByName(key) == ""
}

func flatRows(src Source, all objects, keys []string) iter.Seq2[tableRow, error] {
	positions := map[string]int{}
	for at, key := range keys {
		positions[key] = at
	}
	return func(yield func(tableRow, error) bool) {
		for line, err := range all {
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
				if row.cells[at] = textOf(value); value.Type != gjson.String || value.Str == "" {
					row.values[at] = domain.ValueOf(value)
				}
			}
			if !yield(row, err) || isFatal(err) {
				return
			}
		}
	}
}

func repeatedKey(key string, at spot) error {
	return at.errorf("%q appears twice. Remove or rename one.", domain.Excerpt(key, 40))
}
