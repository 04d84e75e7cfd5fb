package domain

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"
)

// Field is one named input, or one entry of an item's metadata.
type Field struct {
	Name  string
	Value Value
}

// Fields is a JSON object that keeps its order: the order of the user's columns.
type Fields []Field

// Get finds a field by its exact name.
func (fields Fields) Get(name string) (Value, bool) {
	for _, field := range fields {
		if field.Name == name {
			return field.Value, true
		}
	}
	return None, false
}

// With has the others too, each in place of any field of its name.
func (fields Fields) With(others Fields) Fields {
	replaced := func(f Field) bool { _, has := others.Get(f.Name); return has }
	return append(slices.DeleteFunc(slices.Clone(fields), replaced), others...)
}

// MarshalJSON writes the fields as an object.
func (fields Fields) MarshalJSON() ([]byte, error) {
	size := 2
	for _, field := range fields {
		size += len(field.Name) + len(field.Value) + 4
	}
	out := append(make([]byte, 0, size), '{')
	for i, field := range fields {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, JSON(field.Name)...), ':'), cmp.Or(field.Value, "null")...)
	}
	return append(out, '}'), nil
}

// UnmarshalJSON reads an object, or null as no fields.
func (fields *Fields) UnmarshalJSON(data []byte) error {
	object := gjson.ParseBytes(data)
	if object.Type != gjson.Null && !object.IsObject() {
		return Errorf(Invalid, `inputs and metadata must be objects, such as {"question": "..."}`)
	}
	*fields = nil
	for name, value := range object.ForEach {
		if object.IsObject() {
			*fields = append(*fields, Field{Name: name.Str, Value: ValueOf(value)})
		}
	}
	return nil
}
