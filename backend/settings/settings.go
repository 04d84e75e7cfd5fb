// Package settings keeps what belongs to the user and not to any benchmark, so
// that a colleague's file can never name a host to send text to.
package settings

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"assize/backend/domain"
)

// Preferences are the settings that the Settings screen edits.
type Preferences struct {
	// Annotator is the name that the user's labels are saved under.
	Annotator string `json:"annotator"`
	// OllamaHost is empty for OLLAMA_HOST, or else this computer's Ollama.
	OllamaHost string `json:"ollama_host"`
	// APIAddress is where the window listens for programs. It is empty for nowhere.
	APIAddress string `json:"api_address" required:"false"`
	Theme      string `json:"theme" enum:"system,light,dark"`
}

// Invite lets one annotator reach their part of one benchmark. It is kept here so that no copy of the benchmark carries it.
type Invite struct {
	// Benchmark is the file's path and identity.
	Benchmark string `json:"benchmark"`
	Annotator string `json:"annotator"`
	// Program is set for an API key, whose Annotator is the key's name.
	Program bool `json:"program,omitempty"`
	// Hash is the SHA-256 of the link's token, which itself is stored nowhere.
	Hash []byte `json:"hash"`
}

// Host is a server that is compatible with OpenAI's API. Its key is never in the settings.
type Host struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	// InFlight is the most calls that it gets at once.
	InFlight int `json:"in_flight"`
	// KeyVariable names the environment variable that has its key, unless InKeyring is set.
	KeyVariable string `json:"key_variable" required:"false"`
	InKeyring   bool   `json:"in_keyring" required:"false"`
}

// Webhook is an address that the user lets automations post to.
type Webhook struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	// Slack has the message take the form of Slack's incoming webhooks.
	Slack bool `json:"slack" required:"false"`
}

// Settings is all that is remembered between launches.
type Settings struct {
	Preferences
	// Recent holds benchmarks' paths, the latest first.
	Recent   []string  `json:"recent"`
	Invites  []Invite  `json:"invites,omitempty"`
	Hosts    []Host    `json:"hosts,omitempty"`
	Webhooks []Webhook `json:"webhooks,omitempty"`
	// Watched has the path and identity of each benchmark whose live traffic this user has Assize work on.
	Watched []string `json:"watched,omitempty"`
	Width   int      `json:"width"`
	Height  int      `json:"height"`
}

// Home says where a user's files are.
type Home struct {
	// Config holds the settings, and Locks the lock files of running jobs.
	Config, Locks string
	// Benchmarks is where a benchmark goes when the user names no folder.
	Benchmarks string
	// Backups has a folder for each benchmark.
	Backups string
}

// UserHome is the system's places for this user, or folders in ASSIZE_HOME where that is set.
func UserHome() Home {
	if folder := os.Getenv("ASSIZE_HOME"); folder != "" {
		return HomeIn(folder)
	}
	return Home{
		Config:     filepath.Join(xdg.ConfigHome, "assize"),
		Locks:      filepath.Join(xdg.StateHome, "assize", "locks"),
		Benchmarks: filepath.Join(xdg.UserDirs.Documents, "Assize"),
		Backups:    filepath.Join(xdg.DataHome, "assize", "backups"),
	}
}

// HomeIn keeps everything in one folder.
func HomeIn(folder string) Home {
	return Home{Config: folder, Locks: filepath.Join(folder, "locks"), Benchmarks: filepath.Join(folder, "benchmarks"), Backups: filepath.Join(folder, "backups")}
}

func (h Home) file() string { return filepath.Join(h.Config, "settings.json") }

// Load reads the settings, with defaults for those never set.
func (h Home) Load() (Settings, error) {
	s := Settings{Theme: "system", Width: 1280, Height: 800}
	data, err := os.ReadFile(h.file())
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return s, domain.Errorf(domain.Invalid, "The settings in %s cannot be read (%w). Mend or delete that file.", h.file(), err)
	}
	if s.Annotator == "" {
		s.Annotator = "me"
		if account, err := user.Current(); err == nil {
			s.Annotator = cmp.Or(account.Name, account.Username, s.Annotator)
		}
	}
	return s, nil
}

// Change edits the settings, without losing another process's edit.
func (h Home) Change(edit func(*Settings)) (err error) {
	if err := os.MkdirAll(h.Config, 0o700); err != nil {
		return err
	}
	lock := flock.New(h.file() + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	s, err := h.Load()
	if err != nil {
		return err
	}
	edit(&s)
	return atomic.WriteFile(h.file(), strings.NewReader(domain.JSON(s)))
}
