package llmtest

import (
	"math"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/types/model"

	"assize/backend/domain"
)

const (
	// Embedder is a name for InstallEmbedder. It is not installed from the start.
	Embedder = "scripted-embedder:latest"
	// Dimensions is the length of every embedding.
	Dimensions = 256
)

// InstallEmbedder adds an embedding model. Texts that share words get close vectors from it.
func (s *Script) InstallEmbedder(name string) {
	s.Install(api.ListModelResponse{Name: name, Capabilities: []model.Capability{model.CapabilityEmbedding}})
}

// Embedded counts the texts that were embedded so far.
func (s *Script) Embedded() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.embedded
}

func (s *Script) embed(w http.ResponseWriter, r *http.Request) {
	var req struct {
		Model string   `json:"model"`
		Input []string `json:"input"`
	}
	if !receive(w, r, &req) {
		return
	}
	switch entry, found := s.find(req.Model); {
	case !found:
		refuse(w, http.StatusNotFound, "model not found")
	case !slices.Contains(entry.Capabilities, model.CapabilityEmbedding):
		refuse(w, http.StatusNotImplemented, "this model does not support embeddings")
	default:
		response := api.EmbedResponse{Model: req.Model}
		for _, text := range req.Input {
			response.Embeddings = append(response.Embeddings, bagOfWords(text))
		}
		s.mu.Lock()
		s.embedded += len(req.Input)
		s.mu.Unlock()
		send(w, response)
	}
}

// bagOfWords has a length of one, as Ollama's vectors do.
func bagOfWords(text string) []float32 {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	if len(words) == 0 {
		words = []string{text}
	}
	vector := make([]float32, Dimensions)
	for _, word := range words {
		vector[domain.StableHash(word)%Dimensions]++
	}
	var squares float64
	for _, count := range vector {
		squares += float64(count * count)
	}
	for i := range vector {
		vector[i] /= float32(math.Sqrt(squares))
	}
	return vector
}
