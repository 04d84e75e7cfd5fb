// Package foreign recognises other tools' exports, and lays each of their records out as
// rows whose columns say what they are: inputs.NAME, output, label.CRITERION.ANNOTATOR and so on.
package foreign

import (
	"slices"

	"github.com/tidwall/gjson"
)

// Tool is one kind of export.
type Tool struct {
	Name string
	// Answers is set where a row has only an id and answers, for an item that was imported before.
	Answers bool
	// Rows lays out one record. A row without an output is a test case.
	Rows func(record gjson.Result) []Row

	made func(record gjson.Result) bool
}

// tools go from the most telling signs to the least.
var tools = []Tool{
	{"OpenTelemetry spans", false, spanRows, isSpans},
	{"promptfoo results", false, one(promptfooRow), func(r gjson.Result) bool { return has(r, "vars") && hasAny(r, "gradingResult", "testCase") }},
	{"Label Studio tasks", false, one(labelStudioRow), func(r gjson.Result) bool { return r.Get("data").IsObject() && hasAny(r, "annotations", "predictions") }},
	{"LangSmith feedback", true, one(langSmithFeedback), func(r gjson.Result) bool { return has(r, "run_id", "key") && hasAny(r, "score", "value") }},
	{"a LangSmith export", false, one(langSmithRow), func(r gjson.Result) bool {
		return r.Get("inputs").IsObject() && !has(r, "output") && hasAny(r, "outputs", "dataset_id", "run_type")
	}},
	{"Langfuse scores", true, one(langfuseScore), func(r gjson.Result) bool {
		return has(r, "traceId", "name", "source") && hasAny(r, "value", "stringValue")
	}},
	{"a Langfuse export", false, one(langfuseRow), func(r gjson.Result) bool {
		return has(r, "input", "expectedOutput") && !has(r, "output") ||
			has(r, "id", "input", "output") && hasAny(r, "timestamp", "startTime") && hasAny(r, "sessionId", "traceId", "bookmarked", "projectId")
	}},
	{"chat messages", false, one(chatRow), func(r gjson.Result) bool {
		return isMessages(r.Get("messages")) && !hasAny(r, "output", "response", "answer", "completion") || has(r, "ideal") && isMessages(r.Get("input")) && !has(r, "output")
	}},
}

// Recognise finds the tool that wrote a file's first record. Its Name is empty if there is none.
func Recognise(first gjson.Result) Tool {
	for _, tool := range tools {
		if tool.made(first) {
			return tool
		}
	}
	return Tool{}
}

func one(fill func(*Row, gjson.Result)) func(gjson.Result) []Row {
	return func(record gjson.Result) []Row {
		var row Row
		fill(&row, record)
		return []Row{row}
	}
}

func has(r gjson.Result, keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return !r.Get(key).Exists() })
}

func hasAny(r gjson.Result, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return r.Get(key).Exists() })
}

// first is the first of the members that is neither null nor empty text.
func first(r gjson.Result, keys ...string) gjson.Result {
	for _, key := range keys {
		if found := r.Get(key); found.String() != "" {
			return found
		}
	}
	return gjson.Result{}
}
