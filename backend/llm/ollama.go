package llm

import (
	"cmp"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/envconfig"

	"assize/backend/domain"
)

const (
	ollamaPort = "11434"
	// lookupTimeout limits the calls that run no model.
	lookupTimeout = 30 * time.Second
)

// Ollama is a Server. It is safe for concurrent use, and calls that run side by
// side should share one: it tells a queue from a hang by their progress.
type Ollama struct {
	// Timeout is how long a call waits while the server finishes nothing at all.
	Timeout time.Duration
	// Backoff is the pause before the first retry. It doubles for each further one.
	Backoff time.Duration

	base     *url.URL
	http     *http.Client
	client   *api.Client
	finished atomic.Int64
}

// NewOllama prepares a client without connecting. An empty host means
// OLLAMA_HOST, or else Ollama's usual address on this computer.
func NewOllama(host string) (*Ollama, error) {
	base, err := parseHost(host)
	if err != nil {
		return nil, err
	}
	client := ClientFor(base, 16)
	return &Ollama{
		Timeout: 10 * time.Minute,
		Backoff: 100 * time.Millisecond,
		base:    base,
		http:    client,
		client:  api.NewClient(base, client),
	}, nil
}

// Host is the server's address, fit to be shown.
func (o *Ollama) Host() string { return o.base.Redacted() }

// Remote reports whether the server is on another computer.
func (o *Ollama) Remote() bool { return !IsLoopback(o.base) }

// InFlight keeps one call waiting behind the one that the server is on, so the model is never idle.
func (o *Ollama) InFlight() int { return 2 }

func parseHost(host string) (*url.URL, error) {
	address := strings.TrimSpace(host)
	if address == "" {
		return envconfig.ConnectableHost(), nil
	}
	bare := !strings.Contains(address, "://")
	if bare {
		address = "http://" + address
	}
	base, err := url.Parse(address)
	if err != nil || base.Hostname() == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return nil, domain.Errorf(domain.Invalid, "%q is not an address for Ollama. Write it like http://127.0.0.1:%s.", host, ollamaPort)
	}
	if bare {
		base.Host = net.JoinHostPort(base.Hostname(), cmp.Or(base.Port(), ollamaPort))
	}
	return base, nil
}
