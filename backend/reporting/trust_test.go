package reporting_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ollama/ollama/api"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/llm/llmtest"
	"assize/backend/reporting"
	"assize/backend/slicing"
)

func firstResult(t *testing.T, b *at.Bench, scope filter.Scope) reporting.Result {
	return at.Must(reporting.Agreement(t.Context(), b.Store, reporting.Query{Scope: scope}))[0]
}

func trustOf(t *testing.T, b *at.Bench) reporting.Trust {
	return firstResult(t, b, filter.Scope{}).Trust
}

func TestTrustGoesByTheLowerEndOfTheIntervalOnEnoughLabels(t *testing.T) {
	mostlyYes := func(id int) bool { return id > 9 }
	for name, c := range map[string]struct {
		n             int
		truth, score  func(int) bool
		status, next  string
		moreWouldHelp bool
	}{
		"good on many":        {100, at.IsCorrect, at.WrongEvery(10), reporting.Trusted, "", false},
		"perfect on a few":    {25, at.IsCorrect, at.IsCorrect, reporting.Unchecked, "label", true},
		"perfect on nine nos": {100, mostlyYes, mostlyYes, reporting.Unchecked, "label", true},
		"probably good":       {40, at.IsCorrect, at.WrongEvery(5), reporting.NotYet, "label", true},
		"guessing":            {100, at.IsCorrect, at.WrongEvery(2), reporting.NotYet, "improve", false},
	} {
		t.Run(name, func(t *testing.T) {
			trust := trustOf(t, at.New(t, at.Population(c.n, at.Said(c.truth), at.Scored(c.score))...))
			assert.Equal(t, []any{c.status, c.next, c.moreWouldHelp}, []any{trust.Status, trust.Next, trust.More > 0}, trust.Reason)
		})
	}
}

func TestAChangedCriterionOrThresholdWithdrawsTrust(t *testing.T) {
	b := at.New(t, at.Population(100, at.Said(at.IsCorrect), at.Scored(at.WrongEvery(10)))...)
	edit := func(edit defining.CriterionEdit) string {
		at.Must(defining.EditCriterion(t.Context(), b.Store, at.Correct, edit))
		return trustOf(t, b).Status
	}
	asking := func(question string) *domain.Rubric { return &domain.Rubric{Type: domain.YesNo, Question: question} }
	assert.Equal(t, reporting.Trusted, edit(defining.CriterionEdit{Rubric: asking("Is it right?"), LabelsHold: new(true)}))
	assert.Equal(t, reporting.Unchecked, edit(defining.CriterionEdit{Rubric: asking("Is it kind?")}))
	assert.Equal(t, reporting.Unchecked, edit(defining.CriterionEdit{Rubric: asking("Is it kind ?"), LabelsHold: new(true)}))
	assert.Equal(t, reporting.Trusted, edit(defining.CriterionEdit{LabelsHold: new(true)}))
	assert.Equal(t, reporting.NotYet, edit(defining.CriterionEdit{Threshold: new(0.8)}))
}

func TestAChangedModelWithdrawsTrustAndValidation(t *testing.T) {
	b := at.New(t, at.Population(100, at.Said(at.IsCorrect))...)
	b.Ollama.Answer(at.Skilled(0, at.Evenly(3)))
	e := b.Judge(at.Correct, "")
	b.Run(e)
	assert.Equal(t, reporting.Trusted, trustOf(t, b).Status)
	at.Must(defining.EditVersion(t.Context(), b.Store, e.InUse.ID, defining.VersionEdit{Validated: new("Checked in the pilot.")}))
	assert.Equal(t, []string{reporting.Validated, "Checked in the pilot."}, []string{trustOf(t, b).Status, trustOf(t, b).Reason})

	b.Ollama.Install(api.ListModelResponse{Name: llmtest.Model, Digest: "retrained"})
	require.NoError(t, b.Scorer.NoticeModels(t.Context()))
	assert.Equal(t, reporting.Unchecked, trustOf(t, b).Status)
	assert.Contains(t, trustOf(t, b).Reason, "model has changed")
	b.Run(e)
	assert.Equal(t, reporting.Trusted, trustOf(t, b).Status)
}

func TestATunedVersionEarnsTrustOnTheTestSplitWhateverIsMeasured(t *testing.T) {
	b := at.New(t, at.Population(75, at.Said(at.IsCorrect))...)
	b.Ollama.Answer(at.Skilled(0, at.Evenly(3)))
	e := b.Judge(at.Correct, "")
	b.Run(e)
	b.Run(b.Reword(e, "{{output}}"))
	trust := firstResult(t, b, filter.Scope{Split: "train"}).Trust
	assert.Equal(t, reporting.Unchecked, trust.Status)
	assert.Contains(t, trust.Reason, "test-split labels, and it has been checked on 25")
}

