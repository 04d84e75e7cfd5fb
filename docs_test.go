package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ollama/ollama/api"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	at "assize/backend/assizetest"
	"assize/backend/llm"
)

// asAReader has `assize serve` return once it listens, as if it ran in another terminal.
const asAReader = `set -eo pipefail
trap 'kill $(cat servers 2>/dev/null) 2>/dev/null || true' EXIT
assize() {
  [[ " $* " == *" serve "* ]] || { command assize "$@"; return; }
  (exec assize "$@" >address 2>&1) &
  echo $! >>servers
  until grep -qs 'until you press' address; do kill -0 $! || { cat address; return 1; }; sleep 0.05; done
}
curl() { command curl --fail-with-body "$@"; }
`

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	usesAssize = regexp.MustCompile(`(?m)^(assize|curl) `)
)

func manual(t *testing.T) map[string]string {
	pages := map[string]string{}
	for _, path := range append(at.Must(filepath.Glob("docs/*.md")), "README.md") {
		pages[path] = string(at.Must(os.ReadFile(path)))
	}
	require.Greater(t, len(pages), 1)
	return pages
}

// A page's examples run in order, after what testdata/manual has for that page. They name ports, so they get a network of their own.
func TestTheManualsCommandsRun(t *testing.T) {
	if at.Need(t, "bash", "curl", "jq", "openssl"); !at.Isolated(t) {
		return
	}
	given := map[string]string{}
	for _, file := range at.Must(txtar.ParseFile("testdata/manual/given.txtar")).Files {
		given[file.Name] = string(file.Data)
	}
	for path, text := range manual(t) {
		script := ""
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			if usesAssize.MatchString(block[1]) {
				script += block[1]
			}
		}
		if script == "" {
			continue
		}
		t.Run(path, func(t *testing.T) {
			u := newUser(t)
			for _, model := range []string{"MODEL", llm.Suggested[0].Name} {
				u.ollama.Install(api.ListModelResponse{Name: model})
			}
			cmd := exec.CommandContext(t.Context(), "bash", "-c", asAReader+given["every page"]+given[filepath.Base(path)]+"set -x\n"+script)
			cmd.Dir, cmd.Env = u.folder, u.command().Env
			out, err := cmd.CombinedOutput()
			assert.NoError(t, err, "%s", out)
		})
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for path, text := range pages {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(text, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if assert.FileExists(t, target, path) && link[2] != "" {
				plain := strings.NewReplacer(" ", "-", ".", "", ",", "", ":", "", "'", "").Replace(strings.ToLower(pages[target]))
				assert.True(t, strings.Contains(plain, "#-"+link[2]+"\n"), "%s links to %s", path, link[0])
			}
		}
	}
}

func TestTheManualNamesOnlyFlagsThatExist(t *testing.T) {
	u, rows := newUser(t), 0
	for line := range strings.Lines(manual(t)[filepath.Join("docs", "command-line.md")]) {
		cells := strings.Split(line, " | ")
		if len(cells) != 3 || !strings.HasPrefix(line, "| `") {
			continue
		}
		rows++
		// A cell such as "`runs from DATASET`, `finish NAME`" names several commands of one family.
		var help, family string
		for _, name := range regexp.MustCompile("`([a-z]+)((?: [a-z-]+)?)").FindAllStringSubmatch(cells[0], -1) {
			words := strings.Fields(name[1] + name[2])
			if len(words) == 2 || family == "" && strings.Contains(cells[0], name[1]+" ") {
				family = words[0]
			} else if family != "" {
				words = []string{family, words[0]}
			}
			out, err := u.command(append(words, "--help")...).Output()
			require.NoError(t, err, line)
			help += string(out)
		}
		for _, flag := range regexp.MustCompile(`--[a-z-]+`).FindAllString(cells[2], -1) {
			assert.Regexp(t, flag+`[ \[]`, help, line)
		}
	}
	assert.Greater(t, rows, 30)
}
