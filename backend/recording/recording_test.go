package recording_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/collecting"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/recording"
	"assize/backend/reporting"
	"assize/backend/store"
	"assize/backend/testruns"
)

func score(t *testing.T, b *at.Bench, entries string) (recording.Attached, error) {
	var all []domain.ClientScores
	require.NoError(t, json.Unmarshal([]byte("["+entries+"]"), &all))
	return b.Recorder.Score(t.Context(), all)
}

func scoreOf(b *at.Bench, criterion string, itemID int64) domain.Value {
	return b.Score(at.Must(b.Reader().EvaluatorsNamed(criterion, ""))[0], itemID).Value
}

func TestARecordBecomesAnItemWithWhatWasMeasured(t *testing.T) {
	b := at.Empty(t)
	b.Record(`{"id": "a", "session": "s", "target": {"agent": "desk"}, "time": "2026-03-01T10:00:00+02:00", "inputs": {"q": "Hi"}, "output": {"ok": true},
		"history": [{"role": "user", "content": [{"type": "text", "text": "Hello"}, {"type": "image_url", "image_url": {"url": "data:..."}}]}],
		"model": "m", "input_tokens": 3, "output_tokens": 4, "latency_ms": 1.5, "metadata": {"model": "mine", "plan": "pro"}}`,
		`{"id": "b", "error": "timed out", "output": ""}`, `{"id": "c", "tool_calls": [{"name": "search"}]}`)
	item := b.Live("a")
	assert.Equal(t, domain.Trace, item.Step)
	assert.JSONEq(t, `{"inputs": {"q": "Hi"}, "history": [{"role": "user", "content": "Hello\n[image_url]"}], "output": "{\"ok\":true}", "metadata": {"own_model": "mine", "plan": "pro",
		"session": "s", "time": "2026-03-01T08:00:00Z", "model": "m", "latency_ms": 1.5, "input_tokens": 3, "output_tokens": 4, "total_tokens": 7}}`, domain.JSON(item.Content))
	assert.Nil(t, b.Live("b").Output, "a failure is not an empty answer")
	assert.Equal(t, new(""), b.Live("c").Output)
}

func TestSendingAgainStoresOnceAndAnotherTextIsRefused(t *testing.T) {
	b := at.Empty(t)
	const first = `{"id": "a", "output": "one", "scores": {"liked": true}}`
	assert.Equal(t, recording.Recorded{Stored: 1, Known: 1}, at.Must(b.TryRecord(first, first)))
	at.Must(score(t, b, `{"record": "a", "scores": {"liked": false}}`))
	assert.Equal(t, recording.Recorded{Known: 1}, at.Must(b.TryRecord(first)))
	assert.Equal(t, domain.No, scoreOf(b, "liked", 1), "a retry takes back no later score")

	for bad, cause := range map[string]string{
		`{"id": "a", "output": "two"}`: "another record has the id", `{"id": ""}`: "needs an id", `{"id": "x", "time": "1970-01-21T00:00:00Z"}`: "Check the clock",
		`{"id": "x", "latency_ms": -1}`: "cannot be -1", `{"id": "x", "scores": {"liked": "yes"}}`: "true, false or a number", `{"id": "x", "scores": {"n": 1e999}}`: "true, false or a number",
	} {
		_, err := b.TryRecord(`{"id": "fine", "output": "x"}`, bad)
		assert.ErrorContains(t, err, cause)
	}
	assert.Equal(t, 1, at.Must(b.Reader().Traffic()).Records)
}

func TestASessionIsOneCaseUnlessAStepAsksWhatAnImportedItemDoes(t *testing.T) {
	const known, other = "What does a return cost me?", "Where has my parcel got to?"
	b := at.New(t, `{"case": "known", "split": "test", "inputs": {"q": "`+known+`"}, "output": "x"}`)
	for session, questions := range map[string][]string{"a": {known, other}, "b": {"Hi", known}, "c": {"Hi", other}, "d": {other}, "e": {other}} {
		for i, q := range questions {
			b.Record(fmt.Sprintf(`{"id": "%s%d", "session": %[1]q, "inputs": {"q": %[3]q}, "output": "x"}`, session, i, q))
		}
	}
	for _, id := range []string{"a0", "a1", "b1"} {
		assert.Equal(t, []any{"known", domain.Test}, []any{b.Live(id).Case, b.Live(id).Split}, id)
	}
	assert.NotEqual(t, b.Live("b0").Case, b.Live("c0").Case, "a greeting joins no sessions")
	assert.Equal(t, b.Live("c0").Case, b.Live("c1").Case)
	assert.Equal(t, b.Live("d0").Case, b.Live("e0").Case)
}

