package api_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"assize/backend/api"
)

func TestTheGuardAdmitsOnlyItsOwnPageWithTheToken(t *testing.T) {
	const own = "http://127.0.0.1:7700"
	guard := api.Guard("secret", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	for name, c := range map[string]struct {
		method, address, token, origin string
		status                         int
	}{
		"the printed address":       {"GET", own + "/?token=secret", "", "", 200},
		"the page's own call":       {"POST", own + "/api/state", "secret", own, 200},
		"localhost":                 {"POST", "http://localhost:7700/api/state", "secret", "", 200},
		"IPv6":                      {"POST", "http://[::1]:7700/api/state", "secret", "", 200},
		"a script without a token":  {"GET", own + "/assets/app.js", "", "", 200},
		"the page without a token":  {"GET", own + "/", "", "", 401},
		"a call without a token":    {"POST", own + "/api/state", "", own, 401},
		"a wrong token":             {"POST", own + "/api/state", "secre", "", 401},
		"a way out of the assets":   {"GET", own + "/assets/../index.html", "", "", 401},
		"another host name":         {"POST", "http://127.0.0.1.example:7700/api/state", "secret", "", 403},
		"a page on another port":    {"POST", own + "/api/state", "secret", "http://127.0.0.1:8000", 403},
		"a page that has no origin": {"POST", own + "/api/state", "secret", "null", 403},
	} {
		req, reply := httptest.NewRequest(c.method, c.address, nil), httptest.NewRecorder()
		req.Header.Set("Authorization", "Bearer "+c.token)
		req.Header.Set("Origin", c.origin)
		guard.ServeHTTP(reply, req)
		assert.Equal(t, c.status, reply.Code, name)
	}
}
