package monitoring_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	at "assize/backend/assizetest"
	"assize/backend/collecting"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/monitoring"
	"assize/backend/reporting"
	"assize/backend/settings"
)

func save(t *testing.T, b *at.Bench, rule filter.Rule) filter.Automation {
	a, err := b.Monitor.Save(t.Context(), monitoring.Draft{Name: string(rule.Action), Rule: rule})
	require.NoError(t, err)
	return a
}

func outputIs(text string) filter.Filter {
	return filter.Operand{Field: filter.Output}.Is(domain.TextValue(text))
}

func fails(e domain.Evaluator) filter.Filter {
	return filter.Operand{Field: filter.Score, Version: e.InUse.ID}.Is(domain.No)
}

// listen approves a webhook that answers with the statuses, and then with 200.
func listen(t *testing.T, b *at.Bench, slack bool, statuses ...int) *[]gjson.Result {
	var bodies []gjson.Result
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if bodies = append(bodies, gjson.ParseBytes(at.Must(io.ReadAll(r.Body)))); len(bodies) <= len(statuses) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(statuses[len(bodies)-1])
		}
	}))
	t.Cleanup(server.Close)
	require.NoError(t, monitoring.AddWebhook(b.Home, settings.Webhook{Name: "team", URL: server.URL + "/secret", Slack: slack}))
	return &bodies
}

func TestAnAutomationActsOnceWhenAScoreComesLate(t *testing.T) {
	b := bench(t)
	b.Record(`{"id": "before", "output": "x", "scores": {"liked": false}}`)
	a := save(t, b, filter.Rule{Action: filter.AddToDataset, Dataset: "Disliked", Filter: fails(at.Must(b.Reader().EvaluatorNamed("", "liked")))})
	b.Record(`{"id": "a", "output": "x"}`)
	for _, liked := range []domain.Value{domain.Yes, domain.No, domain.No} {
		at.Must(b.Recorder.Score(t.Context(), []domain.ClientScores{{Record: "a", Scores: domain.Fields{{Name: "liked", Value: liked}}}}))
		b.CatchUp()
	}
	assert.Equal(t, []int{1, 1}, []int{at.Must(b.Reader().DatasetNamed("disliked")).Items, at.Must(b.Reader().Automation(a.ID)).State.Count})
	at.Must(b.Monitor.Save(t.Context(), monitoring.Draft{Automation: a, Earlier: true}))
	b.CatchUp()
	assert.Equal(t, []int{2, 2}, []int{at.Must(b.Reader().DatasetNamed("disliked")).Items, at.Must(b.Reader().Automation(a.ID)).State.Count})
}

func TestFailingSessionsGoToABatchWhicheverVersionIsInUse(t *testing.T) {
	b := bench(t)
	e := polite(b)
	save(t, b, filter.Rule{Action: filter.AddToBatch, WholeSessions: true, Filter: fails(e), Criteria: []int64{at.Correct}, Annotators: []string{"ana", "ben"}})
	b.Record(`{"id": "a", "session": "s", "output": "bad"}`, `{"id": "b", "session": "s", "output": "bad"}`, `{"id": "c", "output": "bad"}`, `{"id": "d", "output": "good"}`)
	b.CatchUp()
	batch := at.Must(b.Reader().Batches())[0]
	assert.Equal(t, []any{2, 1, domain.ByScore}, []any{batch.Items, batch.Members[1].Assigned, batch.Pick})
	assert.Equal(t, domain.WholeSession, at.Must(b.Reader().Item(at.Must(b.Reader().Assignments(batch.Members[0].ID))[0].ItemID)).Step)

	require.NoError(t, collecting.Archive(t.Context(), b.Store, batch.ID, true))
	code := *e.InUse.Code
	code.Source += "\n"
	at.Must(defining.SaveCode(t.Context(), b.Scorer, defining.CodeDraft{EvaluatorID: e.ID, Name: e.Name, CriterionID: at.Correct, Code: code}))
	b.Record(at.Traffic("r", 1100, "bad", "")...)
	b.CatchUp()
	batch = at.Must(b.Reader().Batches())[0]
	assert.Equal(t, []any{"batch 2", 1000}, []any{batch.Name, batch.Items})
	assert.Contains(t, at.Must(b.Reader().Automations())[0].State.Problem, "is full")
}

