package llmtest

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/types/model"
)

const (
	// Model is installed from the start.
	Model = "scripted:latest"
	// ContextLength is the context length of every scripted model.
	ContextLength = 32768
	// UnknownModel is the one name that cannot be pulled.
	UnknownModel = "no-such-model:latest"
)

// Install adds a model, or replaces the one of that name. Only Name is needed:
// by default it is a local chat model.
func (s *Script) Install(entry api.ListModelResponse) {
	entry.Name = fullName(entry.Name)
	entry.Digest = cmp.Or(entry.Digest, fmt.Sprintf("%x", sha256.Sum256([]byte(entry.Name))))
	entry.Size = cmp.Or(entry.Size, 1_000_000_000)
	entry.Details.ParameterSize = cmp.Or(entry.Details.ParameterSize, "1.0B")
	if entry.Capabilities == nil {
		entry.Capabilities = []model.Capability{model.CapabilityCompletion}
	}
	s.Remove(entry.Name)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.models = append(s.models, entry)
}

// SetDigest gives Model other weights, as a new pull might.
func (s *Script) SetDigest(digest string) {
	s.Install(api.ListModelResponse{Name: Model, Digest: digest})
}

// Remove uninstalls a model.
func (s *Script) Remove(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.models = slices.DeleteFunc(s.models, func(m api.ListModelResponse) bool { return m.Name == fullName(name) })
}

func fullName(name string) string {
	if name = strings.TrimSuffix(name, ":local"); !strings.Contains(name, ":") {
		return name + ":latest"
	}
	return name
}

func (s *Script) find(name string) (api.ListModelResponse, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, entry := range s.models {
		if strings.EqualFold(entry.Name, fullName(name)) {
			return entry, true
		}
	}
	return api.ListModelResponse{}, false
}

func (s *Script) tags(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	send(w, api.ListResponse{Models: s.models})
}

func (s *Script) show(w http.ResponseWriter, r *http.Request) {
	var req api.ShowRequest
	if !receive(w, r, &req) {
		return
	}
	entry, found := s.find(req.Model)
	if !found {
		refuse(w, http.StatusNotFound, "model not found")
		return
	}
	send(w, api.ShowResponse{
		Details:      entry.Details,
		Capabilities: entry.Capabilities,
		ModelInfo:    map[string]any{"general.architecture": "scripted", "scripted.context_length": ContextLength},
	})
}

func (s *Script) pull(w http.ResponseWriter, r *http.Request) {
	var req api.PullRequest
	if !receive(w, r, &req) {
		return
	}
	send(w, api.ProgressResponse{Status: "pulling manifest"})
	if fullName(req.Model) == UnknownModel {
		send(w, map[string]string{"error": "pull model manifest: file does not exist"})
		return
	}
	for layer, size := range []int64{900_000_000, 100_000_000} {
		digest := fmt.Sprint("layer", layer)
		for quarters := range int64(5) {
			send(w, api.ProgressResponse{Status: "pulling " + digest, Digest: digest, Total: size, Completed: size / 4 * quarters})
		}
	}
	s.Install(api.ListModelResponse{Name: req.Model})
	send(w, api.ProgressResponse{Status: "success"})
}
