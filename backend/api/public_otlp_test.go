package api_test

import (
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	at "assize/backend/assizetest"
	"assize/backend/domain"
)

func chatSpan(id int, output string) string {
	return fmt.Sprintf(`{"traceId": "%032x", "spanId": "%016x", "attributes": [{"key": "openinference.span.kind", "value": {"stringValue": "LLM"}},
		{"key": "output.value", "value": {"stringValue": %q}}]}`, 1, id, output)
}

func spansRequest(spans ...string) string {
	return `{"resourceSpans": [{"scopeSpans": [{"spans": [` + strings.Join(spans, ",") + `]}]}]}`
}

func TestOnlyTheSpansAtFaultAreRefused(t *testing.T) {
	a := newApp(t, nil)
	a.start(at.Items(1)...)
	call := a.program(a.call("keys/add", `{"name": "ci"}`).Get("key").Str)
	_, reply := call("POST", "/v1/traces", spansRequest(chatSpan(1, "first")))
	assert.JSONEq(t, `{}`, reply.Raw)

	spans := []string{chatSpan(0, "no id"), chatSpan(1, "another text")}
	for n := range domain.MostSteps + 1 {
		spans = append(spans, chatSpan(n+2, "fine"))
	}
	code, reply := call("POST", "/v1/traces", spansRequest(spans...))
	assert.Equal(t, http.StatusOK, code)
	assert.Equal(t, "2", reply.Get("partialSuccess.rejectedSpans").Str)
	assert.Contains(t, reply.Get("partialSuccess.errorMessage").Str, "needs an id")
	assert.Equal(t, domain.MostSteps+1, strings.Count(a.post("export", `{"format": "jsonl"}`).Body.String(), `"output":"fine"`))
}

func TestAnUnreadableRequestForSpansGetsAStatusMessage(t *testing.T) {
	a := newApp(t, nil)
	a.start(at.Items(1)...)
	key := a.call("keys/add", `{"name": "ci"}`).Get("key").Str
	var huge strings.Builder
	packer := gzip.NewWriter(&huge)
	at.Must(packer.Write(make([]byte, 17<<20)))
	require.NoError(t, packer.Close())
	for _, c := range []struct {
		media, packing, body, says string
		status                     int
	}{
		{"application/json", "gzip", huge.String(), "when unpacked", http.StatusRequestEntityTooLarge},
		{"application/json", "gzip", "{}", "could not be read", http.StatusBadRequest},
		{"application/json", "br", "{}", "Use gzip", http.StatusUnsupportedMediaType},
		{"application/json; charset=utf-8", "", "{", "not OTLP", http.StatusBadRequest},
		{"text/plain", "", "{}", "Content-Type", http.StatusUnsupportedMediaType},
	} {
		req, reply := httptest.NewRequest(http.MethodPost, "/v1/traces", strings.NewReader(c.body)), httptest.NewRecorder()
		req.Header = http.Header{"Authorization": {"Bearer " + key}, "Content-Type": {c.media}, "Content-Encoding": {c.packing}}
		a.Public().ServeHTTP(reply, req)
		assert.Equal(t, c.status, reply.Code, c.says)
		assert.Contains(t, gjson.Get(reply.Body.String(), "message").Str, c.says)
	}
}
