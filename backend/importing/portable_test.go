package importing_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	at "assize/backend/assizetest"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/fit"
	"assize/backend/importing"
	"assize/backend/llm/llmtest"
	"assize/backend/prompting"
	"assize/backend/reporting"
	"assize/backend/scoring"
	"assize/backend/slicing"
	"assize/backend/store"
	"assize/backend/testruns"
)

func finish(t *testing.T, b *at.Bench, job domain.Job) {
	_, err := b.Jobs.Run(t.Context(), job, func(domain.Progress) {})
	require.NoError(t, err)
}

func hints(id int) string {
	return fmt.Sprintf(`, "metadata": {"hint": %t, "n": %d}`, at.WrongEvery(4)(id), id)
}

func population() []string { return at.Population(90, at.Said(at.IsCorrect), hints) }

// elaborate has something of every kind that a portable benchmark carries, and ids that a copy will not have.
func elaborate(t *testing.T) *at.Bench {
	b, ctx := at.New(t, population()...), t.Context()
	b.Ollama.Answer(at.Skilled(0, at.Evenly(1)))
	slice := func(name string, d slicing.Draft) filter.Saved {
		d.Name = name
		s := at.Must(b.Slicer.Save(ctx, d))
		if s.VersionID != 0 {
			at.Must(b.TryRun(scoring.Params{VersionID: s.VersionID}))
		}
		return s
	}
	even := slice("even", slicing.Draft{Code: &domain.Code{Language: domain.JavaScript, Source: "const evaluate = ({ metadata }) => metadata.n % 2 === 0"}})
	slice("asked", slicing.Draft{Question: &slicing.Question{Text: "Is it short?", Model: llmtest.Model, WithOutput: true}})
	length := b.Code("length", 0, domain.Code{Result: domain.Float, Source: "const evaluate = ({ output, metadata }) => output.length + metadata.n % 7"})
	hint := b.Code("hint", at.Correct, domain.Code{Source: "// The metadata knows.\nconst evaluate = ({ metadata }) => metadata.hint"})

	judge := b.Judge(at.Correct, "Read this:\n{{output}}")
	b.Run(judge)
	taught, example := *judge.InUse.Judge, at.Must(b.Reader().Item(1))
	taught.Examples = []domain.Example{{Case: example.Case, Content: example.Content, Value: domain.BoolValue(at.IsCorrect(1)), Note: "Plainly."}}
	taught.Notes = []domain.Note{{Text: "Be strict.", Cases: []string{"c2"}}}
	judge = at.Must(defining.EditEvaluator(ctx, b.Store, judge.ID, defining.EvaluatorEdit{Judge: &taught}))
	at.Must(defining.EditVersion(ctx, b.Store, judge.InUse.ID, defining.VersionEdit{Name: new("taught"), Validated: new("Checked in the pilot.")}))
	b.Run(judge)

	finish(t, b, at.Must(b.Aligner.BaselineJob(ctx, at.Correct)))
	weighed := domain.Evaluator{CriterionID: at.Correct, Name: "weighed", Kind: domain.TrainedKind, InUse: domain.Version{Tuned: true, Design: domain.Design{
		Fit: &domain.Fit{Labels: 60, Heads: []domain.Head{{Base: 0.1 / 3, Cuts: []float64{0}, Terms: []domain.Term{
			{Signal: fit.SourceSignal(judge.InUse.ID), Scale: 1.7, Weight: 1.0 / 3},
			{Signal: fit.SourceSignal(hint.InUse.ID), Scale: 1, Weight: 0.7},
			{Signal: fit.SourceSignal(length.InUse.ID), Mean: 1, Scale: 2, Weight: 0.2, Steps: []float64{12, 14, 17}},
		}}}}}}}
	require.NoError(t, b.Write(ctx, func(tx *store.Tx) (err error) {
		weighed, err = tx.AddEvaluator(weighed)
		return err
	}))
	// The judge's later version must not take the place of the one that the fit reads.
	b.Reword(judge, "Now read this:\n{{output}}")
	b.Run(weighed)

	slice("mixed", slicing.Draft{Filter: filter.And(filter.InSlice(even.ID), filter.InDataset(1), filter.Not(filter.Disagrees(weighed.InUse.ID)),
		filter.Operand{Field: filter.Truth, Criterion: at.Correct}.Is(domain.Yes))})
	slice("picked", slicing.Draft{Filter: filter.Items([]int64{5, 3})})
	at.Must(defining.EditCriterion(ctx, b.Store, at.Quality, defining.CriterionEdit{SliceID: &even.ID, Threshold: new(0.6),
		Rubric: &domain.Rubric{Type: domain.Scale, Question: "How good is it, really?", Min: 1, Answers: make([]domain.Answer, 3)}}))
	b.Label("ben", 2, at.Quality, "3")
	require.NoError(t, defining.OrderCriteria(ctx, b.Store, []int64{at.Comment, at.Quality}))

	for _, text := range []string{"Answer:\n{{question}}", "Be brief: {{question}}"} {
		at.Must(prompting.Apply(ctx, b.Store, prompting.Edit{Target: "prompt:p", Criteria: &[]int64{at.Correct}, Evaluators: &[]int64{judge.ID},
			Template: &domain.Template{Model: llmtest.Model, Messages: []domain.Turn{{Role: "user", Content: text}}}}))
	}
	require.NoError(t, b.ImportInto("cases", "[]", `{"inputs": {"question": "One?"}}`, `{"inputs": {"question": "Two?"}}`))
	for _, name := range []string{"first", "alike", "unfinished"} {
		run := at.Must(b.Tester.Create(ctx, testruns.Wanted{Name: name, Source: domain.FromPrompt, Dataset: "cases", Target: "prompt:p", PromptVersion: 1, Evaluators: &[]int64{1}}))
		if name != "unfinished" {
			finish(t, b, at.Must(b.Tester.Job(ctx, testruns.Params{RunIDs: []int64{run.ID}})))
		}
	}
	return b
}

