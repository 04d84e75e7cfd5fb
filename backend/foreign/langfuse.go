package foreign

import (
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// langfuseRow reads a trace, an observation or a dataset's item.
func langfuseRow(row *Row, record gjson.Result) {
	row.put("id", domain.ValueOf(record.Get("id")))
	row.putAsked(record.Get("input"))
	row.putAnswered("output", record.Get("output"))
	row.putAnswered("reference_output", first(record, "expectedOutput"))
	row.spread("metadata.", "metadata", first(record, "metadata"))
	row.keep(record, "name", "timestamp", "sessionId", "userId", "release", "version", "environment", "tags", "model")
	for _, score := range record.Get("scores").Array() {
		if has(score, "name", "source") {
			row.putLangfuseScore(score)
		}
	}
}

func langfuseScore(row *Row, record gjson.Result) {
	row.put("id", domain.ValueOf(first(record, "observationId", "traceId")))
	row.putLangfuseScore(record)
}

// putLangfuseScore takes a category by its name, since its number has whatever meaning the project gave it.
func (row *Row) putLangfuseScore(score gjson.Result) {
	value, source := domain.ValueOf(first(score, "stringValue", "value")), strings.ToLower(score.Get("source").Str)
	if yes, ok := domain.ParseYesNo(value.Text()); ok && score.Get("dataType").Str == "BOOLEAN" {
		value = yes
	}
	by := source
	if source == "annotation" {
		by = first(score, "authorUserName", "authorUserId").Str
	}
	row.answer(source == "annotation", score.Get("name").String(), by, value, score.Get("comment").String())
}
