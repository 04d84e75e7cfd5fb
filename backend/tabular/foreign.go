package tabular

import (
	"github.com/tidwall/gjson"

	"assize/backend/domain"
	"assize/backend/foreign"
)

// laidOut turns each record into any number of flat ones, in its place.
func laidOut(all objects, rows func(gjson.Result) []foreign.Row) objects {
	return func(yield func(jsonLine, error) bool) {
		for line, err := range all {
			if err != nil && !yield(line, err) {
				return
			} else if err != nil {
				continue
			}
			for _, row := range rows(line.object) {
				flat, _ := domain.Fields(row).MarshalJSON()
				if !yield(jsonLine{line.place, gjson.ParseBytes(flat)}, nil) {
					return
				}
			}
		}
	}
}

// asObjects gives a table's rows as records, with the JSON in their cells read.
func (t *table) asObjects(yield func(jsonLine, error) bool) {
	for row, err := range t.body {
		var fields domain.Fields
		for _, c := range t.columns {
			text := t.text(row, c.at)
			value := jsonValue(text)
			if _, isNumber := value.Number(); value == domain.None || isNumber || value == domain.Yes || value == domain.No {
				value = answerIn(text)
			}
			fields = append(fields, domain.Field{Name: c.name, Value: value})
		}
		if !yield(jsonLine{row.place, gjson.Parse(domain.JSON(fields))}, err) {
			return
		}
	}
}

// firstOf is the first record that can be read, if there is one.
func firstOf(all objects) gjson.Result {
	for line, err := range all {
		if err == nil {
			return line.object
		}
	}
	return gjson.Result{}
}
