package tabular

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// nativeKeys are the members of a domain.Record but "target" and "synthetic", which may be metadata, and "input" for "inputs".
var nativeKeys = []string{
	"id", "case", "split", "input", "inputs", "history", "output", "reference_output",
	"metadata", "tool_calls", "datasets", "labels", "scores", "criteria",
}

// nativeRecord reads one line of the native format. A line that only defines criteria is no item.
func nativeRecord(line jsonLine, criteria *criteria) (record domain.Record, isItem bool, err error) {
	at := spot{place: line.place}
	var seen []string
	for key, value := range line.object.ForEach {
		name := domain.NameKey(key.Str)
		switch {
		case name == "target" && record.Target == "" && domain.RecordTargetIn(value.Raw) != "":
			record.Target = domain.RecordTargetIn(value.Raw)
		case name == "synthetic" && value.Type == gjson.True:
			record.Synthetic = true
		case name == "step" && (value.Str == string(domain.Tool) || value.Str == string(domain.WholeSession)) && line.object.Get("datasets").Exists():
			record.Step = domain.StepKind(value.Str)
		case !slices.Contains(nativeKeys, name):
			record.Metadata = append(record.Metadata, domain.Field{Name: key.Str, Value: domain.ValueOf(value)})
		case slices.Contains(seen, name):
			return record, false, repeatedKey(key.Str, at)
		case value.Type != gjson.Null:
			seen = append(seen, name)
			if err := readMember(&record, name, value, at); err != nil {
				return record, false, err
			}
		}
	}
	if err := criteria.define(record.Criteria, at); err != nil {
		return record, false, err
	}
	record.Criteria = nil
	if len(record.Inputs) == 0 && record.Output == nil && len(record.History) == 0 {
		if len(record.Metadata) == 0 && (len(seen) == 0 || slices.Equal(seen, []string{"criteria"})) {
			return record, false, nil
		}
		return record, false, at.errorf(`the item has neither "inputs" nor "output". Add one, or remove the line.`)
	}
	err = cmp.Or(checkUnique(record.Inputs, at), checkUnique(record.Metadata, at))
	return record, true, cmp.Or(err, checkLabels(&record, criteria, at), checkScores(&record, criteria, at))
}

func readMember(record *domain.Record, name string, value gjson.Result, at spot) (err error) {
	switch name {
	case "id":
		record.ID = textOf(value)
	case "case":
		record.Case = textOf(value)
	case "split":
		record.Split, err = readSplit(textOf(value), at)
	case "input", "inputs":
		record.Inputs = appendFields(record.Inputs, "input", value)
	case "metadata":
		record.Metadata = appendFields(record.Metadata, "metadata", value)
	case "history":
		record.History, err = readHistory(textOf(value), at)
	case "output":
		record.Output = new(textOf(value))
	case "reference_output":
		record.Reference = new(textOf(value))
	case "tool_calls":
		record.ToolCalls = domain.ValueOf(value)
	case "datasets":
		record.Datasets, err = readDatasets(value, at)
	case "criteria":
		err = decodeList(name, value, &record.Criteria, at)
	case "labels":
		if err = decodeList(name, value, &record.Labels, at); err == nil {
			err = requireValues(value, "label", at)
		}
		// Null withdraws an earlier label, but a blank was never one.
		record.Labels = slices.DeleteFunc(record.Labels, func(l domain.RecordLabel) bool { return l.Value.IsText() && blank(l.Value.Text()) })
	case "scores":
		if err = decodeList(name, value, &record.Scores, at); err == nil {
			err = requireValues(value, "score", at)
		}
	}
	return err
}

// appendFields adds an object's members, or any other value under the given name.
func appendFields(fields domain.Fields, name string, value gjson.Result) domain.Fields {
	if !value.IsObject() {
		return append(fields, domain.Field{Name: name, Value: domain.ValueOf(value)})
	}
	for key, member := range value.ForEach {
		fields = append(fields, domain.Field{Name: key.Str, Value: domain.ValueOf(member)})
	}
	return fields
}

func checkUnique(fields domain.Fields, at spot) error {
	seen := make(map[string]bool, len(fields))
	for _, field := range fields {
		if seen[field.Name] {
			return repeatedKey(field.Name, at)
		}
		seen[field.Name] = true
	}
	return nil
}

func readDatasets(value gjson.Result, at spot) (names []string, err error) {
	for _, one := range value.Array() {
		name, err := domain.CleanName("each dataset", textOf(one))
		if err != nil {
			return nil, at.errorf("%w", err)
		}
		names = append(names, name)
	}
	return names, nil
}

func decodeList(name string, value gjson.Result, list any, at spot) error {
	err := json.Unmarshal([]byte(value.Raw), list)
	wrongType, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err == nil:
		return nil
	case !isWrongType:
		return at.errorf(`%q has a time that cannot be read. Write it like "2026-01-31T09:30:00Z".`, name)
	case domain.WrongMember(wrongType) == "":
		return at.errorf("%q must be a list of objects. Rewrite it as one, or rename it to keep it as metadata.", name)
	}
	return at.errorf("%q in %q cannot be a JSON %s. Correct it.", domain.WrongMember(wrongType), name, wrongType.Value)
}

// requireValues keeps a misspelt "value" from passing as no answer.
func requireValues(list gjson.Result, what string, at spot) error {
	for i, one := range list.Array() {
		if !one.Get("value").Exists() && (what == "label" || !one.Get("error").Exists()) {
			return at.errorf(`%s %d has no "value". Add one, or remove the %[1]s.`, what, i+1)
		}
	}
	return nil
}

func checkLabels(record *domain.Record, criteria *criteria, at spot) error {
	for i := range record.Labels {
		label := &record.Labels[i]
		if err := checkNames(&label.Criterion, &label.Annotator, RoleLabel, at); err != nil {
			return err
		}
		if err := criteria.checkLabel(label, at); err != nil {
			return err
		}
	}
	// There is nothing to withdraw from a criterion that does not exist.
	record.Labels = slices.DeleteFunc(record.Labels, func(l domain.RecordLabel) bool { return l.Value == domain.None && !criteria.has(l.Criterion) })
	return nil
}

func checkScores(record *domain.Record, criteria *criteria, at spot) error {
	for i := range record.Scores {
		score := &record.Scores[i]
		if err := checkNames(&score.Criterion, &score.Evaluator, RoleScore, at); err != nil {
			return err
		}
		if err := criteria.checkScore(score, at); err != nil {
			return err
		}
	}
	record.Scores = slices.DeleteFunc(record.Scores, domain.RecordScore.Empty)
	return nil
}

func checkNames(criterion, by *string, role Role, at spot) error {
	var badCriterion, badBy error
	*criterion, badCriterion = domain.CleanName("the criterion of each "+string(role), *criterion)
	*by, badBy = domain.CleanName(role.answerer(), cmp.Or(strings.TrimSpace(*by), Imported))
	if err := cmp.Or(badCriterion, badBy); err != nil {
		return at.errorf("%w", err)
	}
	return nil
}
