package judge

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// The variables of an item.
const (
	inputs    = "inputs"
	metadata  = "metadata"
	history   = "history"
	output    = "output"
	toolCalls = "tool_calls"
	reference = "reference_output"
	// referenceAlias is the reference's name in Freeplay's templates.
	referenceAlias = "dataset.output"
)

var (
	wholeVariables = []string{inputs, metadata, history, output, toolCalls, reference, referenceAlias}
	turnFields     = []string{"role", "content"}
)

func isField(name string) bool {
	return strings.HasPrefix(name, inputs+".") || strings.HasPrefix(name, metadata+".")
}

// isVariable tells a variable of the item from a field of a list's entry, or a slip.
func isVariable(name string) bool { return isField(name) || slices.Contains(wholeVariables, name) }

// lookUp finds a variable's value, which does not exist if the item lacks it.
func lookUp(c domain.Content, name string) gjson.Result {
	root, path, _ := strings.Cut(name, ".")
	switch {
	case root == inputs:
		return lookUpField(c.Inputs, path)
	case root == metadata:
		return lookUpField(c.Metadata, path)
	case name == history && len(c.History) > 0:
		return gjson.Parse(domain.JSON(c.History))
	case name == toolCalls:
		return gjson.Parse(string(c.ToolCalls))
	case name == output && c.Output != nil:
		return gjson.Result{Type: gjson.String, Str: *c.Output}
	case (name == reference || name == referenceAlias) && c.Reference != nil:
		return gjson.Result{Type: gjson.String, Str: *c.Reference}
	}
	return gjson.Result{}
}

// lookUpField takes the longest field name that path starts with, because a
// dot may be part of a name as well as a step into an object.
func lookUpField(fields domain.Fields, path string) gjson.Result {
	if path == "" && len(fields) > 0 {
		return gjson.Parse(domain.JSON(fields))
	}
	for end := len(path); end > 0; end = strings.LastIndex(path[:end], ".") {
		if value, ok := fields.Get(path[:end]); ok {
			if end == len(path) {
				return gjson.Parse(string(value))
			}
			return member(gjson.Parse(string(value)), path[end+1:])
		}
	}
	return gjson.Result{}
}

// member steps into nested objects. It treats null as absent.
func member(value gjson.Result, path string) gjson.Result {
	for key := range strings.SplitSeq(path, ".") {
		if !value.IsObject() {
			return gjson.Result{}
		}
		value = value.Map()[key]
	}
	return value
}

func exists(value gjson.Result) bool { return value.Type != gjson.Null }

// filled reports whether a section on the value shows. Unlike in mustache, 0 does.
func filled(value gjson.Result) bool {
	if value.Type == gjson.String {
		return strings.TrimSpace(value.Str) != ""
	}
	return exists(value) && value.Type != gjson.False && value.Raw != "[]"
}

// transcript prints a conversation a turn to a line, which costs fewer tokens than JSON.
func transcript(turns []domain.Message) string {
	said := make([]string, len(turns))
	for i, turn := range turns {
		said[i] = turn.Role + ": " + turn.Content
		if turn.ToolCalls != domain.None {
			said[i] += "\n(tool calls: " + turn.ToolCalls.Text() + ")"
		}
	}
	return lines(said...)
}
