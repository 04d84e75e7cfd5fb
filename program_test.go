package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/xuri/excelize/v2"

	"assize/backend/api"
	"assize/backend/assizetest"
	"assize/backend/llm/llmtest"
	"assize/backend/settings"
	"assize/backend/workspace"
)

// user runs the program on a benchmark in a folder of their own.
type user struct {
	*testing.T
	folder string
	ollama *llmtest.Server
}

func newUser(t *testing.T) user { return user{t, t.TempDir(), llmtest.New(t)} }

func (u user) path(name string) string { return filepath.Join(u.folder, name) }

func (u user) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.Context(), "assize", append([]string{"-f", u.path("b.assize"), "--json"}, args...)...)
	cmd.Env = append(os.Environ(), "ASSIZE_HOME="+u.path("home"), "OLLAMA_HOST="+u.ollama.URL)
	return cmd
}

func (u user) run(args ...string) gjson.Result {
	u.Helper()
	var messages bytes.Buffer
	cmd := u.command(args...)
	cmd.Stderr = &messages
	out, err := cmd.Output()
	require.NoError(u, err, messages.String())
	return gjson.ParseBytes(out)
}

func TestAKilledRunResumesWithoutRepeatingFinishedCalls(t *testing.T) {
	const items, answered = 40, 20
	u := newUser(t)
	require.NoError(t, os.WriteFile(u.path("items.jsonl"), []byte(strings.Join(assizetest.Items(items), "\n")), 0o600))
	u.run("import", u.path("items.jsonl"))
	u.run("criteria", "add", "correct", "--type", "yes_no", "--question", "Is it correct?")
	u.run("evaluators", "add", "judge", "--criterion", "correct", "--model", llmtest.Model)

	// Two calls are in flight at a time, so when two hang, all before them have been stored.
	var calls atomic.Int32
	stuck := make(chan struct{})
	u.ollama.Answer(func(llmtest.Request) llmtest.Reply {
		switch calls.Add(1) {
		case answered + 2:
			close(stuck)
			fallthrough
		case answered + 1:
			return llmtest.Hang()
		}
		return nil
	})
	killed := u.command("run")
	require.NoError(t, killed.Start())
	<-stuck
	require.NoError(t, killed.Process.Kill())
	require.Error(t, killed.Wait())

	result := u.run("run")
	assert.EqualValues(t, answered, result.Get("reused").Int())
	assert.EqualValues(t, items-answered, result.Get("scored").Int())
	assert.Equal(t, items+2, u.ollama.Calls())
}

func TestPublishedFiguresAreAlikeAtEveryDoor(t *testing.T) {
	for _, want := range []struct {
		data, criterion, kappa string
		n                      int64
	}{{"nq301", "correct", "0.695052", 1487}, {"topicalchat", "overall", "0.596474", 357}} {
		t.Run(want.data, func(t *testing.T) {
			u, folder := newUser(t), assizetest.Published(t, want.data)
			u.run("import", filepath.Join(folder, "items.jsonl"), "--criteria", filepath.Join(folder, "criteria.json"))
			printed := u.run("agreement", want.criterion, "--evaluator", "gpt-4").Get("0")
			assert.Equal(t, want.kappa, fmt.Sprintf("%.6f", printed.Get("kappa").Float()))
			assert.Equal(t, want.n, printed.Get("n").Int())

			u.run("export", u.path("review.xlsx"))
			text, err := workbookText(u.path("review.xlsx"), excelize.Options{RawCellValue: true})
			require.NoError(t, err)
			summary, _, _ := strings.Cut(text, "How to read this")
			assert.Regexp(t, fmt.Sprintf(`\|%.12s\d*\|%.12s\d*\|%.12s\d*\|%d\|`, printed.Get("kappa").Raw, printed.Get("low").Raw, printed.Get("high").Raw, want.n), summary)

			ws := &workspace.Workspace{Home: settings.HomeIn(u.path("home"))}
			require.NoError(t, ws.Open(t.Context(), u.path("b.assize")))
			defer func() { require.NoError(t, ws.Close()) }()
			reply := httptest.NewRecorder()
			api.New(api.Options{Workspace: ws, Assets: assets()}).ServeHTTP(reply,
				httptest.NewRequest(http.MethodPost, "/api/agreement", strings.NewReader(`{"version_id": `+printed.Get("version_id").Raw+`}`)))
			assert.JSONEq(t, printed.Raw, reply.Body.String())
		})
	}
}
