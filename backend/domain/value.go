package domain

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// Value is an answer or a field of an item, held as compact JSON, so that equal
// answers are equal strings in Go and in SQL. The zero Value is "no answer".
type Value string

// The two answers to a yes/no criterion, and the absence of any answer.
const (
	Yes  Value = "true"
	No   Value = "false"
	None Value = ""
)

// BoolValue is Yes or No.
func BoolValue(b bool) Value { return Value(strconv.FormatBool(b)) }

// NumberValue is a scale's level or a measure. The number must be finite.
func NumberValue(n float64) Value { return Value(strconv.FormatFloat(n, 'f', -1, 64)) }

// TextValue is a piece of text.
func TextValue(text string) Value { return Value(JSON(text)) }

// TagsValue is a multi-select answer. No tags is an answer too: "none apply".
func TagsValue(tags []string) Value { return Value(JSON(append([]string{}, tags...))) }

// Text is the text of a string, and the JSON of anything else.
func (v Value) Text() string {
	if v.IsText() {
		return gjson.Parse(string(v)).Str
	}
	return string(v)
}

// IsText reports whether the value is a JSON string.
func (v Value) IsText() bool { return v != None && v[0] == '"' }

// Number is the value as a number, if it is one.
func (v Value) Number() (float64, bool) {
	n, err := strconv.ParseFloat(string(v), 64)
	return n, err == nil
}

// Tags lists the tags of a multi-select answer.
func (v Value) Tags() []string {
	var tags []string
	for _, tag := range gjson.Parse(string(v)).Array() {
		tags = append(tags, tag.String())
	}
	return tags
}

// MarshalJSON writes the value itself, and null for None.
func (v Value) MarshalJSON() ([]byte, error) {
	if v == None {
		return []byte("null"), nil
	}
	return []byte(v), nil
}

// UnmarshalJSON keeps any JSON, with one spelling for each string.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = ValueOf(gjson.ParseBytes(data))
	return nil
}

// ValueOf respells parsed JSON without spaces or needless escapes, so that two
// programs' spellings of one value are equal and "é" can be searched for.
func ValueOf(r gjson.Result) Value {
	switch r.Type {
	case gjson.Null:
		return None
	case gjson.String:
		return TextValue(r.Str)
	}
	return Value(appendCompact(make([]byte, 0, len(r.Raw)), r))
}

func appendCompact(out []byte, r gjson.Result) []byte {
	if r.Type == gjson.String {
		return append(out, JSON(r.Str)...)
	}
	if r.Type != gjson.JSON {
		return append(out, r.Raw...)
	}
	brackets := "[]"
	if r.IsObject() {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	start := len(out)
	r.ForEach(func(key, member gjson.Result) bool {
		if len(out) > start {
			out = append(out, ',')
		}
		if r.IsObject() {
			out = append(appendCompact(out, key), ':')
		}
		out = appendCompact(out, member)
		return true
	})
	return append(out, brackets[1])
}

// WrongMember is the name of the innermost member that has the wrong type, without its
// place in any list. It is empty where the fault lies in no object.
func WrongMember(wrong *json.UnmarshalTypeError) string {
	path := strings.Split(wrong.Field, ".")
	for _, part := range slices.Backward(path) {
		if _, err := strconv.Atoi(part); err != nil {
			return part
		}
	}
	return ""
}

// JSON encodes one of Assize's own values without HTML escapes. It panics on a
// value that JSON cannot hold, which is a programming error.
func JSON(value any) string {
	out := scratch.Get().(*bytes.Buffer)
	defer scratch.Put(out)
	out.Reset()
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return string(out.Bytes()[:out.Len()-1])
}

var scratch = sync.Pool{New: func() any { return new(bytes.Buffer) }}
