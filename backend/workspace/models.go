package workspace

import (
	"context"

	"assize/backend/llm"
	"assize/backend/settings"
)

// Ollama is the server that the user's settings name.
func Ollama(home settings.Home) (*llm.Ollama, error) {
	s, err := home.Load()
	if err != nil {
		return nil, err
	}
	return llm.NewOllama(s.OllamaHost)
}

// Models is what the user's Ollama has, or why it has nothing.
type Models struct {
	Status    llm.Status       `json:"status"`
	Installed []llm.Model      `json:"installed"`
	Embedders []llm.Model      `json:"embedders"`
	Suggested []llm.Suggestion `json:"suggested"`
}

// ListModels looks for Ollama. One that is missing, stopped or too old is no error: Status says which.
func ListModels(ctx context.Context, home settings.Home) (Models, error) {
	ollama, err := Ollama(home)
	if err != nil {
		return Models{}, err
	}
	models := Models{Status: ollama.Status(ctx), Installed: []llm.Model{}, Embedders: []llm.Model{}, Suggested: llm.Suggested}
	if models.Status.State != llm.Ready {
		return models, nil
	}
	installed, err := ollama.Models(ctx)
	models.Installed = append(models.Installed, installed...)
	if err != nil {
		return models, err
	}
	embedders, err := ollama.Embedders(ctx)
	models.Embedders = append(models.Embedders, embedders...)
	return models, err
}
