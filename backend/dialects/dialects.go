// Package dialects translates what other tools send, OpenTelemetry's spans and the calls of Freeplay's SDK, into steps.
package dialects

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// mostSpread is how many members an object may have and still become a field for each.
const mostSpread = 50

// unquoted reads the object or the list that a text spells, and leaves any other value as it is.
func unquoted(v domain.Value) domain.Value {
	if text := strings.TrimSpace(v.Text()); v.IsText() && strings.IndexAny(text, "{[") == 0 && json.Valid([]byte(text)) {
		return domain.ValueOf(gjson.Parse(text))
	}
	return v
}

// spread gives an object's members, and any other value under a name.
func spread(name string, v domain.Value) (fields domain.Fields) {
	if v != domain.None && (fields.UnmarshalJSON([]byte(v)) != nil || len(fields) > mostSpread) {
		return domain.Fields{{Name: name, Value: v}}
	}
	return fields
}

// present leaves out the fields that have no value.
func present(all ...domain.Field) (fields domain.Fields) {
	for _, field := range all {
		if field.Value != domain.None {
			fields = append(fields, field)
		}
	}
	return fields
}

func field(name string, v domain.Value) domain.Field { return domain.Field{Name: name, Value: v} }

func object(all ...domain.Field) domain.Value { return domain.Value(domain.JSON(present(all...))) }

func list(values []domain.Value) domain.Value {
	if len(values) == 0 {
		return domain.None
	}
	return domain.Value(domain.JSON(values))
}

// target makes any name fit, since no step should be lost over one.
func target(kind, name string) domain.RecordTarget {
	t, err := domain.ParseTarget(kind + ":" + domain.Excerpt(strings.Join(strings.Fields(name), " "), domain.MaxName-1))
	if err != nil {
		return ""
	}
	return domain.RecordTarget(t)
}

func number(v domain.Value) *float64 {
	if n, is := domain.Value(v.Text()).Number(); is {
		return &n
	}
	return nil
}

// latency is in milliseconds, and nil where the times cannot tell.
func latency(start, end time.Time) *float64 {
	if start.IsZero() || end.Before(start) {
		return nil
	}
	return new(float64(end.Sub(start).Round(time.Microsecond).Microseconds()) / 1000)
}

// answer makes a message the step's output. One that only calls tools has no text.
func answer(step *domain.Step, m domain.Message) {
	if step.ToolCalls = m.ToolCalls; m.Content != "" || m.ToolCalls == domain.None {
		step.Output = domain.TextValue(m.Content)
	}
}
