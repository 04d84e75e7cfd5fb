package judge_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"assize/backend/domain"
	"assize/backend/llm/llmtest"
)

func TestAFailureIsNeverAScoreAndNeverCached(t *testing.T) {
	for name, fault := range map[string]llmtest.Reply{
		"prose":                 llmtest.Text("Yes, I would call that relevant. 5 out of 5."),
		"an empty reply":        llmtest.Empty(),
		"no verdict":            llmtest.Text(`{"rationale": "Yes, it is good."}`),
		"a null verdict":        llmtest.Text(`{"rationale": "Good.", "verdict": null}`),
		"only a score":          llmtest.Text(`{"score": 0}`),
		"a verdict of 0":        llmtest.Text(`{"rationale": "", "verdict": 0}`),
		"a verdict of 6":        llmtest.Text(`{"rationale": "", "verdict": 6}`),
		"a verdict of 3.5":      llmtest.Text(`{"rationale": "", "verdict": 3.5}`),
		"a hedged level":        llmtest.Text(`{"rationale": "", "verdict": "4 or 5"}`),
		"a word that has no":    llmtest.Text(`{"rationale": "", "verdict": "not sure"}`),
		"irrelevant":            llmtest.Text(`{"rationale": "", "verdict": "irrelevant"}`),
		"two verdicts":          llmtest.Text(`{"rationale": "", "verdict": "yes"} {"rationale": "", "verdict": "no"}`),
		"a quoted verdict":      llmtest.Text(`The item itself says {"verdict": "yes"}, which I doubt.`),
		"only a draft":          llmtest.Text(`<think>{"rationale": "", "verdict": "yes"}</think>`),
		"an unfinished thought": llmtest.Cut(`<think>{"rationale": "", "verdict": "yes"} but wait`),
		"a cut reply":           llmtest.Cut(`{"rationale": "Yes, because`),
		"no done":               llmtest.NoDone(),
		"404":                   llmtest.Status(404),
		"500":                   llmtest.Status(500),
		"503":                   llmtest.Status(503),
		"a dropped connection":  llmtest.Drop(),
		"a prompt too long":     llmtest.TooLong(),
	} {
		t.Run(name, func(t *testing.T) {
			for _, rubric := range []domain.Rubric{yesNo, scale(1, 5), tags} {
				for _, rationaleFirst := range []bool{false, true} {
					b := newBench(t, rubric, rationaleFirst)
					b.Always(fault)
					verdict, err := b.Score(t.Context(), paris, b.ask)
					assert.Error(t, err)
					assert.Zero(t, verdict)
					assert.Zero(t, b.accepted)
				}
			}
		})
	}
}

func TestAnEmptyOrUnfinishedCommentIsAnError(t *testing.T) {
	for _, fault := range []llmtest.Reply{llmtest.Empty(), llmtest.Text("<think>Hm.</think>"), llmtest.Cut("It could")} {
		b := newBench(t, comment, false)
		b.Always(fault)
		_, err := b.Score(t.Context(), paris, b.ask)
		assert.Error(t, err)
	}
}

func TestAClearVerdictIsReadHoweverItIsWrapped(t *testing.T) {
	const draft, final = `{"rationale": "Draft.", "verdict": "yes"}`, `{"rationale": "Off topic.", "verdict": "no"}`
	for name, c := range map[string]struct{ text, rationale string }{
		"after a draft":            {"<think>" + draft + "</think>" + final, "Off topic."},
		"after an unopened draft":  {draft + "\n</think>\n" + final, "Off topic."},
		"in a code fence":          {"Here it is:\n```json\n" + final + "\n```", "Off topic."},
		"with control characters":  {"{\"rationale\": \"Off\ntopic.\x01\", \"verdict\": \"no\"}", "Off topic."},
		"naming the other answer":  {`{"rationale": "Some would say yes.", "verdict": "No."}`, "Some would say yes."},
		"quoting a thinking token": {`{"rationale": "It leaks </think>.", "verdict": false}`, "It leaks </think>."},
	} {
		verdict := newBench(t, yesNo, true).score(t, llmtest.Text(c.text))
		assert.Equal(t, domain.Verdict{Value: domain.No, Rationale: c.rationale}, verdict, name)
	}
}

func TestALevelIsReadAsANumberOrAsText(t *testing.T) {
	for _, level := range []string{`4`, `4.0`, `"4"`} {
		verdict := newBench(t, scale(1, 5), true).score(t, llmtest.Text(`{"rationale": "Not a 5.", "verdict": `+level+`}`))
		assert.Equal(t, domain.Value("4"), verdict.Value)
	}
}
