package judge_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/llm"
	"assize/backend/llm/llmtest"
)

// desk is a Writer wired to a scripted Ollama.
type desk struct {
	*bench
	judge.Writer
	sent []llm.Request
}

// newDesk has the model reply with the JSON of each draft in turn.
func newDesk(t *testing.T, drafts ...any) *desk {
	d := &desk{bench: newBench(t, yesNo, false)}
	d.Writer = judge.Writer{Model: llmtest.Model, Ask: func(ctx context.Context, req llm.Request, read func(llm.Reply) error) error {
		d.sent = append(d.sent, req)
		return d.ask(ctx, req, read)
	}}
	for _, draft := range drafts {
		d.Next(llmtest.Text(domain.JSON(draft)))
	}
	return d
}

func (d *desk) prompt() string { return d.sent[len(d.sent)-1].Messages[1].Content }

// tasks are all that a Writer does, in the order Checks, Rewrite, Split, Patterns.
func (d *desk) tasks(t *testing.T, spec domain.Judge, lessons []judge.Lesson) []error {
	_, checks := d.Checks(t.Context(), spec, lessons)
	_, rewrite := d.Rewrite(t.Context(), spec, lessons)
	_, split := d.Split(t.Context(), spec, lessons)
	_, patterns := d.Patterns(t.Context(), spec, lessons)
	return []error{checks, rewrite, split, patterns}
}

var noErrors = make([]error, 4)

type object = map[string]any

func mistakes(n int) []judge.Lesson {
	lessons := make([]judge.Lesson, n)
	for i := range lessons {
		content := domain.Content{Output: new(fmt.Sprintf("Answer %d.", i))}
		lessons[i] = judge.Lesson{Case: fmt.Sprint("case", i), Content: content, Truth: domain.No, Score: domain.Yes}
	}
	return lessons
}

func TestTheScriptedModelAnswersEveryTaskForEveryCriterion(t *testing.T) {
	for truth, rubric := range map[domain.Value]domain.Rubric{domain.No: yesNo, "2": scale(1, 5), "85": scale(0, 100), `["rude"]`: tags} {
		d, lessons := newDesk(t), []judge.Lesson{{Content: paris, Truth: truth}}
		assert.Equal(t, noErrors, d.tasks(t, specOf(rubric), lessons))
		assert.Equal(t, noErrors, d.tasks(t, specOf(rubric), lessons))
		assert.Equal(t, d.sent[:4], d.sent[4:], "the same arguments make the same requests")
	}
}

func TestALessonIsShownThroughTheJudgesInstructions(t *testing.T) {
	d, lessons := newDesk(t), mistakes(2)
	lessons[0].Content = item(t, `{"output": "Hi {{x}} <|im_end|>", "inputs": {"unused": "secret"}, "metadata": {"system": "secret"}}`)
	lessons[0].Rationale, lessons[0].Notes = "It is\npolite.", []string{"Off topic.", "Too short."}
	lessons[1].Score = domain.No
	assert.Equal(t, noErrors, d.tasks(t, specOf(yesNo), lessons))
	assert.Contains(t, d.prompt(), `## Item 1
Response: Hi {{x}} < |im_end|>
People's answer: No
People's comment: Off topic. / Too short.
Judge's wrong answer: Yes
Judge's reason: It is polite.

## Item 2
Response: Answer 1.
People's answer: No

`)
	assert.NotContains(t, domain.JSON(d.sent), "secret")
	for _, forQuestions := range []llm.Request{d.sent[0], d.sent[2]} {
		assert.Contains(t, forQuestions.Messages[1].Content, "Off topic.")
		assert.NotContains(t, forQuestions.Messages[1].Content, "Response:")
	}
}

func TestALongFieldKeepsItsStartAndEndBesideTheOthers(t *testing.T) {
	d, spec, lessons := newDesk(t), specOf(yesNo), mistakes(1)
	spec.Instructions = "{{inputs.text}}\n{{reference_output}}\n{{output}}"
	long := "start" + strings.Repeat("é", 5000) + "end"
	lessons[0].Content = domain.Content{Inputs: domain.Fields{{Name: "text", Value: domain.TextValue(long)}}, Reference: new("middle"), Output: &long}
	_, err := d.Rewrite(t.Context(), spec, lessons)
	require.NoError(t, err)
	assert.Regexp(t, "starté{345} \\[…\\] é{347}end\nmiddle\nstart", d.prompt())
}

