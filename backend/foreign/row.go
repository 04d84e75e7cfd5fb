package foreign

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// Row is one item's cells, by header.
type Row domain.Fields

// put leaves out what is null. A later cell takes the place of an earlier one with its header.
func (row *Row) put(header string, value domain.Value) {
	if at := slices.IndexFunc(*row, func(f domain.Field) bool { return f.Name == header }); at >= 0 && value != domain.None {
		(*row)[at].Value = value
	} else if value != domain.None {
		*row = append(*row, domain.Field{Name: header, Value: value})
	}
}

// spread puts each member of an object under a prefix, and any other value under its own name.
func (row *Row) spread(prefix, name string, value gjson.Result) {
	if !value.IsObject() {
		row.put(prefix+name, domain.ValueOf(value))
		return
	}
	for key, member := range value.ForEach {
		row.put(prefix+key.Str, domain.ValueOf(member))
	}
}

// keep makes metadata of some members of a record.
func (row *Row) keep(record gjson.Result, keys ...string) {
	for _, key := range keys {
		if found := first(record, key); found.Raw != "[]" {
			row.put("metadata."+key, domain.ValueOf(found))
		}
	}
}

// EscapeDots lets a criterion's name hold a dot, in a header that names its answerer too.
var EscapeDots = strings.NewReplacer(`\`, `\\`, `.`, `\.`)

// answer puts a person's label with its note, or an evaluator's score with its rationale.
func (row *Row) answer(byPerson bool, criterion, by string, value domain.Value, note string) {
	header, kinds := EscapeDots.Replace(criterion)+"."+cmp.Or(by, "imported"), [2]string{"score.", "rationale."}
	if byPerson {
		kinds = [2]string{"label.", "note."}
	}
	if row.put(kinds[0]+header, value); note != "" && value != domain.None {
		row.put(kinds[1]+header, domain.TextValue(note))
	}
}
