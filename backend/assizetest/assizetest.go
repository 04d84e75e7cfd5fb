// Package assizetest sets up real benchmarks for tests: a SQLite file, a home of
// its own and a scripted Ollama. Each helper fails the test on an error.
package assizetest

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/importing"
	"assize/backend/labelling"
	"assize/backend/llm/llmtest"
	"assize/backend/reporting"
	"assize/backend/scoring"
	"assize/backend/settings"
	"assize/backend/store"
	"assize/backend/tabular"
	"assize/backend/workspace"
)

// Criteria is a criterion of each type. In a new Bench their ids are Correct, Quality, Faults and Comment.
const Criteria = `[
	{"name": "correct", "type": "yes_no", "question": "Is it correct?"},
	{"name": "quality", "type": "scale", "question": "How good is it?", "levels": ["bad", "fair", "good"]},
	{"name": "faults", "type": "multi_select", "question": "What is wrong?", "options": ["rude", "vague"]},
	{"name": "comment", "type": "text", "question": "Anything else?"}]`

// The ids of the Criteria.
const (
	Correct int64 = iota + 1
	Quality
	Faults
	Comment
)

// Bench is an open benchmark that closes when its test ends. Items' ids count from 1.
type Bench struct {
	*workspace.Benchmark
	Home   settings.Home
	Ollama *llmtest.Server
	t      testing.TB
}

// Must unwraps a result that the test is not about.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Home is a user's home whose settings name a scripted Ollama.
func Home(t testing.TB) (settings.Home, *llmtest.Server) {
	home, ollama := settings.HomeIn(t.TempDir()), llmtest.New(t)
	require.NoError(t, home.Change(func(s *settings.Settings) { s.Annotator, s.OllamaHost = "ana", ollama.URL }))
	return home, ollama
}

// Empty is a benchmark with nothing in it.
func Empty(t testing.TB) *Bench {
	home, ollama := Home(t)
	st, err := store.Create(t.Context(), filepath.Join(t.TempDir(), "test.assize"), home.Backups)
	require.NoError(t, err)
	b := &Bench{Benchmark: workspace.Equip(home, st), Home: home, Ollama: ollama, t: t}
	t.Cleanup(func() { require.NoError(t, b.Close()) })
	return b
}

// New is a benchmark with the Criteria and these lines of the native format.
func New(t testing.TB, lines ...string) *Bench {
	t.Helper()
	b, req := Empty(t), Request("items.jsonl", lines...)
	req.Criteria = Must(importing.ReadCriteria(Source("criteria.json", Criteria)))
	_, err := importing.Import(t.Context(), b.Store, req)
	require.NoError(t, err)
	return b
}

