package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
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

func (u user) write(name string, lines ...string) string {
	require.NoError(u, os.WriteFile(u.path(name), []byte(strings.Join(lines, "\n")), 0o600))
	return u.path(name)
}

// refused runs a command that must fail, and gives its message.
func (u user) refused(cmd *exec.Cmd) string {
	u.Helper()
	out, _ := cmd.CombinedOutput()
	require.Equal(u, 1, cmd.ProcessState.ExitCode(), "%s", out)
	return string(out)
}

// under has another program start the command.
func under(cmd *exec.Cmd, program string, args ...string) *exec.Cmd {
	outer := exec.Command(program, append(append(args, cmd.Path), cmd.Args[1:]...)...)
	outer.Env = cmd.Env
	return outer
}

// serve starts a server, and gives a way to call the routes of its screens.
func (u user) serve(cmd *exec.Cmd) (call func(route, body string) (gjson.Result, error)) {
	out := assizetest.Must(cmd.StdoutPipe())
	require.NoError(u, cmd.Start())
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(u, err)
	address := gjson.Get(line, "url").Str
	return func(route, body string) (gjson.Result, error) {
		reply, err := http.Post(strings.Replace(address, "/?", "/api/"+route+"?", 1), "application/json", strings.NewReader(body))
		if err != nil {
			return gjson.Result{}, err
		}
		defer func() { _ = reply.Body.Close() }()
		text, err := io.ReadAll(reply.Body)
		require.Equal(u, http.StatusOK, reply.StatusCode, "%s", text)
		return gjson.ParseBytes(text), err
	}
}

// labelled is n items with labels, which their wording mostly gives away.
func labelled(n int) []string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"id": "i%d", "inputs": {"question": "question %[1]d?"}, "output": "answer %[1]d%s", "labels": [{"criterion": "correct", "annotator": "ana", "value": %t}]}`,
			i, []string{".", ", but I am sorry that I do not really know it."}[i%2], i%2 == 0 != (i%7 == 0))
	}
	return lines
}

func TestAKilledRunResumesWithoutRepeatingFinishedCalls(t *testing.T) {
	const items, answered = 40, 20
	u := newUser(t)
	u.run("import", u.write("items.jsonl", assizetest.Items(items)...))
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
