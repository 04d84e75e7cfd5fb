package domain

import (
	"encoding/json"
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func itemOf(t *testing.T, text string) (item Item) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &item))
	return item
}

func TestCasesAreDealt403030(t *testing.T) {
	counts := map[Split]int{}
	for i := range 10000 {
		counts[SplitOf(strconv.Itoa(i))]++
	}
	assert.InDeltaMapValues(t, map[Split]int{Train: 4000, Valid: 3000, Test: 3000}, counts, 150)
}

func TestTheStableHashNeverChanges(t *testing.T) {
	// The first eight bytes of SHA-256 over each part's 64-bit length and text. Another value would move every user's splits.
	assert.Equal(t, uint64(0xcd3b7531024a4435), StableHash("split", "q1"))
}

func TestAFingerprintIgnoresSpellingOrderAndTheReference(t *testing.T) {
	item := itemOf(t, `{"inputs": {"a": "é", "b": [1, 2]}, "output": "x"}`)
	assert.Equal(t, item.Fingerprint(), itemOf(t, `{"inputs": {"b":[1,2], "a": "\u00e9"}, "output": "x", "reference_output": "r"}`).Fingerprint())
	assert.NotEqual(t, item.Fingerprint(), itemOf(t, `{"inputs": {"a": "é", "b": [1, 2]}, "output": "y"}`).Fingerprint())
	assert.NotEqual(t, itemOf(t, `{"output": ""}`).Fingerprint(), itemOf(t, `{}`).Fingerprint())
}

func TestACaseComesFromTheInputsOrElseTheOutput(t *testing.T) {
	caseOf := func(input, output string) string {
		return itemOf(t, fmt.Sprintf(`{"inputs": {"q": %q}, "output": %q}`, input, output)).DerivedCase()
	}
	assert.Equal(t, caseOf("why?", "a"), caseOf("why?", "b"))
	assert.NotEqual(t, caseOf("why?", "a"), caseOf("how?", "a"))
	assert.NotEqual(t, caseOf("", "a"), caseOf("", "b"))
}

func TestACaseIgnoresHowAFileSpeltItsInput(t *testing.T) {
	plain, saved := itemOf(t, `{"inputs": {"q": "Où?", "n": 7}}`), itemOf(t, `{"inputs": {"N": "7", "Q": " Ou\u0300?\n"}}`)
	assert.Equal(t, plain.DerivedCase(), saved.DerivedCase())
}
