package llm

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/mod/semver"
)

// State says whether Ollama can be used, or why not.
type State string

// The states of Ollama.
const (
	Ready   State = "ready"
	Missing State = "missing"
	Stopped State = "stopped"
	TooOld  State = "too_old"
)

const (
	// oldestOllama is the first release that understands localSuffix.
	oldestOllama = "0.18.0"
	// unnumbered is the version of a server that was built from source.
	unnumbered    = "0.0.0"
	downloadPage  = "https://ollama.com/download"
	statusTimeout = 3 * time.Second
)

// Status is what a user needs to know about their Ollama.
type Status struct {
	State   State  `json:"state" enum:"ready,missing,stopped,too_old"`
	Host    string `json:"host"`
	Version string `json:"version"`
	// Message says what to do next.
	Message string `json:"message"`
}

// Status finds out whether the server is there and recent enough.
func (o *Ollama) Status(ctx context.Context) Status {
	ctx, cancel := context.WithTimeout(ctx, statusTimeout)
	defer cancel()
	version, err := o.client.Version(ctx)
	status := func(state State, format string, args ...any) Status {
		return Status{State: state, Host: o.Host(), Version: version, Message: fmt.Sprintf(format, args...)}
	}
	switch {
	case cannotConnect(err) && !IsLoopback(o.base):
		return status(Stopped, "Nothing answers at %s. Start Ollama on that computer, or correct the address.", o.Host())
	case cannotConnect(err) && !installed():
		return status(Missing, "Ollama is not installed, and judges need it to run their models. Get it from %s and open it.", downloadPage)
	case cannotConnect(err):
		return status(Stopped, "Ollama is installed, but not running at %s. Open the Ollama app, or run \"ollama serve\".", o.Host())
	case err != nil || version == "":
		return status(Stopped, "The server at %s does not answer as Ollama does. Restart Ollama, or correct the address.", o.Host())
	case version != unnumbered && semver.IsValid("v"+version) && semver.Compare("v"+version, "v"+oldestOllama) < 0:
		return status(TooOld, "Ollama %s is too old: Assize needs %s or later. Update it from %s.", version, oldestOllama, downloadPage)
	}
	return status(Ready, "Ollama %s is running at %s.", version, o.Host())
}

func installed() bool {
	if _, err := exec.LookPath("ollama"); err == nil {
		return true
	}
	// A desktop app does not inherit the shell's PATH.
	usual := map[string][]string{
		"darwin":  {"/Applications/Ollama.app", "/opt/homebrew/bin/ollama", "/usr/local/bin/ollama"},
		"linux":   {"/usr/local/bin/ollama", "/usr/bin/ollama", "/snap/bin/ollama"},
		"windows": {filepath.Join(os.Getenv("LOCALAPPDATA"), "Programs", "Ollama", "ollama.exe")},
	}
	return slices.ContainsFunc(usual[runtime.GOOS], func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	})
}
