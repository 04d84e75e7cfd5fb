package judge

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// object and list are JSON as mustache walks it. They print as JSON through
// Format, not String: mustache would call a String method for {{inputs.String}}.
type (
	object map[string]any
	list   []any
)

// ownText is the key under which an object keeps what it prints. No name reaches it.
const ownText = "."

func (o object) Format(out fmt.State, _ rune) { _, _ = fmt.Fprint(out, o[ownText]) }

func (l list) Format(out fmt.State, _ rune) {
	entries := make([]string, len(l))
	for i, entry := range l {
		switch entry.(type) {
		case object, list:
			entries[i] = fmt.Sprint(entry)
		default:
			entries[i] = domain.JSON(entry)
		}
	}
	_, _ = fmt.Fprintf(out, "[%s]", strings.Join(entries, ","))
}

// put stores a value where mustache, which splits names at dots, will look for it.
func (o object) put(name string, value any) {
	key, rest, nested := strings.Cut(name, ".")
	inner, isObject := o[key].(object)
	switch {
	case value == nil:
	case nested:
		if !isObject {
			inner = object{ownText: o[key]}
			o[key] = inner
		}
		inner.put(rest, value)
	case isObject:
		inner[ownText] = value
	default:
		o[key] = value
	}
}

// wholeOf is a value for printing and for conditions. Numbers keep their spelling.
func wholeOf(value gjson.Result) any {
	switch {
	case !exists(value):
		return nil
	case value.Type == gjson.String:
		return value.Str
	case value.Type == gjson.Number:
		return json.Number(value.Raw)
	case value.IsBool():
		return value.Bool()
	case !filled(value):
		return list{}
	}
	return value.Raw
}

// entriesOf is a value that a section can loop over or step into.
func entriesOf(value gjson.Result) any {
	switch {
	case value.IsArray():
		entries := list{}
		for _, entry := range value.Array() {
			entries = append(entries, entriesOf(entry))
		}
		return entries
	case value.IsObject():
		members := object{}
		for key, member := range value.Map() {
			// An entry's own "output" must not stand in for the item's.
			if exists(member) && !isVariable(key) && key != "dataset" {
				members[key] = entriesOf(member)
			}
		}
		members[ownText] = value.Raw
		return members
	}
	return wholeOf(value)
}
