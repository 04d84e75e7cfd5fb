package llm

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/types/model"

	"assize/backend/domain"
)

// localSuffix makes Ollama refuse a name that stands for a model elsewhere.
const localSuffix = ":local"

// Models lists the chat models that run on the server itself, by name.
func (o *Ollama) Models(ctx context.Context) ([]Model, error) {
	return o.all(ctx, model.CapabilityCompletion)
}

// Model describes one of Models. As in Ollama, a name without a tag means ":latest".
func (o *Ollama) Model(ctx context.Context, name string) (Model, error) {
	return o.named(ctx, name, model.CapabilityCompletion)
}

// Embedders lists the embedding models that run on the server itself, by name.
func (o *Ollama) Embedders(ctx context.Context) ([]Model, error) {
	return o.all(ctx, model.CapabilityEmbedding)
}

// Embedder describes one of Embedders.
func (o *Ollama) Embedder(ctx context.Context, name string) (Model, error) {
	return o.named(ctx, name, model.CapabilityEmbedding)
}

func (o *Ollama) all(ctx context.Context, need model.Capability) ([]Model, error) {
	entries, err := o.list(ctx)
	if err != nil {
		return nil, err
	}
	models := []Model{}
	for _, entry := range entries {
		described, err := o.describe(ctx, entry, need)
		if err == nil {
			models = append(models, described)
		} else if ctx.Err() != nil || domain.KindOf(err) == domain.Unavailable {
			return nil, err
		}
	}
	slices.SortFunc(models, func(a, b Model) int { return strings.Compare(a.Name, b.Name) })
	return models, nil
}

func (o *Ollama) named(ctx context.Context, name string, need model.Capability) (Model, error) {
	entries, err := o.list(ctx)
	if err != nil {
		return Model{}, err
	}
	for _, entry := range entries {
		if sameModel(entry.Name, name) {
			return o.describe(ctx, entry, need)
		}
	}
	if isCloud(name) {
		return Model{}, notLocal(name)
	}
	return Model{}, notInstalled(name)
}

func (o *Ollama) list(ctx context.Context) ([]api.ListModelResponse, error) {
	limited, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	list, err := o.client.List(limited)
	if err != nil {
		return nil, o.serverError(ctx, err)
	}
	return list.Models, nil
}

func (o *Ollama) describe(ctx context.Context, entry api.ListModelResponse, need model.Capability) (Model, error) {
	if entry.RemoteHost != "" || isCloud(entry.Name) {
		return Model{}, notLocal(entry.Name)
	}
	limited, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	shown, err := o.client.Show(limited, &api.ShowRequest{Model: entry.Name})
	switch status := statusOf(err); {
	case status == http.StatusNotFound:
		return Model{}, notInstalled(entry.Name)
	case status != 0:
		return Model{}, domain.Errorf(domain.Invalid, "Ollama cannot read the model %q (%w). Download it again, or choose another.", entry.Name, err)
	case err != nil:
		return Model{}, o.serverError(ctx, err)
	case slices.Contains(shown.Capabilities, need):
	case need == model.CapabilityEmbedding:
		return Model{}, domain.Errorf(domain.Invalid, "The model %q does not make embeddings. Choose an embedding model.", entry.Name)
	case len(shown.Capabilities) > 0:
		return Model{}, domain.Errorf(domain.Invalid, "The model %q cannot chat, so it cannot judge. Choose a chat model.", entry.Name)
	}
	architecture, _ := shown.ModelInfo["general.architecture"].(string)
	length, _ := shown.ModelInfo[architecture+".context_length"].(float64)
	return Model{
		Name:          entry.Name,
		Digest:        entry.Digest,
		Size:          entry.Size,
		Parameters:    entry.Details.ParameterSize,
		ContextLength: int(length),
	}, nil
}

func bareName(name string) string { return strings.TrimSuffix(strings.TrimSpace(name), localSuffix) }

func sameModel(a, b string) bool {
	return model.ParseName(bareName(a)).EqualFold(model.ParseName(bareName(b)))
}

func isCloud(name string) bool {
	tag := strings.ToLower(model.ParseName(bareName(name)).Tag)
	return tag == "cloud" || strings.HasSuffix(tag, "-cloud")
}

func notLocal(name string) error {
	return domain.Errorf(domain.Invalid, "The model %q runs in the cloud, so your items would leave this computer. Choose a local model.", name)
}
