package api_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/xuri/excelize/v2"

	"assize/backend/api"
	at "assize/backend/assizetest"
	"assize/backend/workspace"
)

// app is a handler with a user's home, called as the frontend calls it.
type app struct {
	*api.Handler
	t testing.TB
	// key is the benchmark that the page believes to be open.
	key string
}

func newApp(t testing.TB, window api.Window) *app {
	home, _ := at.Home(t)
	ws := &workspace.Workspace{Home: home}
	h := api.New(api.Options{Workspace: ws, Assets: fstest.MapFS{"index.html": {Data: []byte("Assize")}}, Window: window})
	t.Cleanup(func() { require.NoError(t, errors.Join(h.Close(), ws.Close())) })
	return &app{Handler: h, t: t}
}

func (a *app) post(route, body string) *httptest.ResponseRecorder {
	req, reply := httptest.NewRequest(http.MethodPost, "/api/"+route, strings.NewReader(body)), httptest.NewRecorder()
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Assize-Benchmark", a.key)
	a.ServeHTTP(reply, req)
	return reply
}

func (a *app) call(route, body string) gjson.Result {
	a.t.Helper()
	reply := a.post(route, body)
	require.Equal(a.t, http.StatusOK, reply.Code, reply.Body.String())
	return gjson.Parse(reply.Body.String())
}

func (a *app) upload(name, text string) string {
	return a.call("upload?name="+url.QueryEscape(name), text).Get("id").Str
}

func (a *app) start(lines ...string) {
	a.call("import/run-first", fmt.Sprintf(`{"name": "first", "file": %q, "criteria": %q}`,
		a.upload("items.jsonl", strings.Join(lines, "\n")), a.upload("criteria.json", at.Criteria)))
}

func TestTheMainJobFromUploadToWorkbook(t *testing.T) {
	a := newApp(t, nil)
	file := a.upload("answers.csv", "question,answer\nWhy?,Because.\nHow?,So.\n")
	columns := a.call("import/preview-first", fmt.Sprintf(`{"file": %q}`, file)).Get("columns")
	assert.JSONEq(t, `["input", "output"]`, columns.Get("#.role").Raw)
	a.call("import/run-first", fmt.Sprintf(`{"name": "review", "file": %q, "plan": {"columns": %s}}`, file, columns.Raw))
	a.call("criteria/add", `{"name": "correct", "rubric": {"type": "yes_no", "question": "Is it correct?"}}`)
	for i, id := range a.call("labels/queue", `{"criteria": [1], "filter": {}}`).Get("ids").Array() {
		a.call("labels/save", fmt.Sprintf(`{"item_id": %s, "criterion_id": 1, "value": %t, "pick": "random"}`, id, i == 0))
	}
	a.call("evaluators/add", `{"criterion_id": 1, "model": "scripted"}`)
	a.call("runs/start", `{"version_id": 1}`)
	require.Eventually(t, func() bool { return a.call("state", "{}").Get("benchmark.jobs.0.state").Str == "done" }, time.Minute, 10*time.Millisecond)

	assert.EqualValues(t, 2, a.call("agreement", `{"version_id": 1}`).Get("n").Int())
	assert.NotEmpty(t, at.Must(excelize.OpenReader(a.post("export", `{"format": "xlsx"}`).Body)).GetSheetList())
}

func TestATaskShowsNoScoreMetadataOrOthersLabel(t *testing.T) {
	a := newApp(t, nil)
	a.start(`{"output": "x", "metadata": {"verdict": "SECRET"}, "scores": [{"criterion": "comment", "evaluator": "gpt", "value": "SECRET"}], ` +
		`"labels": [{"criterion": "comment", "annotator": "ben", "value": "SECRET"}, {"criterion": "correct", "annotator": "Ana", "value": true}]}`)
	task := a.call("labels/task", `{"id": 1}`)
	assert.NotContains(t, task.Raw, "SECRET")
	assert.JSONEq(t, "[true]", task.Get("own.#.value").Raw)
}

func TestAStaleTabCannotReachAnotherBenchmark(t *testing.T) {
	a := newApp(t, nil)
	a.start(at.Items(1)...)
	stale := a.call("state", "{}").Get("benchmark.key").Str
	a.start(at.Items(1)...)

	a.key = stale
	label := `{"item_id": 1, "criterion_id": 1, "value": true, "pick": "random"}`
	assert.Equal(t, http.StatusConflict, a.post("labels/save", label).Code)
	assert.Equal(t, http.StatusConflict, a.post("export", `{"format": "csv"}`).Code)
	a.call("benchmarks/open", fmt.Sprintf(`{"key": %q}`, stale))
	a.call("labels/save", label)
}