func TestAStepWithNoSessionJoinsItsParentsInAnyOrder(t *testing.T) {
	records := []string{`{"id": "top", "session": "chat"}`, `{"id": "sub", "parent": "top"}`, `{"id": "leaf", "parent": "sub"}`}
	for _, order := range [][3]int{{0, 1, 2}, {2, 1, 0}, {1, 2, 0}, {2, 0, 1}} {
		together, apart := at.Empty(t), at.Empty(t)
		together.Record(records[order[0]], records[order[1]], records[order[2]])
		for _, i := range order {
			apart.Record(records[i])
		}
		for _, b := range []*at.Bench{together, apart} {
			assert.Len(t, at.Must(b.Reader().StepsOf("chat", 10)), 3, order)
		}
	}
}

func TestAGoldenResponseIsOnlyForTheStepsThatAskTheSame(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	b.Record(`{"id": "a", "session": "s", "inputs": {"q": "one"}, "output": "1"}`, `{"id": "b", "session": "s", "inputs": {"q": "two"}, "output": "2"}`,
		`{"id": "c", "inputs": {"q": "two"}, "output": "3"}`)
	batch := at.Must(collecting.Create(t.Context(), b.Store, collecting.Wanted{Name: "b", Criteria: []int64{at.Correct}, Golden: true, Annotators: []string{"ana"}}))
	require.NoError(t, b.Write(t.Context(), func(tx *store.Tx) error {
		return tx.AppendBatchAnswer(store.BatchAnswer{BatchID: batch.ID, ItemID: b.Live("b").ID, CriterionVersion: 1, Annotator: "ana", Value: domain.TextValue("best")})
	}))
	at.Must(collecting.Commit(t.Context(), b.Store, batch.ID))
	assert.Equal(t, []*string{nil, new("best"), new("best")}, []*string{b.Live("a").Reference, b.Live("b").Reference, b.Live("c").Reference})
}

func TestSpansJoinTheSessionThatAnyOfTheirTraceNames(t *testing.T) {
	b := at.Empty(t)
	send := func(id, trace, session string) {
		at.Must(b.Recorder.Record(t.Context(), []domain.Step{{ID: id, Trace: trace, Session: session, Inputs: domain.Fields{{Name: "q", Value: domain.TextValue(id)}}}}))
	}
	send("first", "t1", "chat")
	send("early", "t2", "")
	send("root", "t2", "chat")
	send("late", "t2", "")
	steps := at.Must(b.Reader().StepsOf("chat", 10))
	require.Len(t, steps, 4)
	for _, step := range steps {
		assert.Equal(t, steps[0].Case, step.Case)
		assert.Contains(t, b.Live(step.Record).Metadata, domain.Field{Name: "session", Value: `"chat"`})
	}
}

func TestAScoreAnswersOnlyACriterionOfItsOwnType(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	b.Record(`{"id": "a", "output": "x", "scores": {"Correct": true, "quality": 1, "speed": 0.50, "none": null}}`, `{"id": "b", "output": "x", "scores": {"speed": false}}`)
	var made []string
	for _, e := range at.Must(b.Reader().Evaluators()) {
		made = append(made, at.Must(b.Reader().Criterion(e.CriterionID)).Name+"/"+e.Name)
	}
	assert.Equal(t, []string{"correct/client", "quality (number)/quality (number)", "speed/speed", "speed (yes/no)/speed (yes/no)"}, made)
	assert.Equal(t, domain.Value("0.5"), scoreOf(b, "speed", 2))

	names := make([]string, 101)
	for i := range names {
		names[i] = fmt.Sprintf(`"s%d": 1`, i)
	}
	_, err := score(t, b, `{"record": "later", "scores": {`+strings.Join(names, ",")+`}}`)
	assert.ErrorContains(t, err, "Use fewer names")
}

func TestScoresWaitForTheirRecordAndSession(t *testing.T) {
	b := at.Empty(t)
	assert.Equal(t, recording.Attached{Waiting: 2}, at.Must(score(t, b, `{"record": "a", "scores": {"liked": true}}, {"session": "s", "scores": {"solved": false}}`)))
	b.Record(`{"id": "a", "session": "s", "output": "x"}`)
	assert.Equal(t, domain.Yes, scoreOf(b, "liked", 1))
	assert.Equal(t, domain.No, scoreOf(b, "solved", at.Must(b.Reader().WholeSessions("s"))[0].ItemID))
}

