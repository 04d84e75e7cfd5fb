package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/filter"
)

// filtered has the versions 1 (correct), 2 (quality) and 3 (faults), and the datasets 1 (items) and 2 (more).
func filtered(t *testing.T) *at.Bench {
	answers := func(who, by, correct, quality, faults string) string {
		return fmt.Sprintf(`{"criterion": "correct", %q: %q, "value": %s}, {"criterion": "quality", %[1]q: %[2]q, "value": %[4]s},
			{"criterion": "faults", %[1]q: %[2]q, "value": %[5]s}`, who, by, correct, quality, faults)
	}
	line := strings.NewReplacer("\n", "").Replace
	b := at.New(t,
		line(`{"id": "a", "case": "q1", "split": "train", "inputs": {"q.x": "ÉCOLE ΟΔΟΣ İzmir"}, "output": "100% sure", "metadata": {"n": 9},
			"labels": [`+answers("annotator", "ana", "true", "3", `["rude"]`)+`, {"criterion": "comment", "annotator": "ana", "value": "Says \"no\""}],
			"scores": [`+answers("evaluator", "gpt", "true", "1", `["vague"]`)+`]}`),
		line(`{"id": "b", "case": "q2", "split": "test", "inputs": {"q.x": "it's \"so\""}, "output": "a_b", "reference_output": "gold", "metadata": {"n": 10},
			"labels": [`+answers("annotator", "ana", "false", "2", `[]`)+`, {"criterion": "quality", "annotator": "ben", "value": 3}],
			"scores": [`+answers("evaluator", "gpt", "true", "2", `["rude"]`)+`]}`),
		line(`{"case": "q3", "split": "valid", "history": [{"role": "user", "content": "earlier turn"}], "output": "",
			"labels": [{"criterion": "correct", "annotator": "ben", "value": true, "blind": false}],
			"scores": [{"criterion": "correct", "evaluator": "gpt", "error": "timed out"}, {"criterion": "quality", "evaluator": "gpt", "value": 2, "stale": true}]}`))
	b.Import("more.jsonl", `{"id": "d", "case": "q1", "inputs": {"q.x": "before\u0000after"}}`)
	return b
}

func test(o filter.Operand, op filter.Op, value domain.Value) filter.Filter {
	return filter.Filter{Operand: o, Op: op, Value: value}
}

func TestEachFieldAndTest(t *testing.T) {
	type of = filter.Operand
	r := filtered(t).Reader()
	anything, output := of{Field: filter.Anything}, of{Field: filter.Output}
	input, n := of{Field: filter.Input, Name: "q.x"}, of{Field: filter.Metadata, Name: "n"}
	unsettled := of{Field: filter.Unsettled, Criterion: at.Quality}
	for name, c := range map[string]struct {
		filter filter.Filter
		want   []int64
	}{
		"no filter":                   {filter.Filter{}, []int64{1, 2, 3, 4}},
		"percent is no wildcard":      {test(anything, filter.Contains, `"%"`), []int64{1}},
		"underscore is no wildcard":   {test(output, filter.Contains, `"_"`), []int64{2}},
		"quotes are text":             {test(anything, filter.Contains, `"'s \"so"`), []int64{2}},
		"SQL is text":                 {output.Is(`"' OR 1=1 --"`), nil},
		"case beyond ASCII":           {test(input, filter.Contains, `"école οδος"`), []int64{1}},
		"Turkish letters":             {test(anything, filter.Contains, `"izmır"`), []int64{1}},
		"text after a NUL":            {test(input, filter.Contains, `"after"`), []int64{4}},
		"history is searched":         {test(anything, filter.Contains, `"EARLIER"`), []int64{3}},
		"keys are not searched":       {test(anything, filter.Contains, `"q.x"`), nil},
		"item":                        {test(of{Field: filter.Item}, filter.AtLeast, "3"), []int64{3, 4}},
		"id":                          {of{Field: filter.ID}.Exists(), []int64{1, 2, 4}},
		"case":                        {of{Field: filter.Case}.Is(`"q1"`), []int64{1, 4}},
		"split":                       {filter.InSplit(domain.Train), []int64{1, 4}},
		"dataset":                     {filter.InDataset(2), []int64{4}},
		"an empty output exists":      {output.Exists(), []int64{1, 2, 3}},
		"reference":                   {of{Field: filter.Reference}.Is(`"gold"`), []int64{2}},
		"numbers compare as numbers":  {test(n, filter.AtMost, "9"), []int64{1}},
		"not passes a missing field":  {filter.Not(n.Is("9")), []int64{2, 3, 4}},
		"truth":                       {of{Field: filter.Truth, Criterion: at.Correct}.Is(domain.Yes), []int64{1, 3}},
		"blind truth":                 {of{Field: filter.BlindTruth, Criterion: at.Correct}.Is(domain.Yes), []int64{1}},
		"tag":                         {test(of{Field: filter.Truth, Criterion: at.Faults}, filter.HasTag, `"rude"`), []int64{1}},
		"no tags is an answer":        {of{Field: filter.Truth, Criterion: at.Faults}.Exists(), []int64{1, 2}},
		"quotes in a comment":         {test(of{Field: filter.Truth, Criterion: at.Comment}, filter.Contains, `"says \"no"`), []int64{1}},
		"unsettled":                   {filter.And(unsettled.Exists(), unsettled.Is(domain.Yes)), []int64{2}},
		"one annotator's label":       {of{Field: filter.Label, Criterion: at.Correct, Name: "BEN"}.Exists(), []int64{3}},
		"an error is no score":        {of{Field: filter.Score, Version: 1}.Exists(), []int64{1, 2}},
		"a stale score is no score":   {of{Field: filter.Score, Version: 2}.Is("2"), []int64{2}},
		"error":                       {test(of{Field: filter.Error, Version: 1}, filter.Contains, `"timed"`), []int64{3}},
		"an error is no disagreement": {filter.Disagrees(1), []int64{2}},
		"distance in levels":          {of{Field: filter.Distance, Version: 2}.Is("2"), []int64{1}},
		"distance in tags":            {of{Field: filter.Distance, Version: 3}.Is("2"), []int64{1}},
	} {
		t.Run(name, func(t *testing.T) {
			assert.ElementsMatch(t, c.want, at.Must(r.Select(c.filter)))
			assert.Equal(t, len(c.want), at.Must(r.Count(c.filter)))
		})
	}
}

