package sandbox

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// Variables is the JSON object that code gets for an item, on one line.
type Variables []byte

// Variable is one member of it, as the editor explains it.
type Variable struct {
	Name    string `json:"name"`
	Meaning string `json:"meaning"`
}

// Offered are the variables that a function can name.
var Offered = []Variable{
	{"output", "The text to judge."},
	{"inputs", "The item's inputs, by name."},
	{"history", "The earlier turns, each with a role and content. An agent's item has none."},
	{"metadata", "The item's metadata, by name."},
	{"tool_calls", "A list of the tools called, each with a name and arguments."},
	{"reference_output", "The golden output, if the item has one."},
	{domain.SimilarityVariable, "The cosine of the output's embedding with the reference's, if the item has one. It needs an embedding model."},
}

// VariablesOf lays out an item. The reference goes in only if it is wanted: a score that
// could read it without saying so would not go stale with it. similarity may be nil.
func VariablesOf(item domain.Item, withReference bool, similarity *float64) Variables {
	history, calls := domain.Value("[]"), toolCalls(item.ToolCalls)
	if len(item.History) > 0 && !item.Target.IsAgent() {
		turns := slices.Clone(item.History)
		for i, turn := range turns {
			if turn.ToolCalls != domain.None {
				turns[i].ToolCalls = toolCalls(turn.ToolCalls)
			}
		}
		history = domain.Value(domain.JSON(turns))
	}
	all := domain.Fields{{Name: "output", Value: optional(item.Output)}, {Name: "inputs", Value: object(item.Inputs)},
		{Name: "history", Value: history}, {Name: "metadata", Value: object(item.Metadata)}, {Name: "tool_calls", Value: calls}}
	if withReference {
		all = slices.Insert(all, 1, domain.Field{Name: "reference_output", Value: optional(item.Reference)}, domain.Field{Name: domain.SimilarityVariable, Value: optional(similarity)})
	}
	return Variables(object(all))
}

func optional[T any](value *T) domain.Value { return domain.Value(domain.JSON(value)) }

func object(fields domain.Fields) domain.Value {
	text, _ := fields.MarshalJSON()
	return domain.Value(text)
}

// toolCalls gives each call a name and parsed arguments, wherever its maker's format has them, and keeps all else.
func toolCalls(stored domain.Value) domain.Value {
	calls := []domain.Value{}
	for _, call := range parsed(gjson.Parse(string(stored))).Array() {
		name := domain.FirstOf(call, "function.name", "functionCall.name", "name", "tool")
		if !call.IsObject() {
			name = call
		}
		arguments := parsed(domain.FirstOf(call, "function.arguments", "functionCall.args", "arguments", "input", "args"))
		fields := domain.Fields{{Name: "name", Value: domain.Value(name.Raw)}, {Name: "arguments", Value: domain.Value(cmp.Or(arguments.Raw, "{}"))}}
		for key, value := range call.ForEach {
			if call.IsObject() && key.Str != "name" && key.Str != "arguments" {
				fields = append(fields, domain.Field{Name: key.Str, Value: domain.Value(value.Raw)})
			}
		}
		calls = append(calls, object(fields))
	}
	return domain.Value(domain.JSON(calls))
}

// parsed reads the JSON in a text that holds some.
func parsed(value gjson.Result) gjson.Result {
	if value.Type == gjson.String && gjson.Valid(value.Str) {
		return gjson.Parse(value.Str)
	}
	return value
}
