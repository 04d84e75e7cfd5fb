package scoring_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/llm/llmtest"
	"assize/backend/scoring"
)

var faults = map[string]llmtest.Reply{
	"prose": llmtest.Text("Well, it rather depends."), "an empty reply": llmtest.Empty(), "no done": llmtest.NoDone(),
	"404": llmtest.Status(404), "500": llmtest.Status(500), "503": llmtest.Status(503),
	"a dropped connection": llmtest.Drop(), "a prompt too long": llmtest.TooLong(),
}

// eachFault runs the cases at once, since they spend their time in pauses between retries.
func eachFault(t *testing.T, check func(*testing.T, *at.Bench, domain.Evaluator, llmtest.Reply)) {
	var cases sync.WaitGroup
	for name, fault := range faults {
		cases.Go(func() {
			t.Run(name, func(t *testing.T) {
				b := at.New(t, at.Items(1)...)
				b.Ollama.Always(llmtest.Verdict("no"))
				check(t, b, b.Judge(at.Correct, ""), fault)
			})
		})
	}
	cases.Wait()
}

func TestALastingFaultIsAnErrorThatTheNextRunRetries(t *testing.T) {
	eachFault(t, func(t *testing.T, b *at.Bench, e domain.Evaluator, fault llmtest.Reply) {
		b.Ollama.Always(fault)
		assert.Equal(t, domain.Progress{Total: 1, Errors: 1}, b.Run(e))
		assert.Zero(t, b.Score(e, 1).Verdict)
		assert.NotEmpty(t, b.Score(e, 1).Error)

		b.Ollama.Always(llmtest.Verdict("no"))
		assert.Equal(t, domain.Progress{Total: 1, Scored: 1}, b.Run(e), "the failure must not have been cached")
		assert.Equal(t, domain.No, b.Score(e, 1).Value)
	})
}

func TestAPassingFaultIsRetriedUnlessTheModelIsMissing(t *testing.T) {
	eachFault(t, func(t *testing.T, b *at.Bench, e domain.Evaluator, fault llmtest.Reply) {
		b.Ollama.Next(fault)
		b.Run(e)
		if strings.HasSuffix(t.Name(), "404") {
			assert.Contains(t, b.Score(e, 1).Error, "does not have the model")
		} else {
			assert.Equal(t, domain.No, b.Score(e, 1).Value, b.Score(e, 1).Error)
		}
	})
}

func TestEachTypeOfCriterionIsScoredOnce(t *testing.T) {
	b := at.New(t, append(at.Items(3), `{"inputs": {"question": "a test case"}}`)...)
	for _, criterion := range []int64{at.Correct, at.Quality, at.Faults, at.Comment} {
		e := b.Judge(criterion, "")
		assert.Equal(t, domain.Progress{Total: 3, Scored: 3}, b.Run(e))
		calls := b.Ollama.Calls()
		assert.Equal(t, domain.Progress{Total: 3, Reused: 3}, b.Run(e))
		assert.Equal(t, calls, b.Ollama.Calls())
	}
}

func TestEqualItemsAndEqualJudgesShareACall(t *testing.T) {
	b := at.New(t, slices.Repeat(at.Items(1), 5)...)
	assert.Equal(t, domain.Progress{Total: 5, Scored: 1, Reused: 4}, b.Run(b.Judge(at.Correct, "")))
	assert.Equal(t, domain.Progress{Total: 5, Reused: 5}, b.Run(b.Judge(at.Correct, "")))
	assert.Equal(t, 1, b.Ollama.Calls())
}

func TestAModelWithNewWeightsScoresAgain(t *testing.T) {
	b := at.New(t, at.Items(2)...)
	e := b.Judge(at.Correct, "")
	b.Run(e)
	b.Ollama.SetDigest("new-weights")
	assert.Equal(t, 2, b.Run(e).Scored)
	assert.Equal(t, "new-weights", b.Score(e, 1).ModelDigest)
}

func TestAnItemThatLacksAVariableIsAnErrorAndCostsNoCall(t *testing.T) {
	b := at.New(t, `{"output": "a", "reference_output": "r"}`, `{"output": "b"}`)
	e := b.Judge(at.Correct, "{{output}} {{reference_output}}")
	assert.Equal(t, domain.Progress{Total: 2, Scored: 1, Errors: 1}, b.Run(e))
	assert.Contains(t, b.Score(e, 2).Error, "reference_output")
	assert.Equal(t, 1, b.Ollama.Calls())
}

func TestAPromptHoldsTheItemAsPlainTextAndNoLabel(t *testing.T) {
	b := at.New(t, `{"inputs": {"q": "<b> & {{metadata.expert}}"}, "output": "=1+1", "metadata": {"expert": "SECRET"}, `+
		`"labels": [{"criterion": "correct", "value": true, "note": "SECRET"}, {"criterion": "comment", "value": "SECRET"}]}`)
	b.Run(b.Judge(at.Correct, ""))
	prompt := b.Ollama.Requests()[0].Prompt()
	assert.Contains(t, prompt, "<b> & {{metadata.expert}}")
	assert.NotContains(t, prompt, "SECRET")
}

func TestARunStopsWhenTheServerFailsEveryItem(t *testing.T) {
	b := at.New(t, at.Items(100)...)
	b.Ollama.Always(llmtest.Status(404))
	job, err := b.TryRun(scoring.Params{VersionID: b.Judge(at.Correct, "").InUse.ID})
	assert.ErrorContains(t, err, "The run stopped")
	assert.Equal(t, domain.Failed, job.State)
	assert.Less(t, b.Ollama.Calls(), 30)
}

func TestAHostThatOnlyTheFileNamesIsNeverCalled(t *testing.T) {
	b, elsewhere := at.New(t, at.Items(1)...), llmtest.New(t)
	e := b.Judge(at.Correct, "")
	e.InUse.Judge.Host = elsewhere.URL
	_, err := b.TryRun(scoring.Params{VersionID: b.Reword(e, "{{output}}").InUse.ID})
	assert.ErrorContains(t, err, "not in your settings")
	assert.Zero(t, elsewhere.Calls()+b.Ollama.Calls())
}

func TestAnExplanationIsKeptAndLeavesTheVerdict(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	e := b.Judge(at.Correct, "")
	_, err := b.Scorer.Explain(t.Context(), e.InUse.ID, 1)
	assert.Equal(t, domain.Conflict, domain.KindOf(err))

	b.Run(e)
	want := b.Score(e, 1)
	want.Rationale = llmtest.Rationale
	at.Must(b.Scorer.Explain(t.Context(), e.InUse.ID, 1))
	assert.Equal(t, want, b.Score(e, 1))
}
