package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
)

func (u user) mount(args ...string) {
	out, err := exec.Command("mount", append(args, u.folder)...).CombinedOutput()
	require.NoError(u, err, "%s", out)
}

// onSmallDisk is a user whose folder is a disk of 4 MB, with a benchmark on it.
func onSmallDisk(t *testing.T) (u user, items string) {
	u, elsewhere := newUser(t), newUser(t)
	u.mount("-t", "tmpfs", "-o", "size=4m", "small")
	t.Cleanup(func() { assert.NoError(t, exec.Command("umount", u.folder).Run()) })
	u.run("import", elsewhere.write("first.jsonl", labelled(50)...))
	return u, elsewhere.write("more.jsonl", labelled(20_000)...)
}

func TestAFullDiskIsNamedAndHarmsNothing(t *testing.T) {
	if !at.Isolated(t) {
		return
	}
	u, more := onSmallDisk(t)
	want := u.run("datasets").Raw
	server := u.command("serve", "--no-open")
	u.serve(server)
	require.Error(t, os.WriteFile(u.path("filler"), make([]byte, 4<<20), 0o600))
	for _, args := range [][]string{{"criteria", "add", "polite", "--type", "yes_no", "--question", "Is it polite?"}, {"export", u.path("out.xlsx")}, {"export", u.path("out.csv")}, {"copy", u.path("out.assize")}, {"backups", "add"}} {
		assert.Regexp(t, "(?s)disk is (too )?full.*Free some space", u.refused(u.command(args...)), args)
	}
	require.NoError(t, server.Process.Signal(os.Interrupt))
	require.NoError(t, server.Wait())
	require.Error(t, os.WriteFile(u.path("filler"), make([]byte, 4<<20), 0o600))
	assert.Contains(t, u.refused(u.command("datasets")), "disk is full")

	require.NoError(t, os.Remove(u.path("filler")))
	assert.Contains(t, u.refused(u.command("import", more)), "disk is full")
	at.Sound(t, u.path("b.assize"))
	assert.Equal(t, want, u.run("datasets").Raw)
	assert.Empty(t, u.run("backups").Get(`#(occasion="on request")#`).Array())
	assert.NoFileExists(t, u.path("out.xlsx"))
}

func TestAReadOnlyFolderIsNamedAndLeftAsItWas(t *testing.T) {
	if !at.Isolated(t) {
		return
	}
	u, more := onSmallDisk(t)
	before := at.Must(os.ReadFile(u.path("b.assize")))
	u.mount("--bind", "-o", "remount,ro")
	for _, args := range [][]string{{"import", more}, {"agreement"}, {"serve", "--no-open"}} {
		assert.Contains(t, u.refused(u.command(args...)), "Copy it to a folder that you can write to", args)
	}
	assert.Equal(t, before, at.Must(os.ReadFile(u.path("b.assize"))))
}
