package foreign

import (
	"cmp"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// langSmithRow reads a run, whose outputs are judged, or an example, whose outputs are the reference.
// A record that does not say which keeps the header "outputs", about which the user is asked.
func langSmithRow(row *Row, record gjson.Result) {
	header := "outputs"
	if has(record, "run_type") {
		header = "output"
	} else if has(record, "dataset_id") {
		header = "reference_output"
	}
	row.put("id", domain.ValueOf(record.Get("id")))
	row.putAsked(record.Get("inputs"))
	// Outputs are always an object, and most have a single member.
	outputs := record.Get("outputs")
	if members := outputs.Get("@values").Array(); outputs.IsObject() && len(members) == 1 && !has(outputs, "choices") {
		outputs = members[0]
	}
	row.putAnswered(header, outputs)
	row.spread("metadata.", "metadata", first(record, "metadata", "extra.metadata"))
	row.keep(record, "name", "run_type", "parent_run_id", "start_time", "error", "tags", "total_tokens")
}

// langSmithFeedback is a label unless it says that code or a model gave it.
func langSmithFeedback(row *Row, record gjson.Result) {
	row.put("id", domain.ValueOf(record.Get("run_id")))
	source, comment := record.Get("feedback_source"), record.Get("comment").String()
	kind := cmp.Or(source.Get("type").Str, source.Str, "app")
	value := domain.ValueOf(first(record, "value", "score"))
	if value == domain.None && comment != "" && kind == "app" && record.Get("key").Str == "note" {
		value, comment = domain.TextValue(comment), ""
	}
	by := kind
	if kind == "app" {
		by = first(source, "user_name", "user_id").Str
	}
	row.answer(kind == "app", record.Get("key").String(), by, value, comment)
}
