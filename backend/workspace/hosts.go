package workspace

import (
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/zalando/go-keyring"

	"assize/backend/domain"
	"assize/backend/llm"
	"assize/backend/settings"
)

const (
	keyringService = "Assize"
	// DefaultInFlight and mostInFlight bound the calls that a host gets at once.
	DefaultInFlight, mostInFlight = 4, 1024
)

// Servers are the user's model servers: Ollama, and the hosts that they have added.
type Servers struct{ Home settings.Home }

// Host is a server as screens show it.
type Host struct {
	settings.Host
	// Remote is set where items would leave this computer.
	Remote bool `json:"remote"`
}

// HostsIn lists Ollama, whose name is empty, and then the others.
func HostsIn(s settings.Settings) []Host {
	hosts := []Host{{}}
	if ollama, err := llm.NewOllama(s.OllamaHost); err == nil {
		hosts[0] = Host{settings.Host{URL: ollama.Host(), InFlight: ollama.InFlight()}, ollama.Remote()}
	}
	for _, host := range s.Hosts {
		address, err := llm.ParseAddress(host.URL)
		hosts = append(hosts, Host{host, err != nil || !llm.IsLoopback(address)})
	}
	return hosts
}

func hostNamed(name string) func(settings.Host) bool {
	return func(h settings.Host) bool { return domain.NameKey(h.Name) == domain.NameKey(name) }
}

// remote counts a host that the settings lack as elsewhere.
func (s Servers) remote(name string) bool {
	all, err := s.Home.Load()
	return err != nil || !slices.ContainsFunc(HostsIn(all), func(h Host) bool { return hostNamed(name)(h.Host) && !h.Remote })
}

// account ties a key to its address, so that it is never sent to another.
func account(h settings.Host) string { return domain.NameKey(h.Name) + " " + h.URL }

// Ollama is the server that the user's settings name.
func (s Servers) Ollama() (*llm.Ollama, error) { return Ollama(s.Home) }

// Named is the host with that name, or Ollama for none.
func (s Servers) Named(name string) (llm.Server, error) {
	if name == "" {
		return s.Ollama()
	}
	saved, err := s.Home.Load()
	at := slices.IndexFunc(saved.Hosts, hostNamed(name))
	if err != nil {
		return nil, err
	} else if at < 0 {
		return nil, domain.Errorf(domain.Conflict, "The model server %q is not in your settings. Add it there, or choose one of your own models.", name)
	}
	host, key := saved.Hosts[at], ""
	if host.InKeyring {
		if key, err = keyring.Get(keyringService, account(host)); err != nil {
			return nil, domain.Errorf(domain.Unavailable, "The key for %q cannot be read from the system's keyring (%w). Unlock that, or give the key again.", name, err)
		}
	} else if host.KeyVariable != "" {
		if key = strings.TrimSpace(os.Getenv(host.KeyVariable)); key == "" {
			return nil, domain.Errorf(domain.Unavailable, "The key for %q is to come from %s, which is not set. Set it, and start Assize again.", name, host.KeyVariable)
		}
	}
	return llm.NewOpenAI(host.Name, host.URL, key, host.InFlight)
}

// Models lists a server's.
func (s Servers) Models(ctx context.Context, name string) ([]llm.Model, error) {
	server, err := s.Named(name)
	if err != nil {
		return nil, err
	}
	return server.Models(ctx)
}

// HostEdit adds a host, or replaces the one of its name.
type HostEdit struct {
	settings.Host
	// Key goes to the system's keyring. Without it, InKeyring keeps the key that is there.
	Key string `json:"key,omitempty"`
}

var variableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$|^$`)

// Set applies an edit.
func (s Servers) Set(edit HostEdit) (err error) {
	host, key := edit.Host, strings.TrimSpace(edit.Key)
	if host.Name, err = domain.CleanName("the server", host.Name); err != nil {
		return err
	}
	address, err := llm.ParseAddress(host.URL)
	switch host.KeyVariable = strings.TrimPrefix(strings.TrimSpace(host.KeyVariable), "$"); {
	case err != nil:
		return err
	case host.InFlight < 1 || host.InFlight > mostInFlight:
		return domain.Errorf(domain.Invalid, "Allow a server from 1 to %d requests at once.", mostInFlight)
	case !variableName.MatchString(host.KeyVariable):
		return domain.Errorf(domain.Invalid, "Give the name of the environment variable, such as OPENAI_API_KEY, and not the key itself.")
	}
	if host.URL, host.InKeyring = address.String(), host.InKeyring || key != ""; key != "" {
		if err := keyring.Set(keyringService, account(host), key); err != nil {
			return domain.Errorf(domain.Unavailable, "The system's keyring did not take the key (%w). Put the key in an environment variable, and name that instead.", err)
		}
	} else if host.InKeyring {
		if _, err := keyring.Get(keyringService, account(host)); err != nil {
			return domain.Errorf(domain.Invalid, "There is no key in the keyring for that name and address. Give the key.")
		}
	}
	return s.replace(host.Name, host)
}

// Remove forgets a host and its key.
func (s Servers) Remove(name string) error { return s.replace(name) }

func (s Servers) replace(name string, with ...settings.Host) error {
	var old settings.Host
	err := s.Home.Change(func(saved *settings.Settings) {
		if at := slices.IndexFunc(saved.Hosts, hostNamed(name)); at >= 0 {
			old, saved.Hosts = saved.Hosts[at], slices.Replace(slices.Clone(saved.Hosts), at, at+1, with...)
		} else {
			saved.Hosts = append(saved.Hosts, with...)
		}
	})
	if err == nil && old.Name == "" && with == nil {
		return domain.Errorf(domain.NotFound, "There is no model server called %q. Check the name.", name)
	}
	if err == nil && old.InKeyring && (with == nil || !with[0].InKeyring || account(with[0]) != account(old)) {
		if err = keyring.Delete(keyringService, account(old)); errors.Is(err, keyring.ErrNotFound) {
			return nil
		}
	}
	return err
}