func TestANewDatasetIsOfferedASpotCheckAndIsCorrectedOnlyByItsOwnLabels(t *testing.T) {
	b := at.New(t, at.Population(100, at.Said(at.IsCorrect), at.Scored(at.WrongEvery(10)))...)
	lines := at.Population(100, at.Scored(func(id int) bool { return id%2 == 0 }))
	for i := range lines {
		lines[i] = strings.Replace(lines[i], "answer", "new answer", 1)
	}
	b.Import("new.jsonl", lines...)
	inNew := filter.Scope{Dataset: "new"}
	require.Len(t, trustOf(t, b).SpotChecks, 1)
	assert.Equal(t, "new", trustOf(t, b).SpotChecks[0].Name)
	assert.Nil(t, firstResult(t, b, filter.Scope{}).Corrected)
	assert.Nil(t, firstResult(t, b, inNew).Corrected)

	// Of 40 labels, 10 are a no where the evaluator said yes: it overstates by a quarter.
	for id := int64(101); id <= 140; id++ {
		b.Label("ana", id, at.Correct, domain.BoolValue(id%4 == 0))
	}
	assert.Empty(t, trustOf(t, b).SpotChecks)
	corrected := firstResult(t, b, inNew).Corrected
	assert.InDelta(t, 0.5, *corrected.Scored, 1e-9)
	assert.InDelta(t, 0.25, *corrected.Mean, 1e-9)
}

func TestASliceWithoutLabelsIsOfferedASpotCheck(t *testing.T) {
	b := at.New(t, at.Population(130, at.Scored(at.WrongEvery(10)), func(id int) string {
		if id > 100 {
			return `, "metadata": {"topic": "new"}`
		}
		return at.Said(at.IsCorrect)(id)
	})...)
	assert.Empty(t, trustOf(t, b).SpotChecks)
	slice := at.Must(b.Slicer.Save(t.Context(), slicing.Draft{Name: "new", Filter: filter.Operand{Field: filter.Metadata, Name: "topic"}.Exists()}))
	assert.Equal(t, []reporting.SpotCheck{{Name: "new", Filter: filter.InSlice(slice.ID)}}, trustOf(t, b).SpotChecks)
	for id := 101; id <= 110; id++ {
		b.Label("ana", int64(id), at.Correct, domain.BoolValue(at.IsCorrect(id)))
	}
	assert.Empty(t, trustOf(t, b).SpotChecks)
}

func TestVersionsAreComparedOnTheSameItems(t *testing.T) {
	b := at.New(t, at.Population(150, at.Said(at.IsCorrect))...)
	first := b.Judge(at.Correct, "")
	b.Ollama.Always(llmtest.Verdict("yes"))
	b.Run(first)
	second := b.Reword(first, "{{output}}")
	b.Ollama.Answer(at.Skilled(0, at.Evenly(9)))
	b.Run(second)

	nos := 0
	for id := 3; id <= 150; id += 3 {
		if !at.IsCorrect(id) {
			nos++
		}
	}
	c := at.Must(reporting.Compare(t.Context(), b.Store, first.InUse.ID, second.InUse.ID))
	assert.Equal(t, []any{"better", 50, nos, 0, 1.0}, []any{c.Test.Reading, c.Test.N, c.Test.Fixed, c.Test.Broken, *c.Test.Difference.Difference})
	assert.Equal(t, 100, c.Working.N)
	assert.Equal(t, "worse", at.Must(reporting.Compare(t.Context(), b.Store, second.InUse.ID, first.InUse.ID)).Test.Reading)
	history := at.Must(reporting.HistoryOf(t.Context(), b.Store, first.ID))
	assert.Equal(t, []any{"the test split", 50, 0.0, 1.0}, []any{history.Basis, history.Versions[0].N, *history.Versions[0].Kappa, *history.Versions[1].Kappa})
}

func TestAnnotatorsAreComparedWithEachOther(t *testing.T) {
	// They agree on 30 of 40, and each says yes to half: kappa is 0.5.
	b := at.New(t, at.Population(40, func(id int) string {
		return fmt.Sprintf(`, "labels": [{"criterion": "correct", "annotator": "ana", "value": %t}, {"criterion": "correct", "annotator": "ben", "value": %t}]`,
			id%2 == 0, (id%2 == 0) != (id <= 10))
	})...)
	consensus := at.Must(reporting.Annotators(t.Context(), b.Store, at.Correct))
	assert.Equal(t, 40, consensus.N)
	assert.InDelta(t, 0.5, *consensus.Kappa, 1e-9)
}
