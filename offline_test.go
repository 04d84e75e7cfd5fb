package main

import (
	"net/url"
	"os"
	"regexp"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/llm/llmtest"
)

func TestTheMainJobCallsNothingButTheModelServer(t *testing.T) {
	if at.Need(t, "strace"); !at.Isolated(t) {
		return
	}
	u := newUser(t)
	trace := []string{"--daemonize", "--follow-forks", "--seccomp-bpf", "--trace=connect,sendto,sendmsg,sendmmsg", "--output-append-mode", "--output", u.path("calls")}
	remote := `{"output": "![cat](http://images.invalid/cat.png) <img src=//images.invalid/dog.png>"}`
	for _, args := range [][]string{
		{"import", u.write("items.jsonl", append(labelled(90), remote)...)},
		{"evaluators", "add", "judge", "--criterion", "correct", "--model", llmtest.Model},
		{"evaluators", "add", "short", "--check", "length"},
		{"run", "--explain"}, {"agreement"}, {"align", "correct"}, {"export", u.path("review.xlsx")}, {"backups", "add"},
	} {
		out, err := under(u.command(args...), "strace", trace...).CombinedOutput()
		require.NoError(t, err, "%v: %s", args, out)
	}
	server := under(u.command("serve", "--no-open"), "strace", trace...)
	call := u.serve(server)
	for _, route := range []string{"state", "catalog", "overview", "models/list", "models/notice"} {
		at.Must(call(route, "{}"))
	}
	at.Must(call("labels/save", `{"item_id": 91, "criterion_id": 1, "value": true, "pick": "random"}`))
	require.NoError(t, server.Process.Signal(syscall.SIGTERM))
	require.NoError(t, server.Wait())

	// Looking up a name would show too, as a call to port 53.
	called := map[string]bool{}
	for _, call := range regexp.MustCompile(`AF_INET6?, sin6?_port=htons\((\d+)\)[^"]*"([^"]+)"`).FindAllStringSubmatch(string(at.Must(os.ReadFile(u.path("calls")))), -1) {
		called[call[2]+":"+call[1]] = true
	}
	assert.Equal(t, map[string]bool{at.Must(url.Parse(u.ollama.URL)).Host: true}, called)
}
