package aligning_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ollama/ollama/api"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/aligning"
	at "assize/backend/assizetest"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/labelling"
	"assize/backend/llm/llmtest"
	"assize/backend/reporting"
)

func TestALenientJudgeIsCalibratedAndTheResultWaitsToBeAccepted(t *testing.T) {
	b := newBench(t)
	b.Ollama.Answer(at.Skilled(6, at.Evenly(2)))
	e := b.Judge(at.Correct, "")
	report := b.align(only())

	assert.Less(t, *b.onTest(report.From).Kappa, 0.1)
	assert.Greater(t, *b.onTest(report.To).Kappa, 0.8)
	assert.Equal(t, 50, b.onTest(report.To).N)
	assert.Equal(t, 150, b.Ollama.Calls(), "both versions share each answer")
	assert.True(t, b.version(report.To).Tuned)
	assert.Equal(t, report.Steps, at.Must(b.Aligner.Origin(t.Context(), report.To.VersionID)).Steps)

	assert.Equal(t, 1, at.Must(b.Reader().Evaluator(e.ID)).InUse.Number)
	assert.True(t, at.Must(b.Aligner.Decide(t.Context(), aligning.Decision{CriterionID: at.Correct, Accept: true})).Decided)
	assert.Equal(t, 2, at.Must(b.Reader().Evaluator(e.ID)).InUse.Number)
}

func TestEachStepIsKeptWhereItIsTheOneThatHelps(t *testing.T) {
	for name, c := range map[string]struct {
		helps string
		holds func(domain.Judge) bool
	}{
		"Race of models":               {"wise", func(j domain.Judge) bool { return strings.HasPrefix(j.Model, "wise") }},
		"Examples":                     {"Here are examples", func(j domain.Judge) bool { return len(j.Examples) == 4 }},
		"Rules from the disagreements": {llmtest.Guidance, func(j domain.Judge) bool { return len(j.Notes) > 0 }},
		"Checklist":                    {llmtest.Checks[0], func(j domain.Judge) bool { return len(j.Checks) > 0 && j.Checks[0] == llmtest.Checks[0] }},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			for _, model := range []string{"dull:1b", "dim:1b", "wise:1b"} {
				b.Ollama.Install(api.ListModelResponse{Name: model, Digest: model})
			}
			b.Ollama.Answer(skilledWhen(c.helps))
			b.Judge(at.Correct, "")
			report := b.align(only(aligning.Optional...))
			assert.True(t, step(t, report, name).Kept)
			assert.True(t, c.holds(*b.version(report.To).Judge))
			assert.Greater(t, *b.onTest(report.To).Kappa, 0.65)
		})
	}
}

func TestNoItemIsJudgedWithItsOwnLabelInThePromptAndTheTestSplitTeachesNothing(t *testing.T) {
	designs := map[bool]string{}
	for _, flipped := range []bool{false, true} {
		label := func(id int) bool { return at.IsCorrect(id) != (flipped && at.SplitOf(id) == domain.Test) }
		b := bench{at.New(t, at.Population(150, at.Said(label))...), t}
		b.Ollama.Answer(skilledWhen("Here are examples"))
		b.Judge(at.Correct, "")
		version := b.version(b.align(only(aligning.Optional...)).To)
		designs[flipped] = domain.JSON(version.Design)

		require.NotEmpty(t, version.Judge.Examples)
		for _, req := range b.Ollama.Requests() {
			for _, example := range version.Judge.Examples {
				if req.Logprobs {
					assert.Less(t, strings.Count(req.Prompt(), *example.Content.Output), 2)
				}
			}
		}
	}
	assert.Equal(t, designs[false], designs[true])
}

func TestAGoodEvaluatorIsKept(t *testing.T) {
	b := newBench(t, at.Scored(at.WrongEvery(10)))
	report := b.align(only(aligning.Optional...))
	assert.Nil(t, report.To)
	assert.Equal(t, "imported", report.Best.Evaluator)
	assert.Contains(t, report.Summary, "stays as it is")
	assert.Zero(t, b.Ollama.Calls())
}

func wordyWhenWrong(t *testing.T) bench {
	lines := at.Population(150, at.Said(at.IsCorrect))
	for i := range lines {
		if !at.IsCorrect(i + 1) {
			lines[i] = strings.Replace(lines[i], "answer", "well, it is hard to say, but one possible answer", 1)
		}
	}
	return bench{at.New(t, lines...), t}
}

