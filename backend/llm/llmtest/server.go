// Package llmtest is a scripted Ollama, served over HTTP, for tests. Left alone,
// it gives every judge's request a valid answer that depends only on the prompt.
package llmtest

import (
	"net/http/httptest"
	"testing"
)

// Server is a Script that listens on a loopback port until its test ends.
type Server struct {
	*Script
	URL string

	listener *httptest.Server
}

// New starts a scripted Ollama that has one model, Model, and records its requests.
func New(t testing.TB) *Server {
	script := NewScript()
	script.recording = true
	listener := httptest.NewServer(script)
	server := &Server{Script: script, URL: listener.URL, listener: listener}
	t.Cleanup(server.Close)
	return server
}

// Close stops the server early, as when a user quits Ollama.
func (s *Server) Close() {
	s.listener.CloseClientConnections()
	s.listener.Close()
}
