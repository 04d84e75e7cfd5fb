package api_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	at "assize/backend/assizetest"
)

func TestAProgramRecordsAndScores(t *testing.T) {
	a := newApp(t, nil)
	a.start(at.Items(1)...)
	call := a.program(a.call("keys/add", `{"name": "app"}`).Get("key").Str)
	_, done := call("POST", "/v1/records", `{"records": [{"id": "a", "session": "s", "inputs": {"q": "Hi"}, "output": "Hello", "error": null, "latency_ms": null,
		"history": [{"role": "assistant", "content": null, "tool_calls": [{"id": "1"}]}, {"role": "tool", "tool_call_id": "1", "content": "x"}]}]}`)
	assert.JSONEq(t, `{"stored": 1, "known": 0}`, done.Raw)
	_, done = call("POST", "/v1/scores", `{"scores": [{"session": "s", "scores": {"solved": true}}]}`)
	assert.JSONEq(t, `{"stored": 1, "waiting": 0}`, done.Raw)
	assert.JSONEq(t, `[["s", "Hello", true]]`, a.call("live/sessions", `{"from": "2020-01-01T00:00:00Z", "most": 5}`).Get("rows.#.[session,output,scores.1.value]").Raw)

	for body, status := range map[string]int{`{"records": [{"id": "a", "output": "Other"}]}`: 409, `{"records": [{"id": "b", "outptu": "x"}]}`: 422,
		`{"records": [{"id": "b", "target": {"prompt": ""}}]}`: 422, `{"records": [{"id": "b", "target": {"prompt": "a", "agent": "b"}}]}`: 422, `{"records": [{"id": "b", "kind": "session"}]}`: 422} {
		code, _ := call("POST", "/v1/records", body)
		assert.Equal(t, status, code, body)
	}
}

// stalled is a body that says when it is first read, and then waits.
type stalled struct {
	reading *sync.WaitGroup
	release chan struct{}
}

func (s stalled) Read([]byte) (int, error) {
	s.reading.Done()
	<-s.release
	return 0, io.EOF
}

func TestTooMuchIsRefusedBeforeItIsRead(t *testing.T) {
	a := newApp(t, nil)
	a.start(at.Items(1)...)
	key, public := a.call("keys/add", `{"name": "app"}`).Get("key").Str, a.Public()
	body := stalled{&sync.WaitGroup{}, make(chan struct{})}
	postTo := func(path string, size int64) *httptest.ResponseRecorder {
		req, reply := httptest.NewRequest("POST", path, body), httptest.NewRecorder()
		req.ContentLength, req.Header = size, http.Header{"Authorization": {"Bearer " + key}}
		public.ServeHTTP(reply, req)
		return reply
	}
	post := func(size int64) *httptest.ResponseRecorder { return postTo("/v1/records", size) }
	assert.Equal(t, http.StatusRequestEntityTooLarge, post(17<<20).Code)
	var sending sync.WaitGroup
	body.reading.Add(4)
	for range 4 {
		sending.Go(func() { post(16<<20 - 1) })
	}
	body.reading.Wait()
	refused := post(100)
	assert.Equal(t, []any{http.StatusTooManyRequests, "1"}, []any{refused.Code, refused.Header().Get("Retry-After")})
	assert.Equal(t, http.StatusServiceUnavailable, postTo("/v1/traces", 100).Code)
	close(body.release)
	sending.Wait()
}
