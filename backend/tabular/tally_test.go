package tabular_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/tabular"
)

// answers is a table with one column of answers to the criterion "c". Slashes part the values.
func answers(role, values string) string {
	return "output\t" + role + ".c.ana\na\t" + strings.ReplaceAll(values, "/", "\na\t") + "\n"
}

func TestAMissingCriterionIsWorkedOutFromAllItsValues(t *testing.T) {
	scale := func(low, high int) domain.CriterionEntry {
		return domain.CriterionEntry{Type: domain.Scale, Min: &low, Max: &high}
	}
	of := func(kind domain.Type, options ...string) domain.CriterionEntry {
		return domain.CriterionEntry{Type: kind, Options: options}
	}
	for _, c := range []struct {
		role, values string
		want         domain.CriterionEntry
	}{
		{"label", "Yes/n/TRUE/pass//0", of(domain.YesNo)},
		{"label", "0/1/1.0", of(domain.YesNo)},
		{"label", "2/4.0/3 - fair", scale(1, 5)},
		{"label", "0/1/2", scale(0, 2)},
		{"label", "7/7", scale(1, 7)},
		{"label", strings.Repeat("1/", 3000) + "10", scale(1, 10)},
		{"label", "rude, Vague/vague/(none)", of(domain.MultiSelect, "rude", "Vague")},
		{"label", `["a, b"]/[]`, of(domain.MultiSelect, "a, b")},
		{"label", "Too long, and it never answers the question/Fine", of(domain.Text)},
		{"score", "0.25/1/1e-05/0,5", of(domain.Number)},
		{"score", "12/4000", of(domain.Number)},
	} {
		t.Run(domain.Excerpt(c.values, 30), func(t *testing.T) {
			got := inspect(t, answers(c.role, c.values)).NewCriteria
			require.Len(t, got, 1)
			c.want.Name, c.want.Question = "c", got[0].Question
			assert.Equal(t, c.want, got[0])
			assert.NotEmpty(t, imported(t, answers(c.role, c.values)))
		})
	}
}

func TestValuesThatSettleNoTypeAreAProblemOfTheirColumn(t *testing.T) {
	for values, message := range map[string]string{
		"Supported/Not supported/Supported": `"Supported", "Not supported". Say which is which`,
		"yes/no/maybe":                      `row 4, column "label.c.ana": "maybe" is neither yes nor no`,
		"4/5/?":                             `row 4, column "label.c.ana": "?" is not a level`,
		"4/3.5":                             `row 3, column "label.c.ana": "3.5" is not a level`,
		"2/5000":                            "too wide for a scale",
	} {
		preview := inspect(t, answers("label", values))
		assert.Contains(t, preview.Problem, message)
		assert.Equal(t, preview.Problem, preview.Columns[1].Problem)
	}
}

func TestOwnWordsAreReadByAChosenTypeOrAKnownCriterion(t *testing.T) {
	src := source(answers("label", "Supported/Not supported"))
	first := func(kind domain.Type, known ...domain.Criterion) domain.RecordLabel {
		column := tabular.Column{Name: "label.c.ana", Role: tabular.RoleLabel, Criterion: "c", By: "ana", Type: kind}
		return importBy(t, src, tabular.Plan{Columns: []tabular.Column{column}}, known...)[0].Labels[0]
	}
	assert.Equal(t, domain.Value(`["Supported"]`), first(domain.MultiSelect).Value)
	assert.Equal(t, domain.Value(`"Supported"`), first(domain.Text).Value)
	assert.Equal(t, domain.RecordLabel{Criterion: "C", Annotator: "ana", Value: "2"},
		first(domain.Text, criterion(t, domain.CriterionEntry{Name: "C", Type: domain.Scale, Levels: []string{"not supported", "supported"}})))
}

func TestAValueThatAKnownCriterionRefusesIsNamedWithItsRowAndColumn(t *testing.T) {
	known, text := criterion(t, domain.CriterionEntry{Name: "c", Type: domain.Scale}), answers("label", "5/6")
	const message = `In row 3, column "label.c.ana": "6" is not a level of the scale from 1 to 5`
	assert.Contains(t, refusal(t, text, known), message)
	var last error
	for _, last = range tabular.Read(source(text), []domain.Criterion{known}, tabular.Plan{}) {
		if last != nil {
			break
		}
	}
	assert.ErrorContains(t, last, message)
}

func TestABlankColumnCreatesNoCriterion(t *testing.T) {
	assert.Empty(t, inspect(t, answers("label", " /")).NewCriteria)
	assert.Equal(t, []string{`{"output":"a"}`, `{"output":"a"}`}, imported(t, answers("label", " /")))
}
