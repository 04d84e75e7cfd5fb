package llm_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/types/model"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/llm"
	"assize/backend/llm/llmtest"
)

func connect(t testing.TB, url string) *llm.Ollama {
	ollama, err := llm.NewOllama(url)
	require.NoError(t, err)
	ollama.Backoff = 0
	return ollama
}

func scripted(t testing.TB) (*llmtest.Server, *llm.Ollama) {
	server := llmtest.New(t)
	return server, connect(t, server.URL)
}

// altered serves a script with one route replaced.
func altered(t *testing.T, route string, handler http.HandlerFunc) (*llmtest.Script, *llm.Ollama) {
	script, mux := llmtest.NewScript(), http.NewServeMux()
	mux.Handle("/", script)
	mux.Handle(route, handler)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return script, connect(t, server.URL)
}

func TestAHostIsCompletedAsOllamaWould(t *testing.T) {
	t.Setenv("OLLAMA_HOST", "0.0.0.0:9000")
	for host, want := range map[string]string{
		"":                         "http://127.0.0.1:9000",
		"gpu.test":                 "http://gpu.test:11434",
		" gpu.test:80 ":            "http://gpu.test:80",
		"[::1]":                    "http://[::1]:11434",
		"https://gpu.test/ollama":  "https://gpu.test/ollama",
		"https://me:word@gpu.test": "https://me:xxxxx@gpu.test",
	} {
		assert.Equal(t, want, connect(t, host).Host())
	}
	for _, host := range []string{"ftp://gpu.test", "http://", "two words"} {
		_, err := llm.NewOllama(host)
		assert.Equal(t, domain.Invalid, domain.KindOf(err), host)
	}
}

func TestStatusComparesVersionsAsNumbers(t *testing.T) {
	server, ollama := scripted(t)
	for version, want := range map[string]llm.State{
		"0.9.6": llm.TooOld, "0.17.7": llm.TooOld, "0.18.0": llm.Ready, "0.100.1-rc2": llm.Ready, "0.0.0": llm.Ready,
	} {
		server.SetVersion(version)
		status := ollama.Status(t.Context())
		assert.Equal(t, want, status.State, version)
		assert.Contains(t, status.Message, version)
	}
}

func TestAnInstalledOllamaThatDoesNotAnswerIsStopped(t *testing.T) {
	name := "ollama"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, name), nil, 0o755))
	t.Setenv("PATH", folder)
	server, ollama := scripted(t)
	server.Close()

	status := ollama.Status(t.Context())
	assert.Equal(t, llm.Stopped, status.State)
	assert.Contains(t, status.Message, "ollama serve")
}

func TestAnOllamaThatIsNotInstalledIsMissing(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	server, ollama := scripted(t)
	server.Close()

	status := ollama.Status(t.Context())
	if status.State == llm.Stopped {
		t.Skip("Ollama is installed in one of its usual places on this computer.")
	}
	assert.Equal(t, llm.Missing, status.State)
	assert.Contains(t, status.Message, "ollama.com/download")
}

func TestAnotherKindOfServerIsNotReady(t *testing.T) {
	_, ollama := altered(t, "/api/version", http.NotFound)
	assert.Equal(t, llm.Stopped, ollama.Status(t.Context()).State)
}

func TestOnlyLocalChatModelsAreOffered(t *testing.T) {
	server, ollama := scripted(t)
	server.Install(api.ListModelResponse{Name: "another:1b"})
	refused := []api.ListModelResponse{
		{Name: "embedder", Capabilities: []model.Capability{model.CapabilityEmbedding}},
		{Name: "big:120b-cloud"},
		{Name: "innocent", RemoteHost: "https://elsewhere.test"},
	}
	for _, entry := range refused {
		server.Install(entry)
		_, err := ollama.Model(t.Context(), entry.Name)
		assert.Equal(t, domain.Invalid, domain.KindOf(err), entry.Name)
	}

	models, err := ollama.Models(t.Context())
	require.NoError(t, err)
	require.Len(t, models, 2)
	assert.Equal(t, []string{"another:1b", llmtest.Model}, []string{models[0].Name, models[1].Name})
}

func TestAModelIsFoundHoweverItsNameIsSpelt(t *testing.T) {
	server, ollama := scripted(t)
	server.SetDigest("abc")
	want := llm.Model{Name: llmtest.Model, Digest: "abc", Size: 1e9, Parameters: "1.0B", ContextLength: llmtest.ContextLength}
	for _, name := range []string{"scripted", "Scripted:latest", "scripted:latest:local"} {
		found, err := ollama.Model(t.Context(), name)
		require.NoError(t, err)
		assert.Equal(t, want, found)
	}

	_, err := ollama.Model(t.Context(), "scripted:7b")
	assert.Equal(t, domain.NotFound, domain.KindOf(err))
	assert.ErrorContains(t, err, "ollama pull scripted:7b")
}

func TestPullSumsItsLayersAndInstallsTheModel(t *testing.T) {
	_, ollama := scripted(t)
	var last llm.PullProgress
	require.NoError(t, ollama.Pull(t.Context(), "fresh:1b", func(p llm.PullProgress) {
		assert.GreaterOrEqual(t, p.Completed, last.Completed)
		last = p
	}))
	assert.Equal(t, llm.PullProgress{Status: "success", Completed: 1e9, Total: 1e9}, last)

	_, err := ollama.Model(t.Context(), "fresh:1b")
	assert.NoError(t, err)
}

func TestPullRefusesWhatCannotBeDownloaded(t *testing.T) {
	_, ollama := scripted(t)
	for name, want := range map[string]domain.Kind{
		llmtest.UnknownModel: domain.NotFound, "big:cloud": domain.Invalid, "two words": domain.Invalid, "": domain.Invalid,
	} {
		assert.Equal(t, want, domain.KindOf(ollama.Pull(t.Context(), name, nil)), name)
	}
}

func TestAPullThatEndsWithoutSuccessHasFailed(t *testing.T) {
	_, ollama := altered(t, "/api/pull", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`{"status": "pulling manifest"}`))
	})
	assert.Equal(t, domain.Unavailable, domain.KindOf(ollama.Pull(t.Context(), "fresh", nil)))
}

func TestAModelThatLoopsOrOnlyThinksIsNamedAndNotAskedAgain(t *testing.T) {
	for cause, c := range map[string]struct {
		status int
		body   string
	}{
		"repeating itself":   {http.StatusInternalServerError, `{"error": "prediction aborted, token repeat limit reached"}`},
		"kept from thinking": {http.StatusOK, `{"done": true, "done_reason": "length", "message": {"thinking": "Let me see"}}`},
	} {
		calls := 0
		_, ollama := altered(t, "POST /api/chat", func(w http.ResponseWriter, _ *http.Request) {
			calls++
			w.WriteHeader(c.status)
			_, _ = w.Write([]byte(c.body))
		})
		_, err := ollama.Chat(t.Context(), llm.Request{Model: llmtest.Model, MaxTokens: 512})
		assert.ErrorContains(t, err, cause)
		assert.Equal(t, 1, calls)
	}
}
