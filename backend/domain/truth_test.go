package domain

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func rubricOf(t *testing.T, entry CriterionEntry) Rubric {
	t.Helper()
	entry.Name, entry.Question = "c", "Good?"
	c, err := entry.Criterion()
	require.NoError(t, err)
	return c.Rubric
}

func blindLabel(annotator string, v Value) Label {
	return Label{Annotator: annotator, Value: v, Blind: true, Pick: AtRandom}
}

func oneEach(values ...Value) (labels []Label) {
	for i, v := range values {
		labels = append(labels, blindLabel(fmt.Sprint("annotator", i), v))
	}
	return labels
}

func TestGroundTruth(t *testing.T) {
	yesNo, scale := rubricOf(t, CriterionEntry{Type: YesNo}), rubricOf(t, CriterionEntry{Type: Scale})
	signed := rubricOf(t, CriterionEntry{Type: Scale, Min: new(-2), Max: new(2)})
	tags := rubricOf(t, CriterionEntry{Type: MultiSelect, Options: []string{"b", "a"}})
	corrected := Label{Annotator: "ana", Value: No, Pick: AtRandom}
	withdrawn := Label{Annotator: "ana", Pick: AtRandom}
	picked := Label{Annotator: "ben", Value: No, Blind: true, Pick: ByScore}
	for name, c := range map[string]struct {
		rubric       Rubric
		labels       []Label
		value, blind Value
	}{
		"is the majority, not the newest":             {yesNo, oneEach(Yes, Yes, No), Yes, Yes},
		"is the level nearest the mean":               {scale, oneEach("1", "1", "5"), "2", "2"},
		"rounds up from over a half":                  {scale, oneEach("1", "2", "5"), "3", "3"},
		"rounds below zero too":                       {signed, oneEach("-2", "-2", "-1"), "-2", "-2"},
		"is the majority for each tag":                {tags, oneEach(`["a","b"]`, `["a"]`, `[]`), `["a"]`, `["a"]`},
		"is the newest text":                          {rubricOf(t, CriterionEntry{Type: Text}), oneEach(`"x"`, `"y"`), `"y"`, `"y"`},
		"counts an annotator once, however spelt":     {yesNo, []Label{blindLabel("ana", Yes), blindLabel("ana", Yes), blindLabel("Ana", No)}, No, No},
		"is nothing after clearing, and not no":       {yesNo, []Label{blindLabel("ana", Yes), blindLabel("ana", None)}, None, None},
		"keeps the blind label behind a correction":   {yesNo, []Label{blindLabel("ana", Yes), corrected}, No, Yes},
		"keeps a blind label withdrawn after a score": {yesNo, []Label{blindLabel("ana", Yes), withdrawn}, None, Yes},
		"is not blind for an item picked by score":    {yesNo, []Label{picked}, No, None},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, GroundTruth{Value: c.value, Blind: c.blind, Random: c.blind != None}, c.rubric.Settle(c.labels, []byte("item")))
		})
	}
}

func TestATieIsMarkedAndFallsEitherWayWhoeverLabelledFirst(t *testing.T) {
	for kind, pair := range map[Type][2]Value{YesNo: {No, Yes}, Scale: {"2", "3"}} {
		r, counts := rubricOf(t, CriterionEntry{Type: kind}), map[Value]int{}
		for i := range 1000 {
			item := []byte(strconv.Itoa(i))
			truth := r.Settle(oneEach(pair[0], pair[1]), item)
			require.True(t, truth.Unsettled)
			require.Equal(t, truth, r.Settle(oneEach(pair[1], pair[0]), item))
			counts[truth.Value]++
		}
		assert.InDelta(t, 500, counts[pair[0]], 50)
		assert.Equal(t, 1000, counts[pair[0]]+counts[pair[1]])
	}
}
