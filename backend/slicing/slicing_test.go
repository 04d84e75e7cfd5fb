package slicing_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/llm/llmtest"
	"assize/backend/reporting"
	"assize/backend/slicing"
)

func quietly(domain.Progress) {}

func where(op filter.Op, value domain.Value) filter.Filter {
	return filter.Filter{Field: filter.Output, Op: op, Value: value}
}

func saved(t *testing.T, b *at.Bench, d slicing.Draft) (filter.Saved, []int64) {
	slice := at.Must(b.Slicer.Save(t.Context(), d))
	require.NoError(t, b.Scorer.Sort(t.Context(), slice.ID, filter.Filter{}, quietly))
	return slice, at.Must(b.Reader().Select(filter.InSlice(slice.ID)))
}

func TestEachKindOfSliceFindsItsItems(t *testing.T) {
	b := at.New(t, at.Items(12)...)
	b.Ollama.Answer(llmtest.Leanings([]llmtest.Leaning{{When: []string{"question 3?"}, Yes: 0.9}, {Yes: 0.1}}))
	even := &domain.Code{Language: domain.JavaScript, Source: `function evaluate({output}) { return /[02468]/.test(output) }`}
	for _, c := range []struct {
		slicing.Draft
		want []int64
	}{
		{slicing.Draft{Name: "expression", Filter: where(filter.Matches, domain.TextValue(`r [45]\.$`))}, []int64{4, 5}},
		{slicing.Draft{Name: "long", Filter: where(filter.LongerThan, "9")}, []int64{10, 11, 12}},
		{slicing.Draft{Name: "function", Filter: where(filter.ShorterThan, "10"), Code: even}, []int64{2, 4, 6, 8}},
		{slicing.Draft{Name: "question", Question: &slicing.Question{Text: "Is it the third?", Model: llmtest.Model}}, []int64{3}},
	} {
		_, members := saved(t, b, c.Draft)
		assert.Equal(t, c.want, members, c.Name)
	}
	coverage := at.Must(b.Slicer.Coverage(t.Context()))
	assert.Equal(t, 3, coverage.Outside)
	assert.True(t, coverage.Slices[0].Thin)
	assert.Empty(t, at.Must(b.Reader().ActiveEvaluators()), "a slice's function is not an evaluator")
}

func TestASliceThatCouldNotWorkIsRefused(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	first, _ := saved(t, b, slicing.Draft{Name: "first", Filter: where(filter.LongerThan, "1")})
	second, _ := saved(t, b, slicing.Draft{Name: "second", Filter: filter.InSlice(first.ID)})
	for _, d := range []slicing.Draft{
		{ID: first.ID, Name: "circular", Filter: filter.InSlice(second.ID)},
		{Name: "everything"},
		{Name: "FIRST", Filter: first.Filter},
		{Name: "expression", Filter: where(filter.Matches, domain.TextValue("("))},
		{Name: "function", Code: &domain.Code{Language: domain.JavaScript, Source: "function evaluate("}},
	} {
		_, err := b.Slicer.Save(t.Context(), d)
		assert.Contains(t, []domain.Kind{domain.Invalid, domain.Conflict}, domain.KindOf(err), "%s: %v", d.Name, err)
	}
	assert.Len(t, at.Must(b.Reader().Slices()), 2)
}

func TestACriterionOfASliceIsScoredOnlyThere(t *testing.T) {
	b := at.New(t, at.Items(12)...)
	slice, _ := saved(t, b, slicing.Draft{Name: "long", Filter: where(filter.LongerThan, "9")})
	at.Must(defining.EditCriterion(t.Context(), b.Store, at.Correct, defining.CriterionEdit{SliceID: &slice.ID}))
	assert.Equal(t, 3, b.Run(b.Judge(at.Correct, "")).Scored)
}

func TestWrittenInputsStaySyntheticInTheirSourcesSplit(t *testing.T) {
	b := at.New(t, `{"inputs": {"question": "Why?", "page": "P"}, "output": "So.", "reference_output": "R", "split": "test", "metadata": {"topic": "t"}}`, at.Items(1)[0])
	slice, _ := saved(t, b, slicing.Draft{Name: "t", Filter: filter.Operand{Field: filter.Metadata, Name: "topic"}.Is(domain.TextValue("t"))})
	for _, text := range []string{"How?", "why?", "When?"} {
		b.Ollama.Next(llmtest.Text(fmt.Sprintf(`{"text": %q}`, text)))
	}
	at.Must(b.Jobs.Run(t.Context(), at.Must(b.Slicer.FillJob(t.Context(), slicing.Fill{SliceID: slice.ID, Model: llmtest.Model, Input: "question", Count: 3})), quietly))
	written := at.Must(b.Slicer.Waiting(t.Context(), slice.ID))
	require.Len(t, written, 2, "one repeats its source")
	assert.Equal(t, 2, at.Must(b.Reader().Count(filter.Filter{})), "none is added unreviewed")

	assert.Equal(t, 1, at.Must(b.Slicer.Accept(t.Context(), slicing.Review{SliceID: slice.ID, Dataset: "more", Kept: written[:1]})))
	item := at.Must(b.Reader().Item(3))
	assert.JSONEq(t, `{"question": "How?", "page": "P"}`, domain.JSON(item.Inputs))
	assert.Equal(t, []any{true, domain.Test, (*string)(nil), (*string)(nil)}, []any{item.Synthetic, item.Split, item.Output, item.Reference})
	assert.Equal(t, 1, at.Must(b.Slicer.Coverage(t.Context())).Slices[0].Synthetic)
	assert.True(t, at.Must(at.New(t, b.Export("jsonl")).Reader().Item(3)).Synthetic)
}

func TestATinySlicesNoiseIsNoFinding(t *testing.T) {
	topic := func(id int) string {
		return map[bool]string{true: "tiny", false: []string{"weak", "b", "c", "d"}[id%4]}[id <= 3]
	}
	good := func(id int) bool { return topic(id) != "tiny" && (topic(id) != "weak" || id%12 == 0) && id%7 != 0 }
	b := at.New(t, at.Population(200, at.Said(good), func(id int) string { return fmt.Sprintf(`, "metadata": {"topic": %q}`, topic(id)) })...)
	spots := at.Must(reporting.WeakSpots(t.Context(), b.Store, filter.Scope{}))
	require.Len(t, spots, 1)
	assert.True(t, strings.HasSuffix(spots[0].Name, "weak"), spots[0].Name)
}
