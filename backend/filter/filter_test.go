package filter

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
)

func TestAFilterSaysHowItsItemsWerePicked(t *testing.T) {
	search := Filter{Field: Anything, Op: Contains, Value: `"refund"`}
	assert.Equal(t, domain.AtRandom, Filter{}.Pick())
	assert.Equal(t, domain.AtRandom, And(InDataset(1), InSplit(domain.Test)).Pick())
	assert.Equal(t, domain.ByHand, search.Pick())
	assert.Equal(t, domain.ByScore, Filter{Any: []Filter{search, Not(Disagrees(1))}}.Pick())
	assert.Equal(t, domain.ByHand, Filter{}.Sorted(nil).Pick())
	assert.Equal(t, domain.ByScore, Filter{}.Sorted([]Order{{Field: Score, Version: 1}}).Pick())
}

func TestAScopeNamesADatasetAndASplit(t *testing.T) {
	datasets := []domain.Dataset{{ID: 7, Name: "Chats"}}
	f, err := Scope{Dataset: "chats", Split: "dev"}.Filter(datasets, nil)
	require.NoError(t, err)
	assert.Equal(t, And(InDataset(7), InSplit(domain.Valid)), f)
	_, err = Scope{Dataset: "mails"}.Filter(datasets, nil)
	assert.ErrorContains(t, err, "Choose from: Chats")
}
