package tabular_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/tabular"
)

func requireClear(t *testing.T, err error) {
	if err != nil {
		require.Equal(t, domain.Invalid, domain.KindOf(err), err)
	}
}

func FuzzAPortableFileIsReadWholeOrRefusedClearly(f *testing.F) {
	f.Add(`{"format": "assize-benchmark", "version": 1, "criteria": [{"name": "ok", "type": "yes_no", "question": "?", "version": 1,
		"evaluators": [{"name": "e", "kind": "code", "in_use": 1, "versions": [{"number": 1, "code": {"source": ["a", "b"]}}]}]}],
		"slices": [{"name": "s", "filter": {"not": {"field": "dataset", "op": "is", "value": "d"}}}], "items": [{"output": "a"}, {"inputs": {"q": 1}}]}`)
	f.Add(`{"items": [], "version": 2, "format": "assize-benchmark"}`)
	f.Fuzz(func(t *testing.T, text string) {
		if !tabular.IsPortable(source(text)) {
			return
		}
		_, items, err := tabular.ReadPortable(source(text))
		if requireClear(t, err); err != nil {
			return
		}
		for _, err := range tabular.PortableRows(source(text), nil) {
			requireClear(t, err)
			items--
		}
		require.GreaterOrEqual(t, items, 0)
	})
}

func FuzzAReviewHasOnlyValidAnswers(f *testing.F) {
	criteria := []domain.Criterion{{Name: "ok", Type: domain.YesNo, Answers: []domain.Answer{{Name: "No"}, {Name: "Yes"}}}}
	f.Add("Criterion,Your correction,Your comment,Your name,Assize key\nok,yes,Why,Maria,review-1-00-0\nother,no,,,\n")
	f.Add("\"Your correction:\nok\";Assize key\nn;review-2-00-0\n")
	f.Fuzz(func(t *testing.T, text string) {
		review, err := tabular.ReadReview(source(text), criteria)
		requireClear(t, err)
		for _, remark := range review.Remarks {
			require.NotEmpty(t, remark.Key)
			require.True(t, remark.Comment != "" || remark.Value == domain.Yes || remark.Value == domain.No)
		}
	})
}
