package api_test

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	at "assize/backend/assizetest"
	"assize/backend/domain"
)

// link is what an annotator holds.
type link struct {
	url, token string
	client     *http.Client
}

func (l link) post(t *testing.T, route, body string) (int, string) {
	req := at.Must(http.NewRequestWithContext(t.Context(), http.MethodPost, l.url+"api/"+route, strings.NewReader(body)))
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Authorization", "Bearer "+l.token)
	reply, err := l.client.Do(req)
	if err != nil {
		return 0, err.Error()
	}
	defer func() { _ = reply.Body.Close() }()
	return reply.StatusCode, string(at.Must(io.ReadAll(reply.Body)))
}

func (a *app) invite(name string) link {
	url, token, _ := strings.Cut(a.call("share/invite", fmt.Sprintf(`{"name": %q}`, name)).Get("url").Str, "#invite=")
	return link{url, token, &http.Client{}}
}

// shared is an app with 10 items divided between ana and ben, which it shares on a loopback port.
func shared(t *testing.T) *app {
	a := newApp(t, &dialogs{})
	a.start(at.Population(10, at.Said(at.IsCorrect), at.Scored(at.IsCorrect))...)
	a.call("batches/add", `{"name": "first", "criteria": [1], "annotators": ["ana", "ben"]}`)
	assert.Empty(t, a.call("state", "{}").Get("benchmark.shared_at").Str, "sharing starts off")
	a.call("share/start", `{"address": "127.0.0.1:0"}`)
	return a
}

func TestALinkReachesTheDeskAndNoOtherRoute(t *testing.T) {
	a := shared(t)
	ana, revoked, replaced := a.invite("ana"), a.invite("ben"), a.invite("cai")
	a.call("share/revoke", `{"name": "BEN"}`)
	a.invite("cai")
	open := map[string]bool{"desk/home": true, "desk/sit": true, "desk/task": true, "desk/answer": true, "desk/mark": true}
	routes := []string{"upload", "export", "sheet"}
	for path := range a.OpenAPI().Paths {
		routes = append(routes, strings.TrimPrefix(path, "/api/"))
	}
	require.Contains(t, routes, "window/export")
	for _, route := range routes {
		status, _ := ana.post(t, route, "{}")
		assert.Equal(t, !open[route], status == http.StatusForbidden, "%s gives an annotator %d", route, status)
		for _, l := range []link{revoked, replaced, {ana.url, "", ana.client}} {
			status, _ := l.post(t, route, "{}")
			assert.Equal(t, http.StatusUnauthorized, status, route)
		}
	}
}

func TestAnAnnotatorReachesOnlyTheirOwnItemsAndAnswers(t *testing.T) {
	a := shared(t)
	ana := a.invite("ana")
	bens := a.call("desk/sit", `{"annotator": "ben", "batch_id": 1}`).Get("ids.0").Raw
	_, sitting := ana.post(t, "desk/sit", `{"annotator": "ben", "batch_id": 1}`)
	assert.NotContains(t, gjson.Get(sitting, "ids").Value(), gjson.Parse(bens).Value())
	for route, more := range map[string]string{"desk/task": "", "desk/mark": `, "skipped": true`, "desk/answer": `, "criterion_id": 1, "value": true`} {
		status, _ := ana.post(t, route, `{"annotator": "ben", "batch_id": 1, "item_id": `+bens+more+"}")
		assert.Equal(t, http.StatusNotFound, status, route)
	}
	_, task := ana.post(t, "desk/task", `{"batch_id": 1, "item_id": `+gjson.Get(sitting, "ids.0").Raw+"}")
	assert.JSONEq(t, `[["item", "own", "unclear"], ["inputs", "output"], []]`, gjson.Get(task, "[@keys,item.@keys,own]").Raw)

	a.call("benchmarks/new", `{"name": "private"}`)
	status, refusal := ana.post(t, "desk/home", "{}")
	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.NotContains(t, refusal, "private")
	assert.Empty(t, a.call("state", "{}").Get("benchmark.shared_at").Str)
}

