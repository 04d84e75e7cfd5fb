package llm

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

// IsLoopback reports whether an address is of this computer.
func IsLoopback(base *url.URL) bool {
	ip := net.ParseIP(base.Hostname())
	return strings.EqualFold(base.Hostname(), "localhost") || ip.IsLoopback() || ip.IsUnspecified()
}

// ClientFor follows no redirect, which would send items to a host that the user never named.
func ClientFor(base *url.URL, connections int) *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 0, connections
	if IsLoopback(base) {
		transport.Proxy = nil
	}
	return &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}
