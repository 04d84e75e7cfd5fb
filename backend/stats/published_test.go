package stats

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
)

// published reads a public data set's items, which are not part of the project.
func published(t *testing.T, name string) (records []domain.Record) {
	t.Helper()
	root := os.Getenv("ASSIZE_TEST_DATA")
	if root == "" {
		t.Skip("Set ASSIZE_TEST_DATA to the folder of labelled data sets to run this test.")
	}
	file, err := os.Open(filepath.Join(root, name, "items.jsonl"))
	require.NoError(t, err)
	defer func() { require.NoError(t, file.Close()) }()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var record domain.Record
		require.NoError(t, decoder.Decode(&record))
		records = append(records, record)
	}
	return records
}

func TestGPT4OnPublishedLabelsMatchesScikitLearn(t *testing.T) {
	for _, c := range []struct {
		data, criterion string
		rubric          domain.Rubric
		n               int
		kappa           float64
		counts          [][]int
	}{
		{"nq301", "correct", yesNo, 1487, 0.695052, [][]int{{582, 89}, {137, 679}}},
		{"topicalchat", "overall", scale(1, 5), 357, 0.596474,
			[][]int{{35, 0, 5, 0, 0}, {51, 0, 30, 0, 6}, {38, 0, 37, 0, 8}, {6, 0, 36, 0, 27}, {2, 0, 32, 0, 44}}},
	} {
		var pairs []Pair
		for _, record := range published(t, c.data) {
			var labels []domain.Label
			for _, label := range record.Labels {
				if label.Criterion == c.criterion {
					labels = append(labels, domain.Label{Annotator: label.Annotator, Value: label.Value})
				}
			}
			for _, score := range record.Scores {
				if score.Criterion == c.criterion && score.Evaluator == "gpt-4" {
					pairs = append(pairs, Pair{record.Case, c.rubric.Settle(labels, nil).Value, score.Value})
				}
			}
		}
		a := Measure(c.rubric, pairs)
		t.Logf("%s: %.6f, from %.3f to %.3f", c.data, *a.Kappa, *a.Low, *a.High)

		assert.Equal(t, c.n, a.N)
		assert.InDelta(t, c.kappa, *a.Kappa, 1e-6)
		assert.Equal(t, c.counts, a.Tables[0].Counts)
	}
}

func TestTwoAnnotatorsOnPublishedLabelsMatchScikitLearn(t *testing.T) {
	var pairs []Pair
	for _, record := range published(t, "nq301") {
		by := map[string]domain.Value{}
		for _, label := range record.Labels {
			by[label.Annotator] = label.Value
		}
		pairs = append(pairs, Pair{record.Case, by["annotator1"], by["annotator2"]})
	}
	a := Measure(yesNo, pairs)

	assert.Equal(t, 1483, a.N)
	assert.InDelta(t, 0.734719, *a.Kappa, 1e-6)
}

func TestPublishedTieBreakersDoNotMoveAnnotatorAgreement(t *testing.T) {
	var items []Labelled
	for _, record := range published(t, "nq301") {
		item := Labelled{Case: record.Case}
		for _, label := range record.Labels {
			item.Values = append(item.Values, label.Value)
		}
		items = append(items, item)
	}
	a := AnnotatorAgreement(yesNo, items)
	t.Logf("%.4f, from %.3f to %.3f", *a.Kappa, *a.Low, *a.High)

	assert.InDelta(t, 0.7347, *a.Kappa, 0.005)
}
