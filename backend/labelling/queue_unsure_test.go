package labelling_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/labelling"
)

func TestUnsureItemsAreMixedInWithoutChangingTheRandomOnes(t *testing.T) {
	b := at.New(t, at.Population(300)...)
	b.Ollama.Answer(at.Skilled(0, at.Evenly(1)))
	e := b.Judge(at.Correct, "")
	b.Run(e)
	wanted := labelling.Wanted{Criteria: []int64{at.Correct}}
	plain := at.Must(labelling.Next(t.Context(), b.Store, "ana", wanted))
	wanted.Teach = e.InUse.ID
	mixed := at.Must(labelling.Next(t.Context(), b.Store, "ana", wanted))

	assert.ElementsMatch(t, plain.IDs, mixed.IDs)
	require.GreaterOrEqual(t, len(mixed.ByScore), 20)
	random := slices.DeleteFunc(slices.Clone(mixed.IDs[:40]), func(id int64) bool { return slices.Contains(mixed.ByScore, id) })
	assert.Equal(t, plain.IDs[:20], random)
	for _, id := range slices.DeleteFunc(slices.Clone(mixed.IDs[:40]), func(id int64) bool { return slices.Contains(random, id) }) {
		assert.Less(t, math.Abs(*b.Score(e, id).Raw), 0.6)
		assert.NotEqual(t, domain.Test, at.SplitOf(int(id)))
	}

	// What the unsure ones leave behind is easier than average, and so is no longer random.
	assert.Empty(t, plain.ByScore)
	b.Answer("ben", labelling.Answer{ItemID: mixed.ByScore[0], CriterionID: at.Correct, Value: domain.Yes, Pick: domain.ByScore})
	wanted.Teach = 0
	assert.ElementsMatch(t, mixed.ByScore, at.Must(labelling.Next(t.Context(), b.Store, "ana", wanted)).ByScore)

	wanted.Limit = 20
	assert.Equal(t, plain.IDs[:20], at.Must(labelling.Next(t.Context(), b.Store, "ana", wanted)).IDs)
}
