package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"assize/backend/assizetest"
)

func TestBothLanguagesScorePublishedDataAlikeWithNeitherOnThePath(t *testing.T) {
	u, folder := newUser(t), assizetest.Published(t, "nq301")
	// The first folder has the program under test, and nothing else.
	t.Setenv("PATH", filepath.SplitList(os.Getenv("PATH"))[0])
	u.run("import", filepath.Join(folder, "items.jsonl"), "--criteria", filepath.Join(folder, "criteria.json"))
	// The counts of yes are those of CPython 3.11, outside Assize.
	passes := map[string]int{"exact_match": 267, "contains_reference": -1, "fuzzy_match": -1, "string_similarity": -1, "length": -1, "regex": -1}
	for check := range passes {
		for extension, language := range map[string]string{".py": "python", ".js": "javascript"} {
			source := strings.Replace(u.run("evaluators", "checks", check, "--language", language).Get("source").Str, `SEPARATOR = ""`, `SEPARATOR = "|"`, 1)
			u.run("evaluators", "add", check+extension, "--criterion", "correct", "--code", u.write(check+extension, source))
		}
	}
	assert.EqualValues(t, 1490*2*len(passes), u.run("run").Get("scored").Int())

	u.run("export", u.path("out.json"))
	exported := gjson.ParseBytes(assizetest.Must(os.ReadFile(u.path("out.json")))).Get("items")
	for check, want := range passes {
		of := func(extension string) string {
			return exported.Get(fmt.Sprintf(`#.scores.#(evaluator=="%s%s").[value,raw,rationale]`, check, extension)).Raw
		}
		assert.Len(t, gjson.Parse(of(".py")).Array(), 1490)
		assert.True(t, of(".py") == of(".js"), check)
		if want >= 0 {
			assert.Equal(t, want, strings.Count(of(".py"), "[true"), check)
		}
	}
}

// alive reads Linux's list of processes. One that has ended may stay listed until it is reaped.
func alive(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

// busyChildren lists the children that have had a second and a half of processor time, which is more than starting takes.
func busyChildren(parent int) (pids []string) {
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range stats {
		stat, _ := os.ReadFile(path)
		_, rest, _ := strings.Cut(string(stat), ") ")
		if fields, pid := strings.Fields(rest), filepath.Base(filepath.Dir(path)); len(fields) > 11 && fields[1] == fmt.Sprint(parent) {
			if gjson.Parse(fields[11]).Int() > 150 {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

func TestNoWorkerOutlivesAKilledProgram(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("It reads /proc.")
	}
	for name, source := range map[string]string{
		"loop.py": "def evaluate(output):\n    while True: pass",
		"loop.js": "function evaluate() { for (;;); }",
	} {
		u := newUser(t)
		u.run("import", u.write("items.jsonl", strings.Join(assizetest.Items(50), "\n")))
		u.run("evaluators", "add", "loop", "--result", "boolean", "--code", u.write(name, source))
		killed := u.command("run")
		require.NoError(t, killed.Start())
		var workers []string
		require.Eventually(t, func() bool {
			workers = busyChildren(killed.Process.Pid)
			return len(workers) > 0
		}, 2*time.Minute, 50*time.Millisecond, name)
		require.NoError(t, killed.Process.Kill())
		require.Error(t, killed.Wait())
		assert.Eventually(t, func() bool { return !alive(workers[0]) }, time.Minute, 20*time.Millisecond, name)
	}
}
