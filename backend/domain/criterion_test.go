package domain

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNumbersAreReadAsPeopleTypeRatings(t *testing.T) {
	for text, want := range map[string]float64{
		"4": 4, " 4.0 ": 4, "4,0": 4, "-1": -1, "0,125": 0.125, "1e-5": 1e-5, "4 - good": 4, "4 (good)": 4, "4 stars": 4, "1 - too long": 1,
	} {
		n, ok := ParseNumber(text)
		assert.True(t, ok, text)
		assert.InDelta(t, want, n, 1e-12, text)
	}
}

func TestANumberThatCouldMeanAnotherIsRefused(t *testing.T) {
	for _, text := range []string{"3 or 4", "3 to 4", "3 or four", "3 (maybe 4)", "3-4", "3/4", "4 out of 10", "3k", "1,234", "1e999", "NaN", "good", ""} {
		_, ok := ParseNumber(text)
		assert.False(t, ok, text)
	}
}

func TestALevelIsReadByItsNumberOrItsName(t *testing.T) {
	r := rubricOf(t, CriterionEntry{Type: Scale, Levels: []string{"many errors", "3 errors", "1 error", "top 10"}})
	for text, want := range map[string]Value{"1": "1", "MANY errors": "1", "3 errors": "2", "1 error": "3", "4 (top 10)": "4", " ": None} {
		got, err := r.Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"0", "5", "2.5", "3 or 4", "4 - many errors", "fine"} {
		_, err := r.Parse(text)
		assert.Equal(t, Invalid, KindOf(err), text)
	}
}

func TestEveryAnswerSurvivesBeingFormattedAndChecked(t *testing.T) {
	for _, c := range []struct {
		entry  CriterionEntry
		values []Value
	}{
		{CriterionEntry{Type: YesNo}, []Value{Yes, No, None}},
		{CriterionEntry{Type: Scale, Levels: []string{"3", "2", "1"}}, []Value{"1", "3"}},
		{CriterionEntry{Type: MultiSelect, Options: []string{"z", "a"}}, []Value{`[]`, `["a"]`, `["a","z"]`}},
		{CriterionEntry{Type: Text}, []Value{TextValue(`<é> "x"`)}},
		{CriterionEntry{Type: Number}, []Value{"0.25", "-3"}},
	} {
		r := rubricOf(t, c.entry)
		for _, v := range c.values {
			parsed, err := r.Parse(r.Format(v))
			require.NoError(t, err)
			checked, err := r.Check(v)
			require.NoError(t, err)
			assert.Equal(t, []Value{v, v}, []Value{parsed, checked})
		}
	}
}

func TestACriterionSurvivesItsFileEntry(t *testing.T) {
	for _, entry := range []CriterionEntry{
		{Type: YesNo, Guidance: "Ignore style.", Rubric: map[string]string{"Yes": "Holds."}},
		{Type: Scale, Min: new(0), Levels: []string{"bad", "", "good"}, Rubric: map[string]string{"good": "Fine.", "0": "Poor."}},
		{Type: MultiSelect, Options: []string{"Rude"}, Rubric: map[string]string{"rude": "Insults."}},
	} {
		r := rubricOf(t, entry)
		assert.Equal(t, r, rubricOf(t, Criterion{Rubric: r}.Entry()))
	}
}

func TestACriterionThatCannotBeAnsweredIsRefusedWithTheCause(t *testing.T) {
	for cause, entry := range map[string]CriterionEntry{
		"not a type":             {Type: "stars"},
		"at least one tag":       {Type: MultiSelect},
		"Two answers":            {Type: MultiSelect, Options: []string{"rude", "Rude"}},
		"2 to 101 levels":        {Type: Scale, Min: new(5), Max: new(1)},
		"but 2 are named":        {Type: Scale, Max: new(3), Levels: []string{"a", "b"}},
		"not one of its answers": {Type: YesNo, Rubric: map[string]string{"maybe": "x"}},
		"two entries":            {Type: Scale, Levels: []string{"bad", "good"}, Rubric: map[string]string{"2": "x", "good": "y"}},
	} {
		entry.Name, entry.Question = "c", "Good?"
		_, err := entry.Criterion()
		assert.ErrorContains(t, err, cause)
	}
}
