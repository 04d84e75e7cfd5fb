package labelling_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/labelling"
)

func TestLabelsAreAppendedAndClearingIsNotNo(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	for _, value := range []domain.Value{domain.Yes, domain.No, domain.None} {
		b.Label("ana", 1, at.Correct, value)
		assert.Equal(t, domain.GroundTruth{Value: value, Blind: value}, b.Truth(1, at.Correct))
	}
	assert.Len(t, at.Must(b.Reader().LabelsOf([]int64{1}))[1], 3)
}

func TestANewLabelOverrulesOneFromAClockThatRunsAhead(t *testing.T) {
	b := at.New(t, `{"output": "x", "labels": [{"criterion": "correct", "annotator": "ana", "value": true, "time": "2200-01-01T00:00:00Z"}]}`)
	b.Label("ana", 1, at.Correct, domain.No)
	assert.Equal(t, domain.No, at.Must(labelling.Show(t.Context(), b.Store, "ana", labelling.WantedTask{ID: 1})).Own[0].Value)
}

func TestWhatIsNotAnAnswerIsRefused(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	for kind, answer := range map[domain.Kind]labelling.Answer{
		domain.Invalid:  {ItemID: 1, CriterionID: at.Quality, Value: "4"},
		domain.NotFound: {ItemID: 2, CriterionID: at.Quality, Value: "3"},
	} {
		_, err := labelling.Save(t.Context(), b.Store, "ana", answer)
		assert.Equal(t, kind, domain.KindOf(err))
	}
	assert.Empty(t, at.Must(b.Reader().LabelledCounts()))
}

func TestALabelIsBlindUntilItsAnnotatorHasSeenAnotherAnswer(t *testing.T) {
	b := at.New(t, `{"output": "unseen"}`,
		`{"output": "scored", "scores": [{"criterion": "correct", "evaluator": "gpt", "value": true}]}`,
		`{"output": "labelled", "labels": [{"criterion": "correct", "annotator": "ben", "value": true}]}`)
	for item, staysBlind := range map[int64]bool{1: true, 2: false, 3: false} {
		assert.True(t, b.Label("ana", item, at.Correct, domain.No).Blind)
		review := labelling.Answer{ItemID: item, CriterionID: at.Correct, Value: domain.Yes, Pick: domain.ByHand, Reviewing: true}
		assert.Equal(t, staysBlind, b.Answer("ana", review).Blind)
		assert.Equal(t, staysBlind, b.Label("ana", item, at.Correct, domain.Yes).Blind, "going back to Label does not undo having seen it")
	}
	assert.Equal(t, domain.GroundTruth{Value: domain.Yes, Blind: domain.No}, b.Truth(2, at.Correct))
}

func TestTheQueueIsShuffledAndHoldsWhatTheAnnotatorHasLeft(t *testing.T) {
	b := at.New(t, append(at.Items(20), `{"inputs": {"question": "a test case"}}`)...)
	next := func() labelling.Queue {
		return at.Must(labelling.Next(t.Context(), b.Store, "ana", labelling.Wanted{Criteria: []int64{at.Correct, at.Comment}}))
	}
	ids := next().IDs
	require.Len(t, ids, 20)
	assert.False(t, slices.IsSorted(ids))

	b.Label("ana", ids[0], at.Correct, domain.Yes)
	b.Label("ben", ids[1], at.Correct, domain.Yes)
	b.Label("ana", ids[2], at.Correct, domain.Yes)
	b.Label("ana", ids[2], at.Correct, domain.None)
	assert.Equal(t, labelling.Queue{IDs: append(ids[2:], ids[1]), Total: 20, Pick: domain.AtRandom, ByScore: []int64{}}, next())
}
