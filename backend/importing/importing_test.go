package importing_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/exploring"
	"assize/backend/filter"
	"assize/backend/importing"
	"assize/backend/reporting"
)

const header = "id,question,answer,expected,label.correct.ana,score.correct.gpt"

func counts(r importing.Result) []int { return []int{r.Items, r.Labels, r.Scores, r.Known} }

func TestASecondImportAddsOnlyWhatIsNew(t *testing.T) {
	b := at.Empty(t)
	rows := []string{header, "1,Why?,Because.,,yes,no", "1,Why?,Because.,,no,", "2,How?,So.,,,"}
	assert.Equal(t, []int{3, 2, 1, 0}, counts(b.Import("a.csv", rows...)), "equal rows are items of their own")
	before := b.Export(reporting.JSONLines)
	assert.Equal(t, []int{0, 0, 0, 3}, counts(b.Import("a.csv", rows...)))
	assert.Equal(t, before, b.Export(reporting.JSONLines))

	assert.Equal(t, []int{1, 1, 1, 3}, counts(b.Import("a.csv", header, "3,When?,Now.,,,", rows[1], rows[2], "2,How?,So.,,yes,yes")))
	assert.Equal(t, []int{3, 2, 1, 0}, counts(b.Import("another dataset.csv", rows...)))
}

func TestANewOutputIsANewItemWithNoLabelsInTheSameSplit(t *testing.T) {
	b := at.New(t, `{"id": "1", "split": "test", "inputs": {"q": "Why?"}, "output": "old", "labels": [{"criterion": "correct", "value": true}]}`)
	b.Import("items.jsonl", `{"id": "1", "inputs": {"q": "Why?"}, "output": "new"}`)
	assert.Zero(t, b.Truth(2, at.Correct))
	assert.Equal(t, domain.Test, at.Must(b.Reader().Item(2)).Split)
}

func TestASecondImportUndoesNoWorkDoneSince(t *testing.T) {
	line := `{"output": "x", "labels": [{"criterion": "correct", "annotator": "ana", "value": true}]}`
	b := at.New(t, line)
	b.Label("ana", 1, at.Correct, domain.No)
	edited := domain.Rubric{Type: domain.YesNo, Question: "Is it true?"}
	at.Must(defining.EditCriterion(t.Context(), b.Store, at.Correct, defining.CriterionEdit{Rubric: &edited}))

	req := at.Request("items.jsonl", line)
	req.Criteria = at.Must(importing.ReadCriteria(at.Source("criteria.json", at.Criteria)))
	assert.Zero(t, at.Must(importing.Import(t.Context(), b.Store, req)).Labels)
	assert.Equal(t, domain.No, b.Truth(1, at.Correct).Value)
	assert.Equal(t, edited.Question, at.Must(b.Reader().Criterion(at.Correct)).Question)
}

func TestAChangedReferenceMakesStaleTheScoresThatReadIt(t *testing.T) {
	b := at.Empty(t)
	b.Import("a.csv", header, "1,Why?,Because.,old,yes,yes", "2,How?,So.,same,no,no")
	reads, ignores := b.Judge(at.Correct, "{{output}} {{dataset.output}}"), b.Judge(at.Correct, "{{output}}")
	b.Run(reads)
	b.Run(ignores)

	assert.Equal(t, 1, b.Import("a.csv", header, "1,Why?,Because.,new,yes,yes", "2,How?,So.,same,no,no").References)
	assert.Equal(t, []bool{true, false, false}, []bool{b.Score(reads, 1).Stale, b.Score(reads, 2).Stale, b.Score(ignores, 1).Stale})
	assert.Equal(t, domain.Progress{Total: 2, Scored: 1, Reused: 1}, b.Run(reads))
	assert.False(t, b.Score(reads, 1).Stale)
}