// Items is n different items with no labels.
func Items(n int) []string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"id": "i%d", "inputs": {"question": "question %[1]d?"}, "output": "answer %[1]d."}`, i+1)
	}
	return lines
}

// Source is a file of these lines.
func Source(name string, lines ...string) tabular.Source {
	text := strings.Join(lines, "\n")
	return tabular.Source{Name: name, Data: strings.NewReader(text), Size: int64(len(text))}
}

// Request imports a file of these lines as the command line does with no flags.
func Request(name string, lines ...string) importing.Request {
	return importing.Request{Source: Source(name, lines...), Choices: &tabular.Choices{}}
}

// Import imports a file of these lines.
func (b *Bench) Import(name string, lines ...string) importing.Result {
	b.t.Helper()
	result, err := importing.Import(b.t.Context(), b.Store, Request(name, lines...))
	require.NoError(b.t, err)
	return result
}

// ImportInto imports lines of the native format into a dataset, with a file of criteria.
func (b *Bench) ImportInto(dataset, criteria string, lines ...string) error {
	req := Request("items.jsonl", lines...)
	req.Dataset, req.Criteria = dataset, Must(importing.ReadCriteria(Source("criteria.json", criteria)))
	_, err := importing.Import(b.t.Context(), b.Store, req)
	return err
}

// Reader reads the benchmark as it is now.
func (b *Bench) Reader() store.Reader { return b.Read(b.t.Context()) }

// Label saves a blind answer for an item that was picked at random.
func (b *Bench) Label(annotator string, itemID, criterionID int64, value domain.Value) domain.Label {
	b.t.Helper()
	return b.Answer(annotator, labelling.Answer{ItemID: itemID, CriterionID: criterionID, Value: value, Pick: domain.AtRandom})
}

// Answer saves any answer.
func (b *Bench) Answer(annotator string, answer labelling.Answer) domain.Label {
	b.t.Helper()
	label, err := labelling.Save(b.t.Context(), b.Store, annotator, answer)
	require.NoError(b.t, err)
	return label
}

// Truth is an item's ground truth.
func (b *Bench) Truth(itemID, criterionID int64) domain.GroundTruth {
	return Must(b.Reader().TruthOf([]int64{itemID}))[itemID][criterionID]
}

// Judge adds a judge on the scripted model. Empty instructions are the default ones.
func (b *Bench) Judge(criterionID int64, instructions string) domain.Evaluator {
	b.t.Helper()
	e, err := defining.AddJudge(b.t.Context(), b.Store, defining.NewJudge{CriterionID: criterionID, Model: llmtest.Model, Instructions: instructions})
	require.NoError(b.t, err)
	return e
}

// Code puts in use a new evaluator, in JavaScript unless it says otherwise. For criterion 0 it stands alone.
func (b *Bench) Code(name string, criterionID int64, code domain.Code) domain.Evaluator {
	b.t.Helper()
	code.Language, code.Result = cmp.Or(code.Language, domain.JavaScript), cmp.Or(code.Result, domain.Boolean)
	e, err := defining.SaveCode(b.t.Context(), b.Scorer, defining.CodeDraft{Name: name, CriterionID: criterionID, Code: code, Embedder: llmtest.Embedder})
	require.NoError(b.t, err)
	return e
}

// Reword puts in use a version of a judge that has other instructions.
func (b *Bench) Reword(e domain.Evaluator, instructions string) domain.Evaluator {
	b.t.Helper()
	judge := *e.InUse.Judge
	judge.Instructions = instructions
	e, err := defining.EditEvaluator(b.t.Context(), b.Store, e.ID, defining.EvaluatorEdit{Judge: &judge})
	require.NoError(b.t, err)
	return e
}

// TryRun runs a job of scoring to its end.
func (b *Bench) TryRun(params scoring.Params) (domain.Job, error) {
	job, err := b.Scorer.Job(b.t.Context(), params)
	if err != nil {
		return job, err
	}
	return b.Jobs.Run(b.t.Context(), job, func(domain.Progress) {})
}

// Run scores every item with the version in use.
func (b *Bench) Run(e domain.Evaluator) domain.Progress {
	b.t.Helper()
	job, err := b.TryRun(scoring.Params{VersionID: e.InUse.ID})
	require.NoError(b.t, err)
	return job.Progress
}

// Score is the version in use's score for an item.
func (b *Bench) Score(e domain.Evaluator, itemID int64) domain.Score {
	b.t.Helper()
	score, found, err := b.Reader().Score(e.InUse.ID, itemID)
	require.NoError(b.t, err)
	require.True(b.t, found, "item %d has no score", itemID)
	return score
}

// Export is the whole benchmark in a format.
func (b *Bench) Export(format reporting.Format) string {
	b.t.Helper()
	return b.ExportOf(format, reporting.Choice{})
}

// ExportOf is a choice of the benchmark in a format.
func (b *Bench) ExportOf(format reporting.Format, choice reporting.Choice) string {
	b.t.Helper()
	var out bytes.Buffer
	_, err := reporting.Export(b.t.Context(), b.Store, &out, format, choice)
	require.NoError(b.t, err)
	return out.String()
}