func TestATokenIsStoredNowhereAndOpensNoCopy(t *testing.T) {
	a := shared(t)
	ana, path := a.invite("ana"), a.call("state", "{}").Get("benchmark.path").Str
	a.call("benchmarks/close", "{}")
	for _, file := range []string{path, filepath.Join(a.Workspace.Home.Config, "settings.json")} {
		assert.NotContains(t, string(at.Must(os.ReadFile(file))), ana.token)
	}
	copied := filepath.Join(t.TempDir(), "copy.assize")
	require.NoError(t, os.WriteFile(copied, at.Must(os.ReadFile(path)), 0o600))
	require.NoError(t, a.Workspace.Open(t.Context(), copied))
	assert.Empty(t, a.call("share/state", "{}").Get("invited").Array())
	a.call("share/start", `{"address": "127.0.0.1:0"}`)
	ana.url = a.invite("ben").url
	status, _ := ana.post(t, "desk/home", "{}")
	assert.Equal(t, http.StatusUnauthorized, status)
}

func TestSharingUsesTLSWhereItIsGivenACertificate(t *testing.T) {
	a, donor := shared(t), httptest.NewTLSServer(http.NotFoundHandler())
	defer donor.Close()
	asPEM := func(kind string, der []byte) string {
		return domain.JSON(string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})))
	}
	pair := donor.TLS.Certificates[0]
	certificate := `{"address": "127.0.0.1:0", "certificate": ` + asPEM("CERTIFICATE", pair.Certificate[0])
	a.call("share/stop", "{}")
	assert.Equal(t, http.StatusBadRequest, a.post("share/start", certificate+"}").Code)
	a.call("share/start", certificate+`, "key": `+asPEM("PRIVATE KEY", at.Must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey)))+"}")
	ana := a.invite("ana")
	require.True(t, strings.HasPrefix(ana.url, "https://127.0.0.1:"), ana.url)
	ana.client = donor.Client()
	_, home := ana.post(t, "desk/home", "{}")
	assert.Equal(t, "first", gjson.Get(home, "parts.0.name").Str)
}

func TestTwentyAnnotatorsLabelAtOnceDuringARunAndLoseNothing(t *testing.T) {
	const people, each = 20, 25
	a := newApp(t, nil)
	a.start(at.Items(5000)...)
	var names []string
	for i := range people {
		names = append(names, fmt.Sprint("annotator ", i))
	}
	a.call("batches/add", fmt.Sprintf(`{"name": "all", "criteria": [1], "annotators": %s, "everyone": true, "sample": %d}`, domain.JSON(names), each))
	a.call("share/start", `{"address": "127.0.0.1:0"}`)
	var links []link
	for _, name := range names {
		links = append(links, a.invite(name))
	}
	a.call("runs/start", `{"version_id": `+a.call("evaluators/add", `{"criterion_id": 1, "model": "scripted"}`).Get("in_use.id").Raw+"}")

	var working sync.WaitGroup
	for _, l := range links {
		working.Go(func() {
			_, sitting := l.post(t, "desk/sit", `{"batch_id": 1}`)
			for _, id := range gjson.Get(sitting, "ids").Array() {
				status, reply := l.post(t, "desk/answer", `{"batch_id": 1, "item_id": `+id.Raw+`, "criterion_id": 1, "value": true}`)
				assert.Equal(t, http.StatusOK, status, reply)
			}
		})
	}
	working.Wait()
	assert.EqualValues(t, people*each, a.call("batches/commit", `{"id": 1}`).Get("labels").Int())
	require.Eventually(t, func() bool { return a.call("state", "{}").Get("benchmark.jobs.0.state").Str == "done" }, 2*time.Minute, 50*time.Millisecond)
	assert.JSONEq(t, `[5000, 0]`, a.call("state", "{}").Get("benchmark.jobs.0.progress.[scored,errors]").Raw)
}
