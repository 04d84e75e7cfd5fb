package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Helper is a function that both languages have, with no import.
type Helper struct {
	Name       string `json:"name"`
	Parameters string `json:"parameters"`
	Meaning    string `json:"meaning"`
	call       func(a, b gjson.Result) (any, error)
}

// Helpers are all that there are. Each takes two arguments.
var Helpers = []Helper{
	{"schema_errors", "value, schema", "A list of the ways in which a value breaks a JSON Schema. It is empty for a valid one.", schemaErrors},
	{"edit_distance", "a, b", "How many characters must be added, removed or changed to make one text of the other.", onTexts(func(a, b string) any { return levenshtein.ComputeDistance(a, b) })},
	{"similarity", "a, b", "From 0 to 1: one minus the edit distance over the longer text's length.", onTexts(similarity)},
}

func helperNames() (names []string) {
	for _, h := range Helpers {
		names = append(names, h.Name)
	}
	return names
}

// help answers a call: a JSON list of a helper's name and its arguments.
func help(call string) map[string]any {
	parts := gjson.Parse(call).Array()
	at := slices.Index(helperNames(), gjson.Get(call, "0").Str)
	if at < 0 {
		return map[string]any{"error": "There is no such helper."}
	}
	h, value, err := Helpers[at], any(nil), errors.New("it takes two arguments")
	if len(parts) == 3 {
		value, err = h.call(parts[1], parts[2])
	}
	if err != nil {
		return map[string]any{"error": fmt.Sprintf("%s(%s): %v", h.Name, h.Parameters, err)}
	}
	return map[string]any{"value": value}
}

func onTexts(f func(a, b string) any) func(a, b gjson.Result) (any, error) {
	return func(a, b gjson.Result) (any, error) {
		if a.Type != gjson.String || b.Type != gjson.String {
			return nil, errors.New("both arguments must be text")
		}
		return f(a.Str, b.Str), nil
	}
}

func similarity(a, b string) any {
	return 1 - float64(levenshtein.ComputeDistance(a, b))/float64(max(utf8.RuneCountInString(a), utf8.RuneCountInString(b), 1))
}

// lastSchema saves compiling one schema for every item. A worker does one thing at a time.
var lastSchema struct {
	text string
	*jsonschema.Schema
}

var english = message.NewPrinter(language.English)

func schemaErrors(value, schema gjson.Result) (any, error) {
	if lastSchema.text != schema.Raw {
		compiled, err := compileSchema(schema.Raw)
		if err != nil {
			return nil, fmt.Errorf("the schema is not valid: %w", err)
		}
		lastSchema.text, lastSchema.Schema = schema.Raw, compiled
	}
	instance, err := jsonschema.UnmarshalJSON(strings.NewReader(value.Raw))
	if err != nil {
		return nil, errors.New("the value is not JSON")
	}
	problems := []string{}
	if broken, ok := errors.AsType[*jsonschema.ValidationError](lastSchema.Validate(instance)); ok {
		problems = appendCauses(problems, broken)
	}
	// The validator goes through an object in no fixed order.
	slices.Sort(problems)
	return slices.Compact(problems), nil
}

func compileSchema(text string) (*jsonschema.Schema, error) {
	const address = "urn:schema"
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	// The default loader would follow a $ref to any file.
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.AssertFormat()
	if err := compiler.AddResource(address, document); err != nil {
		return nil, err
	}
	return compiler.Compile(address)
}

func appendCauses(problems []string, e *jsonschema.ValidationError) []string {
	for _, cause := range e.Causes {
		problems = appendCauses(problems, cause)
	}
	if len(e.Causes) > 0 {
		return problems
	}
	return append(problems, strings.TrimPrefix(strings.Join(e.InstanceLocation, ".")+": "+e.ErrorKind.LocalizedString(english), ": "))
}
