package api_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	at "assize/backend/assizetest"
)

// program calls the public API with a key.
func (a *app) program(key string) func(method, path, body string) (int, gjson.Result) {
	public := a.Public()
	return func(method, path, body string) (int, gjson.Result) {
		req, reply := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
		req.Header.Set("Content-Type", "application/json")
		req.Header.Set("Authorization", "Bearer "+key)
		public.ServeHTTP(reply, req)
		return reply.Code, gjson.Parse(reply.Body.String())
	}
}

func TestAProgramDrivesATestRun(t *testing.T) {
	a := newApp(t, nil)
	a.start(`{"inputs": {"q": "one"}, "reference_output": "secret"}`, `{"inputs": {"q": "two"}}`)
	call := a.program(a.call("keys/add", `{"name": "ci"}`).Get("key").Str)
	_, run := call("POST", "/v1/test-runs", `{"name": "new", "dataset": "items", "target": {"agent": "booking"}}`)
	assert.JSONEq(t, `["one", "two"]`, run.Get("cases.#.inputs.q").Raw, run.Raw)
	assert.NotContains(t, run.Raw, "secret")

	code, _ := call("POST", "/v1/test-runs/1/outputs", `{"outputs": [{"case_id": 2, "output": "lost"}, {"case_id": 9, "output": "x"}]}`)
	assert.Equal(t, http.StatusBadRequest, code)
	for range 2 {
		_, stored := call("POST", "/v1/test-runs/1/outputs", `{"outputs": [{"case_id": 1, "output": "1"}, {"case_id": 2, "error": "timed out"}]}`)
		assert.JSONEq(t, `[3, 0]`, stored.Get("item_ids").Raw)
	}
	_, run = call("POST", "/v1/test-runs/1/finish", "")
	assert.JSONEq(t, `[1, [2]]`, run.Get("[outputs,cases.#.id]").Raw)
}

func TestAKeyOpensOnlyThePublicRoutesUntilItIsRevoked(t *testing.T) {
	a := newApp(t, nil)
	a.start(at.Items(1)...)
	key := a.call("keys/add", `{"name": "ci"}`).Get("key").Str
	status := func(key, method, path string) int { code, _ := a.program(key)(method, path, "{}"); return code }
	assert.Equal(t, http.StatusOK, status("", "GET", "/v1/openapi.json"))
	assert.Equal(t, http.StatusUnauthorized, status("", "POST", "/v1/test-runs"))
	assert.Equal(t, http.StatusUnprocessableEntity, status(key, "POST", "/v1/test-runs"))
	assert.Equal(t, http.StatusNotFound, status(key, "POST", "/api/keys/list"))
	a.call("keys/revoke", `{"name": "ci"}`)
	assert.Equal(t, http.StatusUnauthorized, status(key, "POST", "/v1/test-runs"))
}