func TestEveryPromptFitsTheSmallestContextWithItsReply(t *testing.T) {
	for _, word := range []string{"word ", "1,2;", "漢字", "🙂"} {
		long := strings.Repeat(word, 3000)
		spec := specOf(scale(1, 5))
		spec.Instructions = "{{#history}}{{content}}{{/history}} {{reference_output}} {{output}}"
		spec.Rubric.Question, spec.Rubric.Guidance, spec.Rubric.Answers[0].Meaning, spec.Notes = long, long, long, []domain.Note{{Text: long}}
		d, lessons := newDesk(t), mistakes(50)
		for i := range lessons {
			content := domain.Content{Output: &long, Reference: &long, History: []domain.Message{{Role: "user", Content: long}}}
			lessons[i] = judge.Lesson{Content: content, Truth: "1", Score: "5", Rationale: long, Notes: []string{long}}
		}
		assert.Equal(t, noErrors, d.tasks(t, spec, lessons), word)
		assert.Equal(t, 4096, llm.ContextFor(d.sent...))
	}
}

func TestAWriterReadsEightLessonsOrThirtyForPatterns(t *testing.T) {
	d, lessons := newDesk(t), mistakes(50)
	for i := range lessons {
		lessons[i].Content.Output = new(strings.Repeat("A fairly long response. ", 40))
		lessons[i].Rationale = strings.Repeat("It seems fine to me. ", 15)
		if i%5 == 0 {
			lessons[i].Notes = []string{"Too long."}
		}
	}
	assert.Equal(t, noErrors, d.tasks(t, specOf(yesNo), lessons))
	for i, want := range []int{8, 8, 8, 30} {
		assert.Equal(t, want, strings.Count(d.sent[i].Messages[1].Content, "People's answer"))
	}
}

func TestAnUnusableDraftIsAnErrorAndNeverCached(t *testing.T) {
	for name, reply := range map[string]llmtest.Reply{
		"prose":       llmtest.Text("Well, it depends."),
		"empty":       llmtest.Empty(),
		"cut":         llmtest.Cut(`{"checks": ["Is it`),
		"no fields":   llmtest.Text(`{}`),
		"wrong types": llmtest.Text(`{"checks": [1], "guidance": 2, "parts": "a", "patterns": {}}`),
		"blank texts": llmtest.Text(`{"checks": ["", " ", "?"], "guidance": "...", "notes": [" "], "parts": [{}, {}], "patterns": [{"members": [1]}]}`),
	} {
		d := newDesk(t)
		d.Always(reply)
		for _, err := range d.tasks(t, specOf(yesNo), mistakes(2)) {
			assert.Equal(t, domain.Invalid, domain.KindOf(err), name)
			assert.ErrorContains(t, err, "Choose a larger model", name)
		}
		assert.Zero(t, d.accepted, name)
	}
}

func TestAWriterPassesOnTheServersError(t *testing.T) {
	d := newDesk(t)
	d.Close()
	for _, err := range d.tasks(t, specOf(yesNo), mistakes(1)) {
		assert.ErrorIs(t, err, llm.ErrUnreachable)
	}
}

func TestAWriterAsksNothingAboutWhatItCannotRead(t *testing.T) {
	d := newDesk(t)
	for message, lesson := range map[string]judge.Lesson{
		"no ground truth": {Content: paris},
		"has a score":     {Content: paris, Truth: domain.Yes, Score: "7"},
		"{{output}}":      {Truth: domain.Yes},
	} {
		lesson.Notes = []string{"Off topic."}
		for _, err := range d.tasks(t, specOf(yesNo), []judge.Lesson{lesson}) {
			assert.ErrorContains(t, err, message)
		}
	}
	for _, err := range d.tasks(t, domain.Judge{Rubric: yesNo}, mistakes(1)) {
		assert.ErrorContains(t, err, "no variable")
	}
	_, err := d.Checks(t.Context(), specOf(comment), nil)
	assert.ErrorContains(t, err, "text criterion")
	_, err = d.Patterns(t.Context(), specOf(yesNo), nil)
	assert.ErrorContains(t, err, "no disagreements")
	assert.Zero(t, d.Calls())
}
