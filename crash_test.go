package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/llm/llmtest"
)

// Migration, the fifth kind of work that is killed, has its test in store.

func (u user) query(query string) []string { return at.Query(u, u.path("b.assize"), query) }

// rewinder gives a way to put the benchmark back as it is now.
func (u user) rewinder() func() {
	data := at.Must(os.ReadFile(u.path("b.assize")))
	return func() {
		require.NoFileExists(u, u.path("b.assize-wal"))
		require.NoError(u, os.WriteFile(u.path("b.assize"), data, 0o600))
	}
}

func TestAKillWhileLabellingLosesNoAcknowledgedLabel(t *testing.T) {
	u, random := newUser(t), rand.New(rand.NewPCG(1, 2))
	u.run("import", u.write("items.jsonl", labelled(50)...))
	var acknowledged []string
	for sent, kills := 0, 0; kills < at.Kills; kills++ {
		server := u.command("serve", "--no-open")
		call := u.serve(server)
		for first := true; ; first = false {
			sent++
			note := strconv.Itoa(sent)
			if _, err := call("labels/save", fmt.Sprintf(`{"item_id": %d, "criterion_id": 1, "value": %t, "note": %q, "pick": "random"}`, 1+sent%50, sent%3 == 0, note)); err != nil {
				break
			}
			if acknowledged = append(acknowledged, note); first {
				time.AfterFunc(time.Duration(random.Int64N(int64(30*time.Millisecond))), func() { _ = server.Process.Kill() })
			}
		}
		require.Error(t, server.Wait())
		at.Sound(t, u.path("b.assize"))
		require.Subset(t, u.query(`SELECT note FROM labels`), acknowledged)
	}
	assert.GreaterOrEqual(t, len(acknowledged), at.Kills)
}

func TestAKilledImportIsWholeOrAbsent(t *testing.T) {
	u := newUser(t)
	u.run("import", u.write("first.jsonl", labelled(50)...))
	rewind, more := u.rewinder(), u.write("more.jsonl", labelled(1500)...)
	const counts = `SELECT (SELECT count(*) FROM items) || ' ' || count(*) FROM labels`
	at.KillAtRandom(t, func() *exec.Cmd { rewind(); return u.command("import", more) }, func(finished bool) {
		at.Sound(t, u.path("b.assize"))
		if !finished && u.query(counts)[0] == "50 50" {
			u.run("import", more)
		}
		require.Equal(t, "1550 1550", u.query(counts)[0])
	})
}

func TestAKilledRunKeepsItsScoresAndEndsAlike(t *testing.T) {
	u := newUser(t)
	u.run("import", u.write("items.jsonl", labelled(200)...))
	u.run("evaluators", "add", "judge", "--criterion", "correct", "--model", llmtest.Model)
	rewind := u.rewinder()
	const scores = `SELECT item_id || value || error FROM scores ORDER BY item_id`
	u.run("run")
	want := u.query(scores)
	require.Len(t, want, 200)
	at.KillAtRandom(t, func() *exec.Cmd { rewind(); return u.command("run") }, func(bool) {
		at.Sound(t, u.path("b.assize"))
		kept := u.query(scores)
		require.GreaterOrEqual(t, int(u.run("run").Get("reused").Int()), len(kept))
		require.Equal(t, want, u.query(scores))
	})
}

func TestAKilledAlignmentLosesNothingAndEndsAlike(t *testing.T) {
	u := newUser(t)
	u.run("import", u.write("items.jsonl", labelled(90)...))
	u.run("evaluators", "add", "judge", "--criterion", "correct", "--model", llmtest.Model)
	rewind, align := u.rewinder(), []string{"align", "correct", "--without", "checklist,rewrite"}
	want := u.run(align...).Get("[kappa,n]").Raw
	at.KillAtRandom(t, func() *exec.Cmd { rewind(); return u.command(align...) }, func(bool) {
		at.Sound(t, u.path("b.assize"))
		require.Len(t, u.query(`SELECT id FROM labels`), 90)
		require.Equal(t, want, u.run(align...).Get("[kappa,n]").Raw)
	})
}
