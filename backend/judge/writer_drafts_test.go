package judge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/llm/llmtest"
)

func TestOnlyDistinctGeneralYesNoQuestionsBecomeChecks(t *testing.T) {
	lessons := mistakes(2)
	lessons[0].Content.Output, lessons[0].Notes = new("Paris, since 1871. Ask Acme."), []string{"Never name Acme."}
	d := newDesk(t, object{"checks": []string{
		"1. Is it\nshort?", "is it SHORT ?", "Is it relevant?", "How long is it?", "It is kind.", "Is it" + strings.Repeat(" very", 50) + " long?",
		"Does it mention Paris?", "Does it say 1871?", "Is item 2 right?", "Does the reply lack a source?", "Does it avoid naming Acme?",
	}}, object{"checks": []string{"Is it short?", "Is it short?", "Is it kind?"}})

	checks, err := d.Checks(t.Context(), specOf(yesNo), lessons)
	require.NoError(t, err)
	assert.Equal(t, []string{"Is it short?", "Does the reply lack a source?", "Does it avoid naming Acme?"}, checks)
	_, err = d.Checks(t.Context(), specOf(yesNo), lessons)
	assert.ErrorContains(t, err, "three different")
}

func TestARewriteOnlyAdds(t *testing.T) {
	spec := specOf(scale(1, 3))
	spec.Rubric.Guidance, spec.Rubric.Answers[1] = "Be strict.", domain.Answer{Name: "fair", Meaning: "My own words."}
	spec.Notes = slices.Grow([]domain.Note{{Text: "Ignore typos."}}, 5)
	spec.Examples, spec.Checks = []domain.Example{example("x", "Hello.", "2")}, []string{"Is it short?"}
	before, lessons := domain.JSON(spec), mistakes(10)
	for i := range lessons {
		lessons[i].Case, lessons[i].Truth, lessons[i].Score = string(rune('a'+i/2)), "1", "3"
	}
	d := newDesk(t, object{
		"guidance": "Be strict. Look at the facts.",
		"notes":    []string{"ignore typos", "Item 3 is wrong.", "One.", "Two.", "Three.", "Four."},
		"meanings": object{"1": "Mostly wrong.", "2": "The model's words.", "3": "Mostly wrong.", "4": "No such level."},
	})
	better, err := d.Rewrite(t.Context(), spec, lessons)
	require.NoError(t, err)

	want, read := spec, []string{"a", "b", "c", "d"}
	want.Rubric.Answers = []domain.Answer{{Meaning: "Mostly wrong."}, spec.Rubric.Answers[1], {}}
	want.Notes = []domain.Note{spec.Notes[0], {Text: "One.", Cases: read}, {Text: "Two.", Cases: read}, {Text: "Three.", Cases: read}, {Text: "Look at the facts.", Cases: read}}
	assert.Equal(t, want, better)
	compiled(t, better)
	assert.Equal(t, before, domain.JSON(spec))
	assert.Zero(t, spec.Notes[:2][1], "the spare room of the judge's own slice is untouched")
}

func TestARewriteRepeatsNothingAndKeepsToTheLimitOnNotes(t *testing.T) {
	d := newDesk(t)
	once, err := d.Rewrite(t.Context(), specOf(tags), []judge.Lesson{{Case: "a", Content: paris, Truth: `[]`}})
	require.NoError(t, err)
	assert.Equal(t, llmtest.Guidance, once.Notes[len(once.Notes)-1].Text)
	twice, err := d.Rewrite(t.Context(), once, []judge.Lesson{{Case: "b", Content: paris, Truth: `[]`}})
	require.NoError(t, err)
	assert.Equal(t, once, twice)

	full := specOf(yesNo)
	full.Notes = slices.Repeat([]domain.Note{{Text: "Rule."}}, judge.MaxNotes)
	better, err := d.Rewrite(t.Context(), full, mistakes(1))
	require.NoError(t, err)
	assert.Equal(t, full.Notes, better.Notes)
	assert.Equal(t, []domain.Answer{{Name: "No"}, {Name: "Yes"}}, better.Rubric.Answers, "yes and no need no meanings")
}

func TestGuidanceThatWasCutOffKeepsItsFinishedSentences(t *testing.T) {
	d := newDesk(t, object{"guidance": ("Look at the facts. Then" + strings.Repeat(" go on", 100))[:400], "notes": []string{"Made up."}})
	better, err := d.Rewrite(t.Context(), specOf(yesNo), nil)
	require.NoError(t, err)
	assert.Equal(t, []domain.Note{{Text: "Look at the facts."}}, better.Notes, "rules come from lessons")
}

func TestPatternsShareOutTheLessonsLargestFirst(t *testing.T) {
	lessons := mistakes(6)
	lessons[1].Content = domain.Content{}
	d := newDesk(t, object{"patterns": []judge.Pattern{
		{Name: "Small", Advice: "Do this.", Members: []int{2, 2}},
		{Name: "Large", Advice: "Do that.", Members: []int{5, 2, 3}},
		{Name: "Emptied", Advice: "Do more.", Members: []int{3}},
		{Name: "large", Advice: "Do that again.", Members: []int{1}},
	}}, object{"patterns": []judge.Pattern{{Name: "Invented", Advice: "Do this.", Members: []int{1, 6}}}})

	patterns, err := d.Patterns(t.Context(), specOf(yesNo), lessons)
	require.NoError(t, err)
	assert.Equal(t, []judge.Pattern{
		{Name: "Large", Advice: "Do that.", Members: []int{0, 3, 5}},
		{Name: "Small", Advice: "Do this.", Members: []int{2}},
	}, patterns, "members skip the lesson that could not be shown")
	_, err = d.Patterns(t.Context(), specOf(yesNo), lessons)
	assert.Equal(t, domain.Invalid, domain.KindOf(err))
}

func TestASplitHasPartsThatCanBecomeCriteria(t *testing.T) {
	d := newDesk(t, object{"parts": []judge.Part{
		{Name: " on\ntopic ", Question: "Is it on topic?"}, {Name: "On topic", Question: "Is it apt?"}, {Name: "", Question: "Is it new?"},
		{Name: "same", Question: "Is it relevant?"}, {Name: strings.Repeat("n", 101), Question: "Is it long?"}, {Name: "full", Question: "Is it complete?"},
		{Name: "sure", Question: "Is there any doubt?"}, {Name: "sourced", Question: "Does the reply lack a source?"},
	}}, object{"parts": []judge.Part{{Name: "full", Question: "Is it complete?"}}})

	parts, err := d.Split(t.Context(), specOf(yesNo), nil)
	require.NoError(t, err)
	assert.Equal(t, []judge.Part{{Name: "on topic", Question: "Is it on topic?"}, {Name: "full", Question: "Is it complete?"}}, parts)
	_, err = d.Split(t.Context(), specOf(yesNo), nil)
	assert.ErrorContains(t, err, "two different")
}
