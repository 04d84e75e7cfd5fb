package foreign

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// labelStudioRow keeps the data's own names, since only the project knows which of them is judged.
func labelStudioRow(row *Row, task gjson.Result) {
	row.put("id", domain.ValueOf(task.Get("id")))
	row.spread("", "data", task.Get("data"))
	row.spread("metadata.", "meta", task.Get("meta"))
	for _, annotation := range task.Get("annotations").Array() {
		who := annotation.Get("completed_by")
		by := first(who, "email").Str
		if id := cmp.Or(who.Get("id").String(), who.String()); by == "" && id != "" {
			by = "annotator " + id
		}
		if !annotation.Get("was_cancelled").Bool() {
			row.putResults(true, by, annotation)
		}
	}
	for _, prediction := range task.Get("predictions").Array() {
		row.putResults(false, cmp.Or(prediction.Get("model_version").String(), "prediction"), prediction)
	}
}

// putResults takes the answers about the whole task, and not those that mark a region of it.
func (row *Row) putResults(byPerson bool, by string, given gjson.Result) {
	for _, result := range given.Get("result").Array() {
		said := result.Get("value")
		value := domain.ValueOf(first(said, "rating", "number", "choices"))
		if choices := said.Get("choices").Array(); len(choices) == 1 {
			value = domain.ValueOf(choices[0])
		} else if text := said.Get("text"); text.IsArray() {
			value = domain.TextValue(strings.Join(domain.ValueOf(text).Tags(), "\n"))
		}
		if !hasAny(said, "start", "x") {
			row.answer(byPerson, result.Get("from_name").String(), by, value, "")
		}
	}
}
