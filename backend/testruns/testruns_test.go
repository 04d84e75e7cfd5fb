package testruns_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/llm/llmtest"
	"assize/backend/prompting"
	"assize/backend/reporting"
	"assize/backend/slicing"
	"assize/backend/testruns"
)

func compared(t *testing.T, b *at.Bench, from, to domain.Run) []reporting.Line {
	return at.Must(reporting.CompareRuns(t.Context(), b.Store, reporting.WantedRuns{From: from.ID, To: to.ID})).Lines
}

func finish(t *testing.T, b *at.Bench, ids ...int64) domain.Run {
	_, err := b.Jobs.Run(t.Context(), at.Must(b.Tester.Job(t.Context(), testruns.Params{RunIDs: ids})), func(domain.Progress) {})
	require.NoError(t, err)
	return at.Must(b.Reader().Run(ids[0]))
}

func TestSystemsMeansAreThoseOfThePublishedFile(t *testing.T) {
	folder := at.Published(t, "dialsummeval")
	text := string(at.Must(os.ReadFile(filepath.Join(folder, "items.jsonl"))))
	// With three raters, the level nearest the mean is never a tie.
	want, lines := map[string]float64{}, map[string][]string{}
	for line := range strings.Lines(text) {
		system, sums := gjson.Get(line, "metadata.system").Str, map[string]int64{}
		for _, label := range gjson.Get(line, "labels").Array() {
			sums[label.Get("criterion").Str] += label.Get("value").Int()
		}
		for criterion, sum := range sums {
			want[system+criterion] += float64((sum+1)/3) / 100
		}
		lines[system] = append(lines[system], line)
	}
	require.Len(t, lines, 14)

	b, runs := at.Empty(t), map[string]domain.Run{}
	fromFile := func(name, system string) domain.Run {
		return at.Must(b.Tester.FromFile(t.Context(), testruns.Wanted{Name: name}, func(dataset string) error {
			return b.ImportInto(dataset, string(at.Must(os.ReadFile(filepath.Join(folder, "criteria.json")))), lines[system]...)
		}))
	}
	for system := range lines {
		runs[system] = fromFile(system, system)
	}
	for system, run := range runs {
		changes := compared(t, b, runs["GOLD"], run)
		require.Len(t, changes, 4)
		for _, l := range changes {
			assert.Equal(t, 100, l.Cases)
			assert.InDelta(t, want["GOLD"+l.Criterion], *l.From, 1e-9)
			assert.InDelta(t, want[system+l.Criterion], *l.To, 1e-9, system)
			assert.InDelta(t, *l.To-*l.From, *l.Difference, 1e-9)
		}
	}
	for _, l := range compared(t, b, runs["GOLD"], fromFile("copy", "GOLD")) {
		assert.Equal(t, []any{100, 0.0, 0, 0, "noise"}, []any{l.Cases, *l.Difference, l.Up, l.Down, l.Reading})
	}
}

// prompted is a benchmark of 40 cases, a check for "good", and a prompt whose second version fails every fourth.
func prompted(t *testing.T) (*at.Bench, func(version int) domain.Run) {
	var lines []string
	for id := range 40 {
		lines = append(lines, fmt.Sprintf(`{"inputs": {"n": "%d"}, "reference_output": "secret", "split": %q}`, id, at.SplitOf(id)))
	}
	b := at.New(t, lines...)
	b.Code("good", at.Correct, domain.Code{Source: `function evaluate({output}) { return output.includes("good") }`})
	for _, opening := range []string{"first", "second"} {
		at.Must(prompting.Apply(t.Context(), b.Store, prompting.Edit{Target: "prompt:p",
			Template: &domain.Template{Model: llmtest.Model, Messages: []domain.Turn{{Role: "user", Content: opening + " {{n}}"}}}}))
	}
	b.Ollama.Answer(func(req llmtest.Request) llmtest.Reply {
		opening, n, _ := strings.Cut(strings.TrimSpace(req.Prompt()), " ")
		if opening == "second" && gjson.Parse(n).Int()%4 == 0 {
			return llmtest.Text("bad " + n)
		}
		return llmtest.Text("good " + n)
	})
	return b, func(version int) domain.Run {
		wanted := testruns.Wanted{Name: fmt.Sprint("v", version), Source: domain.FromPrompt, Dataset: "items", Target: "prompt:p", PromptVersion: version}
		return finish(t, b, at.Must(b.Tester.Create(t.Context(), wanted)).ID)
	}
}