func TestASessionThatGoesOnGetsAnotherWholeItem(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	turn := func(n int) int64 {
		b.Record(fmt.Sprintf(`{"id": "tool%d", "session": "s", "parent": "t%[1]d", "kind": "tool", "output": "hidden"}`, n),
			fmt.Sprintf(`{"id": "t%d", "session": "s", "inputs": {"q": "question %[1]d"}, "output": "answer %[1]d"}`, n))
		at.Must(score(t, b, `{"session": "s", "scores": {"solved": true}}`))
		return at.Must(b.Reader().WholeSessions("s"))[0].ItemID
	}
	outgrown, first := turn(1), turn(2)
	b.Label("ana", first, at.Correct, domain.Yes)
	third := turn(3)
	assert.NotEqual(t, first, third)
	assert.Equal(t, domain.None, b.Truth(third, at.Correct).Value)
	labelled := at.Must(b.Reader().Item(first))
	assert.Equal(t, []domain.Message{{Role: "user", Content: "question 1"}, {Role: "assistant", Content: "answer 1"}, {Role: "user", Content: "question 2"}}, labelled.History)
	assert.Equal(t, "answer 2", *labelled.Output)
	b.CatchUp()
	assert.Equal(t, []int64{third, first}, store.ItemIDs(at.Must(b.Reader().WholeSessions("s"))), "%d had no label, and is gone", outgrown)
	assert.Equal(t, 1, at.Must(b.Reader().Count(filter.Operand{Field: filter.Score, Version: 1}.Exists())))
	assert.Len(t, at.Must(b.Reader().QuestionsIn(filter.Operand{Field: filter.Step}.Exists())).Alike, 3)

	elsewhere := at.Empty(t)
	elsewhere.Import("all.jsonl", b.Export(reporting.JSONLines))
	assert.Equal(t, 3, at.Must(elsewhere.Reader().Count(filter.OfKind(domain.Tool))))
}

func TestAConversationHasEachMessageOnce(t *testing.T) {
	b := at.Empty(t)
	const opening = `{"role": "system", "content": "rules"}, {"role": "user", "content": "u1"}`
	b.Record(`{"id": "1", "session": "s", "history": [`+opening+`], "output": "a1"}`,
		`{"id": "2", "session": "s", "history": [`+opening+`, {"role": "assistant", "content": "a1"}, {"role": "user", "content": "u2"}, {"role": "system", "content": "context"}], "output": "a2"}`)
	whole, _, err := b.Reader().Conversation("s")
	require.NoError(t, err)
	assert.Equal(t, domain.Turns{{Role: "system", Content: "rules"}, {Role: "user", Content: "u1"}, {Role: "assistant", Content: "a1"}, {Role: "user", Content: "u2"}}, whole.History)
}

func TestOnlyAProgramsOutputsTakeScoresByItem(t *testing.T) {
	b := at.New(t, at.Items(1)...)
	run := at.Must(b.Tester.Create(t.Context(), testruns.Wanted{Name: "new", Source: domain.FromProgram, Dataset: "items"}))
	at.Must(b.Tester.Take(t.Context(), run, []testruns.Answer{{CaseID: 1, Output: new("x"), Scores: domain.Fields{{Name: "cost", Value: "2"}}}}))
	at.Must(score(t, b, `{"item_id": 2, "scores": {"liked": true}}`))
	assert.Equal(t, []domain.Value{"2", domain.Yes}, []domain.Value{scoreOf(b, "cost", 2), scoreOf(b, "liked", 2)})
	_, err := score(t, b, `{"item_id": 1, "scores": {"liked": true}}`)
	assert.ErrorContains(t, err, "not an output of a program's test run")
}

func TestATestCaseFromLiveTrafficHasNothingOfTheOldCall(t *testing.T) {
	b := at.Empty(t)
	b.Record(`{"id": "a", "inputs": {"q": "one"}, "error": "timed out", "latency_ms": 9000, "metadata": {"plan": "pro"}}`)
	run := at.Must(b.Tester.Create(t.Context(), testruns.Wanted{Name: "again", Source: domain.FromProgram, Dataset: domain.LiveDataset}))
	ids := at.Must(b.Tester.Take(t.Context(), run, []testruns.Answer{{CaseID: 1, Output: new("x")}}))
	assert.JSONEq(t, `{"plan": "pro"}`, domain.JSON(at.Must(b.Reader().Item(ids[0])).Metadata))
	assert.Equal(t, 1, at.Must(b.Reader().Count(filter.Operand{Field: filter.Step}.Exists())))
}

func TestRequestsThatShareATransactionStandOrFallAlone(t *testing.T) {
	b := at.Empty(t)
	b.Record(`{"id": "first"}`)
	names := make([]string, 101)
	for i := range names {
		names[i] = fmt.Sprintf(`"s%d": 1`, i)
	}
	var requests sync.WaitGroup
	for i := range 60 {
		requests.Go(func() {
			// Too many names are found out only after the record has been written.
			scores := map[bool]string{true: strings.Join(names, ",")}[i%6 == 0]
			_, err := b.TryRecord(fmt.Sprintf(`{"id": "%d", "scores": {%s}}`, i, scores))
			assert.Equal(t, i%6 == 0, err != nil)
		})
	}
	requests.Wait()
	assert.Equal(t, 51, at.Must(b.Reader().Traffic()).Records)
	assert.Empty(t, at.Must(b.Reader().Criteria()))
}