// scoresOf runs the slices and evaluators, and gives all that they say of the first dataset.
func scoresOf(b *at.Bench) map[string]string {
	b.Ollama.Answer(at.Skilled(0, at.Evenly(1)))
	r, said := b.Reader(), map[string]string{}
	items := filter.InDataset(at.Must(r.DatasetNamed("items")).ID)
	for _, s := range at.Must(r.Slices()) {
		if s.VersionID != 0 {
			at.Must(b.TryRun(scoring.Params{VersionID: s.VersionID, Filter: items}))
		}
	}
	for _, e := range at.Must(r.Evaluators()) {
		at.Must(b.TryRun(scoring.Params{VersionID: e.InUse.ID, Filter: items}))
		for _, item := range at.Must(r.Identities(items)) {
			said[e.Name+" on "+item.SourceID] = domain.JSON(b.Score(e, item.ID).Verdict)
		}
	}
	for _, s := range at.Must(r.Slices()) {
		for _, item := range at.Must(r.Identities(filter.And(items, s.Members()))) {
			said["slice "+s.Name] += item.SourceID + " "
		}
	}
	return said
}

func TestAPortableBenchmark(t *testing.T) {
	b := elaborate(t)
	whole, bare := b.Export(reporting.Portable), b.ExportOf(reporting.Portable, reporting.Choice{NoData: true})

	t.Run("arrives whole, and exports as the same file", func(t *testing.T) {
		copied := at.Empty(t)
		result := copied.Import("b.json", whole)
		assert.Equal(t, importing.Added{Evaluators: 5, Versions: 7, Slices: 4, Prompts: 1, Runs: 3}, *result.Added)
		assert.Equal(t, whole, copied.Export(reporting.Portable))
		assert.Zero(t, copied.Ollama.Calls())
		assert.Empty(t, at.Must(copied.Reader().Jobs()))

		figures := func(b *at.Bench) (all []string) {
			for _, r := range at.Must(reporting.Agreement(t.Context(), b.Store, reporting.Query{})) {
				all = append(all, domain.JSON([]any{r.Evaluator, r.Version, r.Agreement, r.Scores, r.Stale, r.Caveats, r.Trust.Status}))
			}
			for _, row := range at.Must(reporting.SliceBoard(t.Context(), b.Store, reporting.WantedBoard{})).Rows {
				all = append(all, domain.JSON([]any{row.Name, row.Items, row.Cells}))
			}
			for _, run := range at.Must(b.Reader().Runs()) {
				all = append(all, fmt.Sprint(run.Name, run.Outputs, run.Missing, run.PromptVersion))
			}
			return all
		}
		assert.Equal(t, figures(b), figures(copied))
	})

	t.Run("adds nothing a second time, nor to where it came from", func(t *testing.T) {
		copied := at.Empty(t)
		copied.Import("b.json", whole)
		for _, target := range []*at.Bench{copied, b} {
			for _, file := range []string{whole, bare} {
				again := target.Import("b.json", file)
				assert.Zero(t, *again.Added)
				assert.Zero(t, again.Items+again.Labels+again.Scores+len(again.Criteria))
			}
			assert.Equal(t, whole, target.Export(reporting.Portable))
		}
	})

	t.Run("has names and lines, and no ids", func(t *testing.T) {
		assert.NotRegexp(t, `_id"|"id": \d`, whole)
		assert.Regexp(t, `\n +"// The metadata knows.",\n`, whole)
		fitted := gjson.Get(whole, `criteria.#(name=="correct").evaluators.#(name=="weighed").versions.0`)
		assert.Contains(t, fitted.Get("reads|@ugly").Raw, `{"criterion":"correct","evaluator":"judge","version":2}`)
		assert.False(t, gjson.Get(bare, "items").Exists() || gjson.Get(bare, "runs").Exists() || gjson.Get(bare, "slices.0.in").Exists())
	})

	t.Run("leaves out a run that is exported in part", func(t *testing.T) {
		copied := at.Empty(t)
		copied.Import("b.json", b.ExportOf(reporting.Portable, reporting.Choice{Datasets: []string{"alike"}}))
		assert.Empty(t, at.Must(copied.Reader().Runs()))
		assert.Equal(t, 2, copied.Import("b.json", b.ExportOf(reporting.Portable, reporting.Choice{Datasets: []string{"alike", "cases"}})).Added.Runs, "with the unfinished one")
	})

	t.Run("is refused whole where it is faulty", func(t *testing.T) {
		target := at.New(t, at.Items(1)...)
		require.NoError(t, target.ImportInto("more", `[{"name": "length", "type": "yes_no", "question": "Long?"}]`, at.Items(1)...))
		_, err := importing.Import(t.Context(), target.Store, at.Request("b.json", whole))
		assert.ErrorContains(t, err, `differ on the criterion`)

		target = at.Empty(t)
		before := target.Export(reporting.Portable)
		for want, edit := range map[string][2]string{
			"version 2 of the portable format, and this Assize reads up to version 1": {`"version": 1,`, `"version": 2, "novelty": true,`},
			"line 4 is not valid JSON":                   {"\n  \"criteria\"", "\n<<<<<<< HEAD\n  \"criteria\""},
			`unknown field "exemples"`:                   {`"examples"`, `"exemples"`},
			`version 9 of the evaluator "hint"`:          {"\"evaluator\": \"hint\",\n                  \"version\": 1", `"evaluator": "hint", "version": 9`},
			`"reads" has no such entry`:                  {`"evaluator:2"`, `"evaluator:7"`},
			"made by a newer Assize":                     {`"layout": 1`, `"layout": 99`},
			"not a language":                             {`"javascript"`, `"cobol"`},
			`kind "client"`:                              {`"kind": "code"`, `"kind": "client"`},
			`refers to "odd"`:                            {`"slice": "even"`, `"slice": "odd"`},
			"cannot be within itself":                    {`"value": "even"`, `"value": "mixed"`},
			`test run "first" is not as Assize wrote it`: {`"prompt_version": 1`, `"prompt_version": 5`},
			"item 90: ":                                  {`"id": "i90"`, `"id": "i90", "id": "again"`},
		} {
			require.Contains(t, whole, edit[0])
			_, err := importing.Import(t.Context(), target.Store, at.Request("b.json", strings.Replace(whole, edit[0], edit[1], 1)))
			assert.ErrorContains(t, err, want)
			assert.Equal(t, domain.Invalid, domain.KindOf(err), want)
			assert.Equal(t, before, target.Export(reporting.Portable), want)
		}
		_, err = importing.Import(t.Context(), target.Store, at.Request("b.json", whole[:len(whole)-100]))
		assert.ErrorContains(t, err, "unexpected end")
	})

	t.Run("scores alike without its data", func(t *testing.T) {
		copied := at.Empty(t)
		copied.Import("others.jsonl", at.Items(3)...)
		copied.Import("items.jsonl", at.Population(90, hints)...)
		copied.Import("b.json", bare)
		copied.Import("items.jsonl", population()...)
		assert.Equal(t, scoresOf(b), scoresOf(copied))
		assert.NotZero(t, copied.Ollama.Calls())
	})
}

