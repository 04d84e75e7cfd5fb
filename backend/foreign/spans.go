package foreign

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/dialects"
	"assize/backend/domain"
)

func isSpans(r gjson.Result) bool {
	kinds := attributesOf(r)
	return hasAny(r, "resourceSpans", "scopeSpans") || r.Get("context.span_id").Exists() ||
		slices.ContainsFunc(kinds, func(f domain.Field) bool {
			return f.Name == "openinference.span.kind" || f.Name == "gen_ai.input.messages" || f.Name == "input.value"
		})
}

// attributesOf flattens a span's attributes, whether they are nested, or are columns with or without "attributes." before them.
func attributesOf(span gjson.Result) (flat domain.Fields) {
	var add func(name string, value gjson.Result)
	add = func(name string, value gjson.Result) {
		name = strings.TrimPrefix(name, "attributes.")
		whole := name == "metadata" || strings.HasSuffix(name, ".value") || strings.HasSuffix(name, ".variables") || strings.HasSuffix(name, ".arguments")
		if whole || !value.IsObject() && (!value.Get("0").IsObject() || !strings.HasPrefix(name, "llm.")) {
			flat = append(flat, domain.Field{Name: name, Value: domain.ValueOf(value)})
			return
		}
		for key, member := range value.ForEach {
			add(name+"."+key.String(), member)
		}
	}
	for key, value := range span.ForEach {
		add(key.Str, value)
	}
	if kind := span.Get("span_kind"); kind.Exists() {
		flat = append(flat, domain.Field{Name: "openinference.span.kind", Value: domain.ValueOf(kind)})
	}
	return flat
}

// spanRows has a row for each model call and each agent's trace that has text.
func spanRows(record gjson.Result) (rows []Row) {
	var steps []domain.Step
	switch {
	case has(record, "scopeSpans"):
		steps, _ = dialects.JSON.Steps([]byte(`{"resourceSpans": [` + record.Raw + `]}`))
	case has(record, "resourceSpans"):
		steps, _ = dialects.JSON.Steps([]byte(record.Raw))
	default:
		steps = dialects.StepsOfAttributes(attributesOf(record))
	}
	for _, step := range steps {
		if step.Kind == domain.Tool || len(step.Inputs)+len(step.History) == 0 && step.Output == domain.None {
			continue
		}
		var row Row
		item := step.Item()
		row.put("id", domain.TextValue(step.ID))
		for _, f := range item.Inputs {
			row.put("inputs."+f.Name, f.Value)
		}
		if row.putHistory(item.History); item.Output != nil {
			row.putReply("output", domain.Message{Content: *item.Output, ToolCalls: item.ToolCalls})
		}
		for _, f := range item.Metadata {
			row.put("metadata."+f.Name, f.Value)
		}
		rows = append(rows, row)
	}
	return rows
}