func TestAWebhookGetsMatchesTogetherAndAgainAfterAFailure(t *testing.T) {
	b := bench(t)
	got := listen(t, b, false, http.StatusBadGateway)
	save(t, b, filter.Rule{Action: filter.CallWebhook, Webhook: "TEAM", Filter: outputIs("private")})
	b.Record(at.Traffic("a", 150, "private", "")...)
	b.CatchUp()
	assert.NotContains(t, domain.JSON(at.Must(b.Monitor.Status(t.Context()))), "secret")
	for _, id := range []string{"b", "c"} {
		b.Record(at.Traffic(id, 1, "private", "")...)
		later(b, 15*time.Second)
		b.CatchUp()
	}
	later(b, time.Minute)
	b.CatchUp()
	require.Len(t, *got, 3)
	for i, wanted := range []string{`[1, 150, 100]`, `[1, 150, 100]`, `[2, 2, 2]`} {
		assert.JSONEq(t, wanted, (*got)[i].Get("[id,count,matches.#]").Raw)
		assert.NotContains(t, (*got)[i].Raw, "private")
	}
}

func TestSlackGetsTextAsTextAndNoRedirectIsFollowed(t *testing.T) {
	b := bench(t)
	got := listen(t, b, true, http.StatusTemporaryRedirect)
	save(t, b, filter.Rule{Action: filter.CallWebhook, Webhook: "team"})
	b.Record(`{"id": "<!channel>"}`)
	b.CatchUp()
	later(b, time.Hour)
	b.CatchUp()
	require.Len(t, *got, 1)
	assert.Equal(t, "test, webhook: 1 new record matched.\nSession &lt;!channel&gt;", (*got)[0].Get("text").Str)
	assert.Contains(t, at.Must(b.Reader().Notices(0, 1))[0].Problem, "status 307")
}

func TestAnAlertSpeaksOnceAtEachCrossing(t *testing.T) {
	b := bench(t)
	got := listen(t, b, false)
	a := save(t, b, filter.Rule{Action: filter.Alert, Webhook: "team", Line: &filter.Line{EvaluatorID: polite(b).ID, Value: 0.8}})
	for i, step := range []struct {
		n      int
		output string
		wait   time.Duration
		told   int
	}{{19, "bad", 0, 0}, {21, "good", 0, 1}, {5, "bad", 0, 1}, {200, "good", 0, 1}, {0, "", 20 * time.Minute, 2}, {0, "", 2 * time.Hour, 2}} {
		b.Record(at.Traffic(string(rune('a'+i)), step.n, step.output, "")...)
		later(b, step.wait)
		b.CatchUp()
		require.Len(t, *got, step.told, "step %d", i)
	}
	assert.Regexp(t, `^“correct”, by polite, is below 80%: 52.5% \(3\d.* to 6\d.*\), on 40 items in the last hour.$`, (*got)[0].Get("text").Str)
	assert.Equal(t, "recovery", (*got)[1].Get("event").Str)
	assert.Empty(t, at.Must(b.Reader().Automation(a.ID)).State.Alarm)
}

