package fit

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"assize/backend/domain"
)

// Versions in users' files rely on these values. If this fails, undo the change,
// and give the new measure a new name.
func TestTextSignalsNeverChange(t *testing.T) {
	data, err := os.ReadFile("testdata/text_signals.json")
	require.NoError(t, err)
	var golden []struct {
		Item    domain.Content
		Signals Signals
	}
	require.NoError(t, json.Unmarshal(data, &golden))
	require.NotEmpty(t, golden)
	for _, g := range golden {
		assert.InDeltaMapValues(t, g.Signals, TextSignals(g.Item), 1e-6)
	}
}

func TestOverlapIsFoundInAnyScript(t *testing.T) {
	for _, c := range []struct{ reference, same, other string }{
		{"The café opened in Zürich.", "ZURICH CAFE", "Lisbon bakery"},
		{"Столица Франции — Париж.", "в Париже", "в Берлине"},
		{"法国的首都是巴黎。", "首都是巴黎", "柏林"},
		{"عاصمة فرنسا هي باريس", "باريس", "برلين"},
		{"फ्रांस की राजधानी पेरिस है।", "पेरिस", "बर्लिन"},
		{"เมืองหลวงคือปารีส", "ปารีส", "โตไก"},
		{"프랑스의 수도는 파리입니다", "파리입니다", "베를린"},
	} {
		found := func(output string) float64 {
			return TextSignals(domain.Content{Output: &output, Reference: &c.reference})["text:found:reference"]
		}
		assert.Greater(t, found(c.same), 0.9, c.same)
		assert.Less(t, found(c.other), 0.1, c.other)
	}
}

func TestTextSignalsAreFiniteDescribedAndBlindToMetadata(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[ab1 .!\n]{0,30}`), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }))
		c := domain.Content{
			Inputs:  domain.Fields{{Name: rapid.String().Draw(t, "name"), Value: domain.TextValue(text.Draw(t, "input"))}},
			History: []domain.Message{{Content: text.Draw(t, "turn")}},
			Output:  new(text.Draw(t, "output")),
		}
		without := TextSignals(c)
		c.Reference, c.Metadata = new(text.Draw(t, "reference")), domain.Fields{{Name: "system", Value: `"v2"`}}
		for name, x := range TextSignals(c) {
			require.True(t, finite(x), name)
			require.NotEqual(t, name, Describe(name))
			before, had := without[name]
			require.Equal(t, !had, ReadsReference(name), name)
			require.True(t, !had || before == x, name)
		}
	})
}

func TestSignalsInPlainWords(t *testing.T) {
	assert.Equal(t, "share of the output's words found in question", Describe("text:found:input:question"))
	assert.Equal(t, "closeness in meaning of the output to the reference", Describe("embedding:reference"))
	assert.Equal(t, "the judge's verdict on rude", Describe("verdict:rude"))
	assert.True(t, ReadsReference("embedding:reference"))
	assert.False(t, ReadsReference("text:found:input:reference"))
}