func TestARegressionIsFoundWithItsCases(t *testing.T) {
	b, run := prompted(t)
	first, second := run(1), run(2)
	l := compared(t, b, first, second)[0]
	assert.Equal(t, []any{1.0, 0.75, 10, 0, "down"}, []any{*l.From, *l.To, l.Down, l.Up, l.Reading})
	assert.NotEmpty(t, l.Doubt, "no one has labelled for it")

	wanted := reporting.WantedRuns{From: first.ID, To: second.ID}
	worst := at.Must(reporting.CasesOf(t.Context(), b.Store, reporting.WantedCases{WantedRuns: wanted, CriterionID: at.Correct, EvaluatorID: l.EvaluatorID}))[0]
	before, after := at.Must(b.Reader().Item(worst.FromID)), at.Must(b.Reader().Item(worst.ToID))
	assert.Equal(t, strings.Replace(*before.Output, "good", "bad", 1), *after.Output)
	assert.Equal(t, []any{before.Case, before.Split, "secret"}, []any{after.Case, after.Split, *after.Reference})

	wanted.Scope = filter.Scope{Split: "test"}
	assert.Equal(t, 14, at.Must(reporting.CompareRuns(t.Context(), b.Store, wanted)).Lines[0].Cases)
}

func TestOnlyTheMissingOutputsAreAskedForAgain(t *testing.T) {
	b, run := prompted(t)
	b.Ollama.Next(llmtest.Failure(http.StatusBadRequest, "no"))
	first := run(1)
	assert.Equal(t, []int{39, 1}, []int{first.Outputs, first.Missing})
	first = finish(t, b, first.ID)
	assert.Equal(t, []int{40, 0, 41}, []int{first.Outputs, first.Missing, b.Ollama.Calls()})
}

func TestErrorsCannotMakeAGatePass(t *testing.T) {
	b, run := prompted(t)
	first := run(1)
	// The second run loses just the outputs that would have been bad.
	b.Ollama.Answer(func(req llmtest.Request) llmtest.Reply {
		if gjson.Parse(strings.Fields(req.Prompt())[1]).Int()%4 == 0 {
			return llmtest.Failure(http.StatusBadRequest, "no")
		}
		return llmtest.Text("good")
	})
	second := run(2)
	status := func(g reporting.Gate) string { return at.Must(reporting.Rule(t.Context(), b.Store, g)).Status }
	bounds := []reporting.Bound{{CriterionID: at.Correct, Line: 0.8}}
	assert.Equal(t, reporting.Pass, status(reporting.Gate{To: first.ID, Bounds: bounds}))
	assert.Equal(t, reporting.Inconclusive, status(reporting.Gate{To: second.ID, Bounds: bounds}))
	assert.Equal(t, reporting.Pass, status(reporting.Gate{From: first.ID, To: first.ID, Margin: 0.2}))
	assert.Equal(t, reporting.Inconclusive, status(reporting.Gate{From: first.ID, To: second.ID, Margin: 0.2}))
}

func TestARunNamesTheServerOfASlicesQuestion(t *testing.T) {
	b := at.New(t, at.Items(2)...)
	run := at.Must(b.Tester.FromFile(t.Context(), testruns.Wanted{Name: "v2"}, func(dataset string) error { return b.ImportInto(dataset, "[]", at.Items(2)...) }))
	at.Must(b.Slicer.Save(t.Context(), slicing.Draft{Name: "refunds", Question: &slicing.Question{Text: "Is it about a refund?", Host: "far", Model: "m"}}))
	assert.Equal(t, []string{"far"}, at.Must(b.Tester.Hosts(t.Context(), testruns.Params{RunIDs: []int64{run.ID}})))
}
