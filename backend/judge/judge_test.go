package judge_test

import (
	"context"
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/llm"
	"assize/backend/llm/llmtest"
)

var (
	yesNo   = domain.Rubric{Type: domain.YesNo, Question: "Is it relevant?"}
	comment = domain.Rubric{Type: domain.Text, Question: "What could be better?"}
	tags    = domain.Rubric{Type: domain.MultiSelect, Question: "What is wrong?", Answers: []domain.Answer{
		{Name: "rude", Meaning: "It insults the user."}, {Name: "vague"}, {Name: "false"},
	}}
	paris = domain.Content{Output: new("The capital of France is Paris.")}
)

func scale(lowest, highest int) domain.Rubric {
	return domain.Rubric{Type: domain.Scale, Question: "How good is it?", Min: lowest, Answers: make([]domain.Answer, highest-lowest+1)}
}

func item(t *testing.T, text string) (content domain.Content) {
	require.NoError(t, json.Unmarshal([]byte(text), &content))
	return content
}

// bench is a judge wired to a scripted Ollama.
type bench struct {
	*llmtest.Server
	*judge.Judge
	ollama *llm.Ollama
	// accepted counts the replies that a cache would keep.
	accepted int
}

func newBench(t *testing.T, rubric domain.Rubric, rationaleFirst bool) *bench {
	server := llmtest.New(t)
	ollama, err := llm.NewOllama(server.URL)
	require.NoError(t, err)
	ollama.Backoff = 0
	compiled, err := judge.Compile(domain.Judge{Model: llmtest.Model, Instructions: "{{output}}", Rubric: rubric, RationaleFirst: rationaleFirst})
	require.NoError(t, err)
	return &bench{Server: server, Judge: compiled, ollama: ollama}
}

func (b *bench) ask(ctx context.Context, req llm.Request, read func(llm.Reply) error) error {
	reply, err := b.ollama.Chat(ctx, req)
	if err == nil {
		err = read(reply)
	}
	if err == nil {
		b.accepted++
	}
	return err
}

func (b *bench) score(t *testing.T, replies ...llmtest.Reply) domain.Verdict {
	b.Next(replies...)
	verdict, err := b.Score(t.Context(), paris, b.ask)
	require.NoError(t, err)
	return verdict
}

type odds = map[string]float64

func TestYesOrNoIsReadFromEverySpellingOfItsToken(t *testing.T) {
	verdict := newBench(t, yesNo, false).score(t, llmtest.Tokens(odds{"No": 0.3, "Yes": 0.2, " yes": 0.2, "YES.": 0.1, "Not": 0.1, "Yesterday": 0.1}))
	assert.Equal(t, domain.Yes, verdict.Value)
	assert.InDelta(t, math.Log(0.5/0.3), *verdict.Raw, 1e-9)
	assert.InDeltaSlice(t, []float64{0.375, 0.625}, verdict.Probabilities, 1e-9)
}

func TestACertainAnswerStillHasFiniteLogOdds(t *testing.T) {
	verdict := newBench(t, yesNo, false).score(t, llmtest.Tokens(odds{"No": 1}))
	assert.Equal(t, domain.No, verdict.Value)
	assert.InDelta(t, -20.7, *verdict.Raw, 0.1)
}

func TestAScaleTakesTheLevelNearestItsExpectation(t *testing.T) {
	verdict := newBench(t, scale(1, 5), false).score(t, llmtest.Tokens(odds{"5": 0.4, "4": 0.3, "3": 0.3}))
	assert.Equal(t, domain.Value("4"), verdict.Value)
	assert.InDelta(t, 4.1, *verdict.Raw, 1e-6)
	assert.InDeltaSlice(t, []float64{0, 0, 0.3, 0.3, 0.4}, verdict.Probabilities, 1e-6)
}

func TestLettersStandForNumbersThatShareAFirstToken(t *testing.T) {
	b := newBench(t, scale(1, 10), false)
	assert.Equal(t, domain.Value("10"), b.score(t, llmtest.Tokens(odds{"J": 0.9, "1": 0.1})).Value)
	assert.Contains(t, b.Server.Requests()[0].Prompt(), "J = 10")
	assert.Equal(t, domain.Value("-2"), newBench(t, scale(-2, 2), false).score(t, llmtest.Verdict("A")).Value)
}

func TestAScaleWithMoreLevelsThanLettersIsAnsweredInJSON(t *testing.T) {
	b := newBench(t, scale(0, 100), false)
	assert.Equal(t, domain.Value("85"), b.score(t, llmtest.Verdict("85")).Value)
	assert.Equal(t, 1, b.Calls())
}

func TestAMultiSelectAsksAboutEachTagAfterTheSharedItem(t *testing.T) {
	b := newBench(t, tags, false)
	verdict := b.score(t, llmtest.Tokens(odds{"Yes": 0.9, "No": 0.1}), llmtest.Tokens(odds{"Yes": 0.2, "No": 0.8}), llmtest.Tokens(odds{"Yes": 0.6, "No": 0.4}))
	assert.Equal(t, domain.TagsValue([]string{"false", "rude"}), verdict.Value)
	assert.InDeltaSlice(t, []float64{0.9, 0.2, 0.6}, verdict.Probabilities, 1e-9)

	shared, _, _ := strings.Cut(b.Server.Requests()[0].Prompt(), *paris.Output)
	for i, sent := range b.Server.Requests() {
		rest, ok := strings.CutPrefix(sent.Prompt(), shared+*paris.Output)
		assert.True(t, ok)
		assert.Contains(t, rest, tags.Answers[i].Name)
		assert.Contains(t, rest, tags.Answers[i].Meaning)
	}
}