func TestASpotCheckComesEachWeekAndCanWithdrawTrust(t *testing.T) {
	b := at.New(t, at.Population(300, at.Said(at.IsCorrect), at.Scored(at.IsCorrect))...)
	e := b.Code("parity", at.Correct, domain.Code{Source: `const right = new Set(` + domain.JSON(rightAnswers(300)) + `);
		function evaluate({ output }) { return output === "good" || right.has(Number(output.slice(7, 11))); }`})
	b.Run(e)
	sample(t, b, e, 0.01)
	trust := func() reporting.LiveTrust { return at.Must(reporting.LiveTrusts(t.Context(), b.Store))[1] }
	save(t, b, filter.Rule{Action: filter.SpotCheck, Criteria: []int64{at.Correct}, Annotators: []string{"ana"}})
	b.Record(slices.Concat(at.Traffic("a", 100, "good", ""), at.Traffic("b", 100, "bad", ""))...)
	b.CatchUp()
	b.CatchUp()
	batches := at.Must(b.Reader().Batches())
	require.Len(t, batches, 1)
	assert.Equal(t, []any{20, domain.AtRandom, reporting.Trusted}, []any{batches[0].Items, batches[0].Pick, trust().Trust.Status})

	for _, assigned := range at.Must(b.Reader().Assignments(batches[0].Members[0].ID)) {
		b.Label("ana", assigned.ItemID, at.Correct, domain.BoolValue(b.Score(e, assigned.ItemID).Value == domain.No))
	}
	assert.Equal(t, []any{20, reporting.NotYet}, []any{trust().Latest.N, trust().Trust.Status})
	assert.Contains(t, trust().Trust.Reason, "live traffic")

	code := *e.InUse.Code
	code.Source += "// The same."
	b.Run(at.Must(defining.SaveCode(t.Context(), b.Scorer, defining.CodeDraft{EvaluatorID: e.ID, Name: e.Name, CriterionID: at.Correct, Code: code})))
	assert.Equal(t, reporting.NotYet, trust().Trust.Status, "an edit alone brings no trust back")

	b.Record(at.Traffic("c", 5, "good", ago(-3*time.Hour))...)
	later(b, 7*24*time.Hour+2*time.Hour)
	b.CatchUp()
	assert.Equal(t, 5, at.Must(b.Reader().Batches())[0].Items)
}

func rightAnswers(n int) (ids []int) {
	for id := 1; id <= n; id++ {
		if at.IsCorrect(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func TestAnAutomationThatCouldNotWorkIsRefused(t *testing.T) {
	b := bench(t)
	e := polite(b)
	for cause, rule := range map[string]filter.Rule{
		"no webhook called":      {Action: filter.CallWebhook, Webhook: "team"},
		"Name another dataset":   {Action: filter.AddToDataset, Dataset: "live TRAFFIC"},
		"annotators":             {Action: filter.AddToBatch, Criteria: []int64{at.Correct}},
		"would mislead":          {Action: filter.SpotCheck, Filter: fails(e)},
		"from 0% to 100%":        {Action: filter.Alert, Line: &filter.Line{EvaluatorID: e.ID, Value: 80}},
		"at least one evaluator": {Action: filter.RunEvaluators},
	} {
		_, err := b.Monitor.Save(t.Context(), monitoring.Draft{Name: "x", Rule: rule})
		assert.ErrorContains(t, err, cause)
	}
}

func TestAnAgentsToolsDoNotHideItsFailures(t *testing.T) {
	b := bench(t)
	a := save(t, b, filter.Rule{Action: filter.Alert, Line: &filter.Line{Above: true, Value: 0.2}})
	b.Record(slices.Concat(at.Traffic("a", 30, "", `, "kind": "trace", "error": "x"`), at.Traffic("t", 150, "ok", `, "kind": "tool"`))...)
	b.CatchUp()
	assert.Contains(t, at.Must(b.Reader().Automation(a.ID)).State.Alarm, "The share of traces that fail is above 20%: 100%")
}

func TestRetentionWaitsForScoresAndAutomations(t *testing.T) {
	b := bench(t)
	save(t, b, filter.Rule{Action: filter.AddToDataset, Dataset: "fails", Filter: fails(polite(b))})
	require.NoError(t, b.Monitor.SetRetention(t.Context(), domain.Retention{Records: 10}))
	b.Record(slices.Concat(at.Traffic("a", 700, "bad", ""), at.Traffic("b", 2500, "good", ""))...)
	b.CatchUp()
	assert.Equal(t, []int{700, 710}, []int{at.Must(b.Reader().DatasetNamed("fails")).Items, at.Must(b.Reader().Traffic()).Records})
}
