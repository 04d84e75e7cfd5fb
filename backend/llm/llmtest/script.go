package llmtest

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/ollama/ollama/api"
)

// Request is a chat request as it arrived.
type Request struct{ api.ChatRequest }

// Prompt is the text of all its messages.
func (r Request) Prompt() string {
	texts := make([]string, len(r.Messages))
	for i, message := range r.Messages {
		texts[i] = message.Content
	}
	return strings.Join(texts, "\n\n")
}

// Script is the handler behind a Server. Its methods are safe for concurrent use.
type Script struct {
	*http.ServeMux

	mu        sync.Mutex
	version   string
	models    []api.ListModelResponse
	decide    func(Request) Reply
	next      []Reply
	calls     int
	embedded  int
	recording bool
	requests  []Request
}

// NewScript makes a handler for use outside a Go test. It keeps no requests, and
// reports its count of calls at /calls.
func NewScript() *Script {
	s := &Script{ServeMux: http.NewServeMux(), version: "0.24.0"}
	s.Install(api.ListModelResponse{Name: Model})
	s.HandleFunc("POST /api/chat", s.chat)
	s.HandleFunc("POST /v1/chat/completions", s.completions)
	s.HandleFunc("GET /v1/models", s.listed)
	s.HandleFunc("POST /api/embed", s.embed)
	s.HandleFunc("GET /api/tags", s.tags)
	s.HandleFunc("GET /api/ps", s.tags)
	s.HandleFunc("POST /api/show", s.show)
	s.HandleFunc("POST /api/pull", s.pull)
	s.HandleFunc("GET /api/version", func(w http.ResponseWriter, _ *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		send(w, map[string]string{"version": s.version})
	})
	s.HandleFunc("GET /calls", func(w http.ResponseWriter, _ *http.Request) { send(w, s.Calls()) })
	return s
}

// Answer has decide choose the reply to each chat request. It may block, and may
// be called concurrently. A nil decide, or a nil Reply from it, means Default.
func (s *Script) Answer(decide func(Request) Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.decide = decide
}

// Always gives every chat request the same reply.
func (s *Script) Always(reply Reply) { s.Answer(func(Request) Reply { return reply }) }

// Next queues replies for the coming chat requests, one each, ahead of Answer.
func (s *Script) Next(replies ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.next = append(s.next, replies...)
}

// SetVersion changes the version that the server claims.
func (s *Script) SetVersion(version string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.version = version
}

// Calls counts the chat requests so far, retries included.
func (s *Script) Calls() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls
}

// Requests lists the chat requests so far.
func (s *Script) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Script) chat(w http.ResponseWriter, r *http.Request) {
	var req Request
	if !receive(w, r, &req) {
		return
	}
	reply, decide := s.take(req)
	if _, found := s.find(req.Model); !found {
		reply = Status(http.StatusNotFound)
	}
	if reply == nil && decide != nil {
		reply = decide(req)
	}
	if reply == nil {
		reply = Default()
	}
	reply(r.Context(), w, req)
}

func (s *Script) take(req Request) (queued Reply, decide func(Request) Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls++
	if s.recording {
		s.requests = append(s.requests, req)
	}
	if len(s.next) > 0 {
		queued, s.next = s.next[0], s.next[1:]
	}
	return queued, s.decide
}

func receive(w http.ResponseWriter, r *http.Request, into any) bool {
	err := json.NewDecoder(r.Body).Decode(into)
	if err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
	}
	return err == nil
}

func send(w http.ResponseWriter, body any) {
	// A client that has hung up is no fault of the script.
	_ = json.NewEncoder(w).Encode(body)
}

func refuse(w http.ResponseWriter, status int, message string) {
	w.WriteHeader(status)
	send(w, map[string]string{"error": message})
}
