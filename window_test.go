//go:build window

package main

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/xuri/excelize/v2"

	"assize/backend/assizetest"
	"assize/backend/llm/llmtest"
)

const (
	builtBinary = "build/bin/assize"
	// patience is how long a busy machine may take over one step before the test gives up.
	patience = 60 * time.Second
)

// desktop is a virtual screen of the test's own, with a new user's folders.
type desktop struct {
	*testing.T
	home string
	env  []string
}

func TestWindowImportsLabelsAndSavesAWorkbook(t *testing.T) {
	d := newDesktop(t)
	items := filepath.Join(d.home, "answers.csv")
	require.NoError(t, os.WriteFile(items, []byte("question,answer\nWhat is the capital of Peru?,**Lima** is.\nAnd of Chile?,Quito.\n"), 0o600))
	benchmark, saved := filepath.Join(d.home, "benchmarks", "answers.assize"), filepath.Join(d.home, "review.xlsx")
	d.start(builtBinary)
	d.until("the window shows", func() bool { return d.shows("^Assize$") })

	d.pressUntil("ctrl+i", "the file dialog shows", func() bool { return d.shows("^Import$") })
	d.choose("^Import$", items)
	d.look("import")
	d.pressUntil("Return", "the new benchmark opens", func() bool { return d.shows("^answers . Assize$") })

	// The window has to notice a change that the command line makes.
	d.run(builtBinary, "-f", benchmark, "criteria", "add", "correct", "--type", "yes_no", "--question", "Is the answer correct?")
	d.run("xdotool", "key", "ctrl+4")
	d.pressUntil("y", "a label is saved", func() bool {
		d.run(builtBinary, "-f", benchmark, "export", filepath.Join(d.home, "out.jsonl"))
		exported, err := os.ReadFile(filepath.Join(d.home, "out.jsonl"))
		return err == nil && strings.Contains(string(exported), `"value":true`)
	})
	d.look("label")

	d.run("xdotool", "key", "ctrl+e")
	d.pressUntil("Return", "the save dialog shows", func() bool { return d.shows("^Export$") })
	d.choose("^Export$", saved)
	d.until("the workbook is saved", func() bool { _, err := os.Stat(saved); return err == nil })
	d.look("export")

	workbook, err := excelize.OpenFile(saved)
	require.NoError(t, err)
	defer func() { require.NoError(t, workbook.Close()) }()
	for _, text := range []string{"Quito.", "Yes"} {
		cells, err := workbook.SearchSheet("Items", text)
		require.NoError(t, err)
		require.NotEmpty(t, cells, text)
	}
}

func TestWindowTakesAndScoresLiveTraffic(t *testing.T) {
	d := newDesktop(t)
	free := httptest.NewServer(nil)
	free.Close()
	benchmark, check := filepath.Join(d.home, "shop.assize"), filepath.Join(d.home, "check.js")
	require.NoError(t, os.WriteFile(filepath.Join(d.home, "settings.json"), fmt.Appendf(nil, `{"api_address": %q}`, free.Listener.Addr()), 0o600))
	require.NoError(t, os.WriteFile(check, []byte(`function evaluate({ output }) { return output === "good"; }`), 0o600))
	assize := func(args ...string) gjson.Result {
		out, err := d.command(builtBinary, append([]string{"-f", benchmark, "--json"}, args...)...).Output()
		require.NoError(t, err)
		return gjson.ParseBytes(out)
	}
	assize("demo")
	assize("evaluators", "add", "check", "--criterion", "grounded", "--code", check)
	key := assize("keys", "add", "shop").Get("key").Str
	d.start(builtBinary, benchmark)

	records := make([]string, 400)
	for i := range records {
		records[i] = fmt.Sprintf(`{"id": "%d", "time": %q, "inputs": {"question": "Why?"}, "output": %q, "latency_ms": %d}`,
			i, time.Now().Add(-time.Duration(i)*time.Minute).Format(time.RFC3339), map[bool]string{true: "bad", false: "good"}[i%4 == 0], 500+i%97)
	}
	d.until("the records are stored", func() bool {
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, free.URL+"/v1/records", strings.NewReader(`{"records": [`+strings.Join(records, ",")+`]}`))
		req.Header.Set("Authorization", "Bearer "+key)
		reply, err := http.DefaultClient.Do(req)
		return err == nil && reply.Body.Close() == nil && reply.StatusCode == http.StatusOK
	})
	d.until("they are scored", func() bool {
		return assize("live", "graphs").Get("graphs.0.series.0.whole.[n,value]").Raw == "[400,0.75]"
	})
	d.until("the window shows", func() bool { return d.shows("^shop . Assize$") })
	d.run("xdotool", "key", "ctrl+7")
	d.look("live")
}