func TestItemsSortByNumberWithBlanksLast(t *testing.T) {
	r, n := filtered(t).Reader(), filter.Operand{Field: filter.Metadata, Name: "n"}
	assert.Equal(t, []int64{1, 2, 3, 4}, at.Must(r.Select(filter.Filter{}, filter.Order{Operand: n})))
	assert.Equal(t, []int64{2, 1, 3, 4}, at.Must(r.Select(filter.Filter{}, filter.Order{Operand: n, Descending: true})))
	worstFirst := filter.Order{Field: filter.Distance, Version: 1, Descending: true}
	assert.Equal(t, []int64{2, 1, 3}, at.Must(r.Select(filter.InDataset(1), worstFirst)))
}

func TestAFilterThatMakesNoSenseIsRefused(t *testing.T) {
	r, output := at.Empty(t).Reader(), filter.Operand{Field: filter.Output}
	for _, f := range []filter.Filter{
		filter.Operand{Field: "colour"}.Exists(), filter.Operand{Field: filter.Anything}.Is("1"),
		test(output, "like", "1"), test(output, filter.AtLeast, `"many"`), {All: slices.Repeat([]filter.Filter{output.Exists()}, 300)},
	} {
		_, err := r.Select(f)
		assert.Equal(t, domain.Invalid, domain.KindOf(err))
	}
}

// predicate is a filter beside the same test in plain Go.
type predicate struct {
	filter.Filter
	passes func(text *string) bool
}

func drawPredicate(t *rapid.T, texts *rapid.Generator[string], depth int) predicate {
	reference := filter.Operand{Field: filter.Reference}
	kind := rapid.IntRange(0, 2+3*min(depth, 1)).Draw(t, "kind")
	if kind <= 2 {
		want := texts.Draw(t, "text")
		return []predicate{
			{reference.Exists(), func(s *string) bool { return s != nil }},
			{reference.Is(domain.TextValue(want)), func(s *string) bool { return s != nil && *s == want }},
			{test(reference, filter.Contains, domain.TextValue(want)), func(s *string) bool {
				return s != nil && strings.Contains(strings.ToUpper(*s), strings.ToUpper(want))
			}},
		}[kind]
	}
	a, b := drawPredicate(t, texts, depth-1), drawPredicate(t, texts, depth-1)
	return []predicate{
		{filter.Not(a.Filter), func(s *string) bool { return !a.passes(s) }},
		{filter.And(a.Filter, b.Filter), func(s *string) bool { return a.passes(s) && b.passes(s) }},
		{filter.Filter{Any: []filter.Filter{a.Filter, b.Filter}}, func(s *string) bool { return a.passes(s) || b.passes(s) }},
	}[kind-3]
}

func TestNestedFiltersAgreeWithPlainGo(t *testing.T) {
	texts := rapid.StringOfN(rapid.RuneFrom([]rune(`aAéÉ%_'"\1`)), 1, 3, -1)
	references, lines := make([]*string, 60), make([]string, 60)
	for i := range lines {
		if i%4 != 0 {
			references[i] = new(texts.Example(i))
		}
		lines[i] = domain.JSON(domain.Content{Output: new("x"), Reference: references[i]})
	}
	r := at.New(t, lines...).Reader()
	rapid.Check(t, func(t *rapid.T) {
		p, want := drawPredicate(t, texts, 3), []int64{}
		for i, reference := range references {
			if p.passes(reference) {
				want = append(want, int64(i+1))
			}
		}
		assert.Equal(t, want, at.Must(r.Select(p.Filter)))
	})
}