func TestAJudgeThatAddsNothingToTheTextGivesWayToTheBaseline(t *testing.T) {
	b := wordyWhenWrong(t)
	b.Judge(at.Correct, "")
	report := b.align(only("text"))
	assert.NotNil(t, report.To)
	assert.Equal(t, "baseline", report.Best.Evaluator)
}

func TestWithNoModelTheBaselineLearnsFromTheText(t *testing.T) {
	b := wordyWhenWrong(t)
	b.Ollama.Close()
	report := b.align(only("text"))
	assert.Equal(t, "baseline", report.Best.Evaluator)
	assert.Equal(t, 1.0, *b.onTest(report.Best).Kappa)
	assert.Equal(t, reporting.Trusted, b.onTest(report.Best).Trust.Status)
	assert.NotEmpty(t, at.Must(reporting.LeaningOf(t.Context(), b.Store, report.Best.VersionID)).Warning)
	assert.Equal(t, report.Best, b.align(only("text")).Best, "the same labels make no new version")
}

func TestAnotherEvaluatorsScoresServeAsASignalAndOutdateWhatReadThem(t *testing.T) {
	b := newBench(t, at.Scored(at.IsCorrect))
	b.Ollama.Answer(at.Skilled(0, at.Evenly(0.2)))
	b.Judge(at.Correct, "")
	params := only("evaluators")
	for _, s := range b.align(params).Steps {
		assert.NotEqual(t, "Other evaluators", s.Name, "a judge that needs imported scores could score no new item")
	}
	params.Imported = true
	report := b.align(params)
	assert.Contains(t, report.Warnings[0], "can score no item that lacks one")
	assert.Equal(t, 1.0, *b.onTest(report.To).Kappa)
	score, _, err := b.Reader().Score(report.To.VersionID, 3)
	require.NoError(t, err)
	assert.Contains(t, score.Rationale, "the score of “imported”")

	b.Import("items.jsonl", at.Population(150, at.Scored(at.WrongEvery(30)), at.Said(at.IsCorrect))...)
	assert.Equal(t, 5, b.onTest(report.To).Stale)
}

func TestEmbeddingsServeWhereSuchAModelIsInstalled(t *testing.T) {
	b := newBench(t, func(id int) string {
		return fmt.Sprintf(`, "reference_output": %q`, map[bool]string{true: fmt.Sprintf("answer %04d.", id), false: "something else"}[at.IsCorrect(id)])
	})
	b.Ollama.InstallEmbedder(llmtest.Embedder)
	b.Ollama.Answer(at.Skilled(0, at.Evenly(0.2)))
	b.Judge(at.Correct, "{{output}}")
	report := b.align(only("embeddings"))
	assert.Contains(t, b.version(report.To).Embedder, llmtest.Embedder)
	assert.Greater(t, *b.onTest(report.To).Kappa, 0.9)
}

func TestAJudgeThatRunsAgainstTheLabelsIsNotTurnedRound(t *testing.T) {
	b := newBench(t)
	b.Ollama.Answer(at.Skilled(0, at.Evenly(-2)))
	b.Judge(at.Correct, "")
	report := b.align(only())
	require.Len(t, report.Warnings, 1)
	assert.Contains(t, report.Warnings[0], "run against the labels")
	assert.Less(t, *b.onTest(report.Best).Kappa, 0.0)
}

func TestAWriterThatFailsCostsOnlyItsStep(t *testing.T) {
	b := newBench(t)
	skilled := at.Skilled(6, at.Evenly(2))
	b.Ollama.Answer(func(req llmtest.Request) llmtest.Reply {
		if !req.Logprobs {
			return llmtest.Text("I would rather not.")
		}
		return skilled(req)
	})
	b.Judge(at.Correct, "")
	report := b.align(only("checklist"))
	assert.Nil(t, step(t, report, "Checklist").Kappa)
	assert.NotNil(t, report.To)
}

func TestWhenTheTimeIsUpItSaysSoAndKeepsTheAnswers(t *testing.T) {
	b := newBench(t)
	b.Judge(at.Correct, "")
	b.Ollama.Always(llmtest.Hang())
	params := only()
	params.Minutes = 0.002
	assert.ErrorContains(t, do(b, b.Aligner.AlignJob, params), "in the time given")
}