func TestWindowRestoresADamagedFileAndSavesACopy(t *testing.T) {
	d := newDesktop(t)
	benchmark, saved := filepath.Join(d.home, "shop.assize"), filepath.Join(d.home, "for ana.assize")
	d.run(builtBinary, "-f", benchmark, "demo")
	d.run(builtBinary, "-f", benchmark, "backups", "add")
	require.NoError(t, os.Truncate(benchmark, 50_000))
	d.start(builtBinary, benchmark)
	d.until("the window shows", func() bool { return d.shows("^Assize$") })
	d.look("damaged")
	d.pressUntil("Shift_L mousemove 700 310 click 1 key Return", "the backup opens", func() bool { return d.shows("^shop . Assize$") })
	d.look("restored")
	d.pressUntil("Escape ctrl+k sleep 1 key c o p y sleep 1 key Return", "the save dialog shows", func() bool { return d.shows("^Save a copy$") })
	d.choose("^Save a copy$", saved)
	d.until("the copy is saved", func() bool { _, err := os.Stat(saved); return err == nil })
	require.Equal(t, []string{"168"}, assizetest.Query(t, saved, "SELECT count(*) FROM items"))
}

func newDesktop(t *testing.T) *desktop {
	if runtime.GOOS != "linux" || exec.Command("pkg-config", "--exists", "gtk+-3.0", "webkit2gtk-4.1").Run() != nil {
		assizetest.Lacking(t, "Linux with GTK and WebKit")
	}
	assizetest.Need(t, "Xvfb", "xdotool", "openbox")
	// Not t.TempDir: WebKit's helper processes may still be writing there when the test ends.
	home, err := os.MkdirTemp("", "assize-window-")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	d := &desktop{T: t, home: home, env: []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "ASSIZE_HOME=" + home,
		"LANG=C.UTF-8", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory", "DBUS_SESSION_BUS_ADDRESS=disabled:", "OLLAMA_HOST=" + llmtest.New(t).URL}}
	display, err := d.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24").ReadString('\n')
	require.NoError(t, err)
	d.env = append(d.env, "DISPLAY=:"+strings.TrimSpace(display))
	d.start("openbox")
	return d
}

func (d *desktop) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = d.env
	return cmd
}

// start runs a program until the test ends, and gives its output.
func (d *desktop) start(name string, args ...string) *bufio.Reader {
	cmd := d.command(name, args...)
	out, err := cmd.StdoutPipe()
	require.NoError(d, err)
	require.NoError(d, cmd.Start())
	d.Cleanup(func() {
		defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Process.Signal(syscall.SIGTERM)
		if err := cmd.Wait(); name == builtBinary {
			require.NoError(d, err, "the window should close in good order")
		}
	})
	return bufio.NewReader(out)
}

func (d *desktop) run(name string, args ...string) {
	out, err := d.command(name, args...).CombinedOutput()
	require.NoError(d, err, "%s %v: %s", name, args, out)
}

func (d *desktop) shows(title string) bool {
	return d.command("xdotool", "search", "--onlyvisible", "--name", title).Run() == nil
}

func (d *desktop) until(what string, holds func() bool) { d.pressUntil("", what, holds) }

// pressUntil presses a key again now and then, since nothing outside the window can tell when its page is ready for it.
func (d *desktop) pressUntil(key, what string, holds func() bool) {
	var pressed time.Time
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.look("failure")
			d.Fatalf("gave up waiting until %s", what)
		}
		if key != "" && time.Since(pressed) > 5*time.Second {
			d.run("xdotool", append([]string{"key"}, strings.Fields(key)...)...)
			pressed = time.Now()
		}
	}
}

// choose types a path into a native file dialog.
func (d *desktop) choose(title, path string) {
	d.run("xdotool", "search", "--onlyvisible", "--name", title, "windowactivate", "--sync")
	d.run("xdotool", "sleep", "1", "key", "ctrl+l", "ctrl+a", "sleep", "0.5", "type", "--delay", "40", path)
	d.pressUntil("Return", "the dialog closes", func() bool { return !d.shows(title) })
}

// look keeps a picture of the screen where ASSIZE_SCREENSHOTS names a folder.
func (d *desktop) look(name string) {
	if folder := os.Getenv("ASSIZE_SCREENSHOTS"); folder != "" {
		time.Sleep(2 * time.Second)
		d.run("import", "-window", "root", filepath.Join(folder, "window-"+name+".png"))
	}
}