func TestAnErrorsKindDecidesItsStatus(t *testing.T) {
	a := newApp(t, nil)
	assert.Equal(t, http.StatusConflict, a.post("catalog", "{}").Code)
	a.start(at.Items(1)...)
	for _, c := range []struct {
		route, body string
		status      int
	}{
		{"items/get", `{"id": 9, "versions": []}`, http.StatusNotFound},
		{"import/run", `{"file": "items.jsonl"}`, http.StatusNotFound},
		{"labels/save", `{"item_id": 1, "criterion_id": 1, "value": "maybe", "pick": "random"}`, http.StatusBadRequest},
		{"labels/save", `{"item_id": 1, "criterion_id": 1, "value": true, "pick": "any"}`, http.StatusUnprocessableEntity},
		{"export", `{"format": "pdf"}`, http.StatusBadRequest},
		{"export", "", http.StatusBadRequest},
	} {
		reply := a.post(c.route, c.body)
		assert.Equal(t, c.status, reply.Code, c.route)
		assert.NotEmpty(t, gjson.Get(reply.Body.String(), "detail").Str)
	}
}

func TestAnUnfinishedJudgeHasAPreviewThatNamesItsProblem(t *testing.T) {
	a := newApp(t, nil)
	a.start(at.Items(1)...)
	for _, kind := range []string{"yes_no", "scale", "multi_select", "text", "number"} {
		draft := `{"item_id": 1, "judge": {"model": "", "instructions": "{{#", "rationale_first": false, "rubric": {"type": %q, "question": ""}}}`
		assert.NotEmpty(t, a.call("evaluators/preview", fmt.Sprintf(draft, kind)).Get("problem").Str)
	}
}

func TestNoListInAReplyIsNull(t *testing.T) {
	a := newApp(t, nil)
	a.call("benchmarks/demo", "{}")
	for _, c := range a.call("catalog", "{}").Get("criteria.#.id").Array() {
		a.call("evaluators/add", fmt.Sprintf(`{"criterion_id": %s, "model": "scripted"}`, c))
	}
	for route, body := range map[string]string{
		"state": "{}", "catalog": "{}", "overview": "{}", "benchmarks/list": "{}", "models/list": "{}", "agreement": `{"version_id": 1}`,
		"items/rows": `{"ids": [1], "versions": [1]}`, "items/get": `{"id": 1, "versions": []}`, "labels/task": `{"id": 1}`,
	} {
		schema := a.OpenAPI().Paths["/api/"+route].Post.Responses["200"].Content["application/json"].Schema
		assertNoNullList(t, a.OpenAPI().Components.Schemas, schema, a.call(route, body), route)
	}
}

// assertNoNullList holds replies to the generated types, in which a list is never null.
func assertNoNullList(t *testing.T, registry huma.Registry, schema *huma.Schema, value gjson.Result, place string) {
	if schema.Ref != "" {
		schema = registry.SchemaFromRef(schema.Ref)
	}
	if schema.Type == huma.TypeArray && assert.True(t, value.IsArray(), place) {
		for _, member := range value.Array() {
			assertNoNullList(t, registry, schema.Items, member, place)
		}
	}
	for name, property := range schema.Properties {
		if member := value.Get(name); member.Exists() {
			assertNoNullList(t, registry, property, member, place+"."+name)
		}
	}
}

func TestAnUploadsNameIsOnlyAName(t *testing.T) {
	a := newApp(t, nil)
	for _, name := range []string{"", ".", "..", "../a.csv", "a/b.csv", "/a.csv", "a\x00.csv", strings.Repeat("a", 300)} {
		assert.Equal(t, http.StatusBadRequest, a.post("upload?name="+url.QueryEscape(name), "x").Code, name)
	}
	assert.Equal(t, "é #1 100%.csv", a.call("upload?name="+url.QueryEscape("é #1 100%.csv"), "x").Get("name").Str)
}

func TestPagesMayLoadNothingFromElsewhere(t *testing.T) {
	reply := httptest.NewRecorder()
	newApp(t, nil).ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/", nil))
	assert.Equal(t, "Assize", reply.Body.String())
	assert.Contains(t, reply.Header().Get("Content-Security-Policy"), "default-src 'self'")
}

func TestACancelledImportLeavesNothing(t *testing.T) {
	a := newApp(t, nil)
	a.start(at.Items(1)...)
	file := fmt.Sprintf(`{"file": %q}`, a.upload("many.jsonl", strings.Join(at.Items(100_000), "\n")))
	status := make(chan int, 1)
	go func() { status <- a.post("import/run", file).Code }()
	for len(status) == 0 && a.call("import/progress", file).Get("total").Int() == 0 {
		time.Sleep(time.Millisecond)
	}
	a.call("import/cancel", file)
	assert.NotEqual(t, http.StatusOK, <-status)
	assert.EqualValues(t, 1, a.call("catalog", "{}").Get("inventory.items").Int())
}