func TestTooFewLabelsGetACountOfThoseStillNeeded(t *testing.T) {
	few := bench{at.New(t, at.Population(18, at.Said(at.IsCorrect))...), t}
	assert.ErrorContains(t, do(few, few.Aligner.AlignJob, only()), "Label 8 more")
	alike := bench{at.New(t, at.Population(60, at.Said(func(int) bool { return true }))...), t}
	assert.ErrorContains(t, do(alike, alike.Aligner.AlignJob, only()), "Label 3 more whose answer is No")
	assert.Empty(t, at.Must(alike.Reader().Evaluators()))
}

func TestScalesAndTagsAreAlignedToo(t *testing.T) {
	b := bench{at.New(t, at.Population(90, func(id int) string {
		return fmt.Sprintf(`, "labels": [{"criterion": "quality", "value": %d}, {"criterion": "faults", "value": %s}]`,
			1+id%2*2, map[bool]string{true: `["rude"]`, false: `[]`}[at.IsCorrect(id)])
	})...), t}
	for _, criterion := range []int64{at.Quality, at.Faults} {
		params := only(aligning.Optional...)
		params.CriterionID, params.Models = criterion, []string{llmtest.Model}
		report := b.align(params)
		assert.Equal(t, "judge", report.From.Evaluator)
		assert.NotNil(t, step(t, report, "Examples").Kappa)
		assert.Equal(t, 30, b.onTest(report.Best).N)
	}
}

func TestAJudgeThatReadsAnotherRunsItFirstAndCanDoWithoutIt(t *testing.T) {
	b := newBench(t)
	b.Ollama.Answer(skilledWhen("Wisely"))
	e := b.Judge(at.Correct, "")
	b.Run(b.Judge(at.Correct, "Wisely: {{output}}"))
	params := only("evaluators")
	params.Accept = true
	require.NotEmpty(t, b.version(b.align(params).To).Fit.Sources())

	b.Import("items.jsonl", at.Population(160, at.Said(at.IsCorrect))...)
	e = at.Must(b.Reader().Evaluator(e.ID))
	assert.Zero(t, b.Run(e).Errors)
	assert.Empty(t, b.version(b.align(only()).To).Fit.Sources())
}

func TestAligningAgainTakesInNewLabels(t *testing.T) {
	b := bench{at.New(t, at.Population(60, at.Said(at.IsCorrect))...), t}
	b.Ollama.Answer(at.Skilled(6, at.Evenly(2)))
	b.Judge(at.Correct, "")
	params := only()
	params.Accept = true
	assert.Equal(t, 40, b.version(b.align(params).To).Fit.Labels)
	assert.Nil(t, b.align(params).To)
	b.Import("items.jsonl", at.Population(150, at.Said(at.IsCorrect))...)
	assert.Equal(t, 100, b.version(b.align(params).To).Fit.Labels)
}

func TestLabelsCorrectedToTheJudgesAnswerDoNotFlatterIt(t *testing.T) {
	b := newBench(t, at.Scored(at.WrongEvery(4)))
	before := *step(t, b.align(only()), "In use").Kappa
	for id := 4; id <= 150; id += 4 {
		b.Answer("ana", labelling.Answer{ItemID: int64(id), CriterionID: at.Correct, Value: domain.BoolValue(!at.IsCorrect(id)), Pick: domain.ByScore, Reviewing: true})
	}
	assert.Equal(t, before, *step(t, b.align(only()), "In use").Kappa)
}

func TestAcceptingKeepsAnUnsavedEditAsAVersion(t *testing.T) {
	b := newBench(t)
	b.Ollama.Answer(at.Skilled(6, at.Evenly(2)))
	e := b.Judge(at.Correct, "")
	b.align(only())
	draft := *e.InUse.Judge
	draft.Instructions = "Mine: {{output}}"
	at.Must(defining.EditEvaluator(t.Context(), b.Store, e.ID, defining.EvaluatorEdit{Draft: &draft}))
	at.Must(b.Aligner.Decide(t.Context(), aligning.Decision{CriterionID: at.Correct, Accept: true}))
	e = at.Must(b.Reader().Evaluator(e.ID))
	assert.Equal(t, 2, e.InUse.Number)
	assert.Nil(t, e.Draft)
	assert.Equal(t, draft.Instructions, at.Must(b.Reader().Versions(e.ID))[2].Judge.Instructions)
}