func TestALaterExportBringsItsNewVersionsAndUndoesNoChoice(t *testing.T) {
	b, copied := at.New(t, at.Items(1)...), at.Empty(t)
	judge := b.Judge(at.Correct, "First: {{output}}")
	copied.Import("b.json", b.Export(reporting.Portable))
	b.Reword(judge, "Second: {{output}}")
	later := b.Export(reporting.Portable)
	inUse := func() int { return at.Must(copied.Reader().Evaluator(1)).InUse.Number }

	assert.Equal(t, importing.Added{Versions: 1}, *copied.Import("b.json", later).Added)
	assert.Equal(t, 2, inUse())
	at.Must(defining.EditEvaluator(t.Context(), copied.Store, 1, defining.EvaluatorEdit{Use: 1}))
	copied.Import("b.json", later)
	assert.Equal(t, 1, inUse())

	_, err := importing.Import(t.Context(), copied.Store, at.Request("b.json", strings.Replace(later, "Second", "Other", 1)))
	assert.ErrorContains(t, err, `differ on version 2 of the evaluator "judge" of "correct"`)
}

func TestAnotherRunsOutputsDoNotJoinARunOfTheSameName(t *testing.T) {
	one, other := at.New(t, `{"output": "a"}`), at.New(t, `{"output": "b"}`)
	at.Must(one.Tester.Divide(t.Context(), testruns.Division{Dataset: "items"}))

	_, err := importing.Import(t.Context(), one.Store, at.Request("b.json", other.Export(reporting.Portable)))
	assert.ErrorContains(t, err, `differ on the outputs of the test run "items"`)
}
