package defining_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	at "assize/backend/assizetest"
	"assize/backend/defining"
	"assize/backend/domain"
)

func edit(t *testing.T, b *at.Bench, id int64, entry domain.CriterionEntry) (domain.Criterion, error) {
	entry.Name, entry.Question = "c", "Reworded?"
	return defining.EditCriterion(t.Context(), b.Store, id, defining.CriterionEdit{Rubric: new(at.Must(entry.Criterion()).Rubric)})
}

func answered(t *testing.T) *at.Bench {
	return at.New(t, `{"output": "x", "labels": [{"criterion": "quality", "value": 3}], "scores": [{"criterion": "faults", "evaluator": "gpt", "value": ["rude"]}]}`)
}

func TestAnEditThatWouldLoseOrChangeAnAnswerIsRefused(t *testing.T) {
	b := answered(t)
	before := at.Must(b.Reader().Criteria())
	for name, c := range map[string]struct {
		id    int64
		entry domain.CriterionEntry
	}{
		"another type":          {at.Quality, domain.CriterionEntry{Type: domain.Text}},
		"a shorter scale":       {at.Quality, domain.CriterionEntry{Type: domain.Scale, Max: new(2)}},
		"a reversed scale":      {at.Quality, domain.CriterionEntry{Type: domain.Scale, Levels: []string{"good", "fair", "bad"}}},
		"a level put in below":  {at.Quality, domain.CriterionEntry{Type: domain.Scale, Levels: []string{"awful", "bad", "fair", "good"}}},
		"dropping a scored tag": {at.Faults, domain.CriterionEntry{Type: domain.MultiSelect, Options: []string{"vague"}}},
	} {
		_, err := edit(t, b, c.id, c.entry)
		assert.Equal(t, domain.Conflict, domain.KindOf(err), name)
	}
	assert.Equal(t, before, at.Must(b.Reader().Criteria()))
}

func TestAnEditThatKeepsTheAnswersIsANewVersionThatJudgesFollow(t *testing.T) {
	b := answered(t)
	e := b.Judge(at.Quality, "")
	reworded := at.Must(edit(t, b, at.Quality, domain.CriterionEntry{Type: domain.Scale, Levels: []string{"poor", "fair", "great"}}))
	assert.Equal(t, 2, reworded.Version)
	assert.Equal(t, e, at.Must(b.Reader().Evaluator(e.ID)), "a judge keeps its own wording")
	assert.Equal(t, 2, b.Label("ana", 1, at.Quality, "3").CriterionVersion)

	longer := at.Must(edit(t, b, at.Quality, domain.CriterionEntry{Type: domain.Scale}))
	assert.Equal(t, longer.Rubric, at.Must(b.Reader().Evaluator(e.ID)).InUse.Judge.Rubric)
	assert.Equal(t, domain.Value("3"), b.Truth(1, at.Quality).Value)
}

func TestAnArchivedCriterionKeepsItsLabelsAndItsName(t *testing.T) {
	b := answered(t)
	c := at.Must(defining.EditCriterion(t.Context(), b.Store, at.Quality, defining.CriterionEdit{Archived: new(true)}))
	assert.Equal(t, domain.Value("3"), b.Truth(1, at.Quality).Value)
	_, err := defining.AddCriterion(t.Context(), b.Store, domain.Criterion{Name: "QUALITY", Rubric: c.Rubric})
	assert.ErrorContains(t, err, "Restore it")
}

func TestAVersionIsTunedOnceThereWereResultsToLookAt(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	second := b.Reword(b.Judge(at.Correct, ""), "Second: {{output}}")
	assert.False(t, second.InUse.Tuned)
	b.Run(second)
	third := b.Reword(second, "Third: {{output}}")
	assert.True(t, third.InUse.Tuned)
	assert.Equal(t, second.InUse, b.Reword(third, "Second: {{output}}").InUse, "the same judge is the same version")
}

func TestAPreviewIsExactlyWhatTheModelIsSent(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	e := b.Judge(at.Correct, "")
	b.Run(e)
	judge := *e.InUse.Judge
	preview := at.Must(defining.PreviewJudge(t.Context(), b.Store, judge, 1))
	assert.JSONEq(t, domain.JSON(b.Ollama.Requests()[0].Messages), domain.JSON(preview.Prompts[0]))

	judge.Instructions = "{{output}} {{inputs.questoin}}"
	preview = at.Must(defining.PreviewJudge(t.Context(), b.Store, judge, 1))
	assert.Equal(t, []string{"inputs.questoin"}, preview.Unknown)
	assert.NotEmpty(t, preview.Problem)
}
