package api

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"assize/backend/domain"
	"assize/backend/workspace"
)

// Share says where to offer the open benchmark to invited annotators.
type Share struct {
	Address string `json:"address"`
	// Certificate and Key are PEM. Without them the connection is not encrypted.
	Certificate string `json:"certificate,omitempty"`
	Key         string `json:"key,omitempty"`
}

// Sharing is the state of sharing.
type Sharing struct {
	// URL is empty while it is off.
	URL     string   `json:"url"`
	Invited []string `json:"invited"`
	// Hosts are this computer's addresses, those that others can reach first.
	Hosts []string `json:"hosts"`
}

// Link is an annotator's way in. It is shown this once.
type Link struct {
	URL string `json:"url"`
}

// InviteLink puts a token after the "#", which a browser keeps out of requests and so out of logs.
func InviteLink(url, token string) string { return strings.TrimSuffix(url, "/") + "/#invite=" + token }

// sharer is the listener for guests. It is off until someone asks for it, at every start.
type sharer struct {
	mu             sync.Mutex
	server         *http.Server
	url, benchmark string
}

// urlFor is where the benchmark is shared. Sharing ends when another is opened.
func (s *sharer) urlFor(benchmark string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.server != nil && s.benchmark != benchmark {
		// Nothing is left to do about a listener that fails to close.
		_ = s.server.Close()
		s.server, s.url = nil, ""
	}
	return s.url
}

func (s *sharer) stop() { s.urlFor("") }

// StartSharing listens for guests, and gives the address that their links begin with.
func (h *Handler) StartSharing(ctx context.Context, b *workspace.Benchmark, share Share) (string, error) {
	guests, err := b.Guests(ctx, h.Workspace.Home)
	if err != nil {
		return "", err
	}
	host, _, err := net.SplitHostPort(share.Address)
	if err != nil {
		return "", domain.Errorf(domain.Invalid, "%q is not an address with a port. Write it like 192.168.1.20:7701.", share.Address)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host, _ = os.Hostname()
	}
	scheme, secure := "http", (*tls.Config)(nil)
	if share.Certificate != "" || share.Key != "" {
		pair, err := tls.X509KeyPair([]byte(share.Certificate), []byte(share.Key))
		if err != nil {
			return "", domain.Errorf(domain.Invalid, "The certificate and its key cannot be used (%w). Give both, as PEM.", err)
		}
		if names := pair.Leaf.DNSNames; pair.Leaf.VerifyHostname(host) != nil && len(names) > 0 && !strings.Contains(names[0], "*") {
			host = names[0]
		}
		scheme, secure = "https", &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	}
	h.sharer.mu.Lock()
	defer h.sharer.mu.Unlock()
	if h.sharer.server != nil {
		return "", domain.Errorf(domain.Conflict, "Sharing is on already, at %s. Turn it off first.", h.sharer.url)
	}
	listener, err := net.Listen("tcp", share.Address)
	if err != nil {
		return "", domain.Errorf(domain.Invalid, "Assize cannot listen at %s (%w). Choose another address or port.", share.Address, errors.Unwrap(err))
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	if secure != nil {
		listener = tls.NewListener(listener, secure)
	}
	server := &http.Server{Handler: h.Guest(b, guests), ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = server.Serve(listener) }()
	h.sharer.server, h.sharer.url, h.sharer.benchmark = server, scheme+"://"+net.JoinHostPort(host, port), b.Key()
	return h.sharer.url, nil
}

func (h *Handler) shareRoutes() {
	guestsRoute(h, "share/state", func(guests workspace.Guests, url string, _ None) (Sharing, error) {
		invited, err := guests.Invited()
		return Sharing{URL: url, Invited: invited, Hosts: ownHosts()}, err
	})
	benchmarkRoute(h, "share/start", func(ctx context.Context, b *workspace.Benchmark, in Share) (None, error) {
		_, err := h.StartSharing(ctx, b, in)
		return None{}, err
	})
	route(h, "share/stop", func(context.Context, None) (None, error) {
		h.sharer.stop()
		return None{}, nil
	})
	guestsRoute(h, "share/invite", func(guests workspace.Guests, url string, in ByName) (Link, error) {
		if url == "" {
			return Link{}, domain.Errorf(domain.Conflict, "Turn sharing on first, since a link holds its address.")
		}
		token, err := guests.Invite(in.Name)
		return Link{InviteLink(url, token)}, err
	})
	guestsRoute(h, "share/revoke", func(guests workspace.Guests, _ string, in ByName) (None, error) {
		return None{}, guests.Revoke(in.Name)
	})
}

// guestsRoute adds a route about the open benchmark's invitations. url is where it is shared, if it is.
func guestsRoute[In, Out any](h *Handler, name string, call func(guests workspace.Guests, url string, in In) (Out, error)) {
	benchmarkRoute(h, name, func(ctx context.Context, b *workspace.Benchmark, in In) (out Out, err error) {
		guests, err := b.Guests(ctx, h.Workspace.Home)
		if err != nil {
			return out, err
		}
		return call(guests, h.sharer.urlFor(b.Key()), in)
	})
}

func ownHosts() (hosts []string) {
	// Where they cannot be listed, the user can still type one.
	addresses, _ := net.InterfaceAddrs()
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsPrivate() {
			hosts = append(hosts, network.IP.String())
		}
	}
	return append(hosts, "127.0.0.1")
}