func TestARefusedImportChangesNothing(t *testing.T) {
	b := at.New(t, `{"case": "q1", "split": "train", "output": "x"}`)
	b.Judge(at.Correct, "")
	before, catalog := b.Export(reporting.JSONLines), at.Must(exploring.ReadCatalog(t.Context(), b.Store))
	good := `{"inputs": {"new": "y"}, "output": "y", "labels": [{"criterion": "fresh", "value": true}]}`
	for cause, bad := range map[string]string{
		"line 2":                 `{"output": `,
		"3 or 4":                 `{"output": "z", "labels": [{"criterion": "quality", "value": "3 or 4"}]}`,
		"same case":              `{"case": "q1", "split": "test", "output": "z"}`,
		"runs in this benchmark": `{"output": "z", "scores": [{"criterion": "correct", "evaluator": "judge", "value": true}]}`,
	} {
		_, err := importing.Import(t.Context(), b.Store, at.Request("more.jsonl", good, bad))
		assert.ErrorContains(t, err, cause)
		assert.Equal(t, before, b.Export(reporting.JSONLines))
		assert.Equal(t, catalog, at.Must(exploring.ReadCatalog(t.Context(), b.Store)))
	}
}

// watched calls a function before each read of a file.
type watched struct {
	io.ReaderAt
	beforeRead func(offset int64)
}

func (w watched) ReadAt(p []byte, offset int64) (int, error) {
	w.beforeRead(offset)
	return w.ReaderAt.ReadAt(p, offset)
}

// importWhile imports 5,000 rows, more than two pieces, and calls meanwhile each time that it reads from the last tenth.
func importWhile(t *testing.T, b *at.Bench, meanwhile func()) (importing.Result, error) {
	line := `{"output": "x", "labels": [{"criterion": "correct", "value": true}]}`
	req := at.Request("large.jsonl", slices.Repeat([]string{line}, 5000)...)
	req.Source.Data = watched{req.Source.Data, func(offset int64) {
		if offset > req.Source.Size*9/10 {
			meanwhile()
		}
	}}
	return importing.Import(t.Context(), b.Store, req)
}

func TestLabelsKeepSavingWhileALargeImportStaysUnseen(t *testing.T) {
	b, saved := at.New(t, at.Items(1)...), 0
	result, err := importWhile(t, b, func() {
		b.Label("ana", 1, at.Correct, domain.Yes)
		saved++
		assert.Equal(t, 1, at.Must(b.Reader().Count(filter.Filter{})))
	})
	require.NoError(t, err)
	assert.Equal(t, 5000, result.Items)
	assert.GreaterOrEqual(t, saved, 2, "once while checking the file, and once while storing it")
	assert.Len(t, at.Must(b.Reader().LabelsOf([]int64{1}))[1], saved)
}

func TestRenamingACriterionDuringAnImportRefusesItRatherThanDropLabels(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	_, err := importWhile(t, b, func() {
		at.Must(defining.EditCriterion(t.Context(), b.Store, at.Correct, defining.CriterionEdit{Name: new("right")}))
	})
	assert.ErrorContains(t, err, "edited during the import")
	assert.Equal(t, 1, at.Must(b.Reader().Count(filter.Filter{})))
}

func TestACriteriaFileMayHaveAByteOrderMarkButNoNameTwice(t *testing.T) {
	assert.Len(t, at.Must(importing.ReadCriteria(at.Source("c.json", "\ufeff"+at.Criteria))), 4)
	_, err := importing.ReadCriteria(at.Source("c.json", strings.Replace(at.Criteria, "quality", "Correct", 1)))
	assert.ErrorContains(t, err, "twice")
}

func TestAFaultInACriteriaFileIsNamedWithItsLine(t *testing.T) {
	for cause, line := range map[string]string{"line 2: invalid character": `{"min": 1,}]`, "line 2: min cannot be a JSON string": `{"min": "one"}]`} {
		_, err := importing.ReadCriteria(at.Source("c.json", "[", line))
		assert.ErrorContains(t, err, cause)
	}
}

func TestTheDemoHasEachTypeNoScoresAndSaysWhoLabelledIt(t *testing.T) {
	b := at.Empty(t)
	result := at.Must(importing.Demo(t.Context(), b.Store))
	assert.GreaterOrEqual(t, result.Items, 150)
	assert.Zero(t, result.Scores)
	assert.Contains(t, at.Must(b.Reader().About()), "model-labelled")
	var types []domain.Type
	for _, c := range at.Must(b.Reader().Criteria()) {
		types = append(types, c.Type)
	}
	assert.Subset(t, types, []domain.Type{domain.YesNo, domain.Scale, domain.MultiSelect, domain.Text})

	_, err := importing.Demo(t.Context(), at.New(t, at.Items(1)...).Store)
	assert.ErrorContains(t, err, "items of its own")
}
