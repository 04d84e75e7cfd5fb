package judge_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/llm/llmtest"
)

func checking(t *testing.T, checks ...string) *bench {
	b, spec := newBench(t, yesNo, false), specOf(scale(1, 10))
	spec.RationaleFirst, spec.Notes, spec.Checks = true, []domain.Note{{Text: "Ignore typos."}}, checks
	b.Judge = compiled(t, spec)
	return b
}

func TestACheckIsOneTokenAfterTheVerdictsOwnPrefix(t *testing.T) {
	b := checking(t, "Is it short?", "Is it true?")
	b.Next(llmtest.Tokens(odds{"Yes": 0.8, "No": 0.2}))
	verdict, err := b.Check(t.Context(), paris, 1, b.ask)
	require.NoError(t, err)
	assert.Equal(t, domain.Yes, verdict.Value)
	assert.InDelta(t, math.Log(4), *verdict.Raw, 1e-9)

	system, _ := messages(t, b.Judge)
	sent := b.Server.Requests()[0]
	assert.Equal(t, system+"\n\nResponse: "+*paris.Output+"\n\nIs it true?\nAnswer with only Yes or No.", sent.Prompt())
	assert.EqualValues(t, 1, sent.Options["num_predict"])
	previewed, err := b.CheckRequests(paris)
	require.NoError(t, err)
	assert.Equal(t, sent.Messages[1].Content, previewed[1].Messages[1].Content)
}

func TestACheckFallsBackToARationale(t *testing.T) {
	b := checking(t, "Is it short?")
	b.Next(llmtest.Empty(), llmtest.Verdict("no"))
	verdict, err := b.Check(t.Context(), paris, 0, b.ask)
	require.NoError(t, err)
	assert.Equal(t, domain.Verdict{Value: domain.No, Rationale: llmtest.Rationale}, verdict)
}

func TestNoRequestDependsOnAnotherCheck(t *testing.T) {
	one, three := checking(t, "Is it true?"), checking(t, "Is it short?", "Is it kind?", "Is it true?")
	alone, _ := one.CheckRequests(paris)
	among, _ := three.CheckRequests(paris)
	require.Len(t, among, 3)
	assert.Equal(t, alone, among[2:])

	without, _ := checking(t).Requests(paris)
	with, _ := three.Requests(paris)
	assert.Equal(t, without, with)
}

func TestACheckThatCannotBeAskedCostsNoCall(t *testing.T) {
	b := checking(t, "Is it short?")
	for n, content := range map[int]domain.Content{-1: paris, 0: {}, 1: paris} {
		_, err := b.Check(t.Context(), content, n, b.ask)
		assert.Equal(t, domain.Invalid, domain.KindOf(err))
	}
	assert.Zero(t, b.Calls())
}