func TestNoTagApplyingIsAnAnswer(t *testing.T) {
	no := llmtest.Verdict("no")
	assert.Equal(t, domain.TagsValue(nil), newBench(t, tags, false).score(t, no, no, no).Value)
}

func TestOneFailedTagFailsTheItem(t *testing.T) {
	b := newBench(t, tags, false)
	b.Next(llmtest.Verdict("yes"), llmtest.TooLong())
	verdict, err := b.Score(t.Context(), paris, b.ask)
	assert.ErrorIs(t, err, llm.ErrTooLong)
	assert.Zero(t, verdict)
}

func TestWithoutUsableProbabilitiesAJudgeFallsBackToARationale(t *testing.T) {
	for name, first := range map[string]llmtest.Reply{
		"none":           llmtest.Text("Yes"),
		"an empty reply": llmtest.Empty(),
		"mostly prose":   llmtest.Tokens(odds{"The": 0.9, "Yes": 0.1}),
	} {
		verdict := newBench(t, yesNo, false).score(t, first, llmtest.Verdict("no"))
		assert.Equal(t, domain.Verdict{Value: domain.No, Rationale: llmtest.Rationale}, verdict, name)
	}
}

func TestATagThatFellBackLeavesTheItemWithoutProbabilities(t *testing.T) {
	yes := llmtest.Verdict("yes")
	verdict := newBench(t, tags, false).score(t, yes, llmtest.Empty(), yes, yes)
	assert.Nil(t, verdict.Probabilities)
	assert.Equal(t, "vague: "+llmtest.Rationale, verdict.Rationale)
}

func TestATextCriterionGetsAComment(t *testing.T) {
	verdict := newBench(t, comment, false).score(t, llmtest.Text("<think>Hm.</think>\nCite a source. "))
	assert.Equal(t, domain.Verdict{Value: domain.TextValue("Cite a source.")}, verdict)
}

func TestRequestsAreExactlyWhatScoreSends(t *testing.T) {
	for _, rubric := range []domain.Rubric{yesNo, scale(1, 5), scale(0, 9), scale(0, 10), scale(-3, 3), scale(0, 100), tags, comment} {
		for _, rationaleFirst := range []bool{false, true} {
			b := newBench(t, rubric, rationaleFirst)
			var sent []llm.Request
			verdict, err := b.Score(t.Context(), paris, func(ctx context.Context, req llm.Request, read func(llm.Reply) error) error {
				sent = append(sent, req)
				return b.ask(ctx, req, read)
			})
			require.NoError(t, err)
			previewed, err := b.Requests(paris)
			require.NoError(t, err)
			assert.Equal(t, previewed, sent)

			clean, _ := rubric.Clean()
			stored, err := clean.Check(verdict.Value)
			require.NoError(t, err)
			assert.Equal(t, stored, verdict.Value)
		}
	}
}

func TestAnExplanationIsAskedForTheVerdictThatWasGiven(t *testing.T) {
	b := newBench(t, tags, false)
	b.Next(llmtest.Cut("It never says"))
	text, err := b.Explain(t.Context(), paris, domain.Verdict{Value: domain.TagsValue([]string{"rude", "vague"})}, b.ask)
	require.NoError(t, err)
	assert.Equal(t, "It never says…", text)
	assert.Contains(t, b.Server.Requests()[0].Prompt(), "rude, vague")
	assert.Contains(t, b.Server.Requests()[0].Prompt(), "It insults the user.")

	for _, value := range []domain.Value{domain.None, domain.Yes} {
		_, err = b.Explain(t.Context(), paris, domain.Verdict{Value: value}, b.ask)
		assert.Equal(t, domain.Invalid, domain.KindOf(err))
	}
	b.Next(llmtest.Empty())
	_, err = b.Explain(t.Context(), paris, domain.Verdict{Value: domain.TagsValue(nil)}, b.ask)
	assert.ErrorContains(t, err, "empty")
}

func TestCompileRefusesAJudgeThatCouldNeverWork(t *testing.T) {
	for message, version := range map[string]domain.Judge{
		"not a variable":      {Rubric: yesNo, Instructions: "{{outptu}}"},
		"would not see":       {Rubric: yesNo, Instructions: "Judge it."},
		"broken tag":          {Rubric: yesNo, Instructions: "{{#history}}{{output}}"},
		"include other files": {Rubric: yesNo, Instructions: "{{output}} {{>judge.go}}"},
		"newer Assize":        {Rubric: yesNo, Instructions: "{{output}}", Layout: judge.ItemFirst + 1},
		"Use a scale":         {Rubric: domain.Rubric{Type: domain.Number, Question: "How long?"}, Instructions: "{{output}}"},
		"Write the question":  {Rubric: domain.Rubric{Type: domain.YesNo}, Instructions: "{{output}}"},
	} {
		_, err := judge.Compile(version)
		assert.ErrorContains(t, err, message)
		assert.Equal(t, domain.Invalid, domain.KindOf(err))
	}
}
