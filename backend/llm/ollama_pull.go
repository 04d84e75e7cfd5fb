package llm

import (
	"context"
	"strings"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/types/model"

	"assize/backend/domain"
)

// PullProgress is how far a download has come, in bytes over all its layers.
// Total grows as Ollama reaches each further layer.
type PullProgress struct {
	Status    string `json:"status"`
	Completed int64  `json:"completed"`
	Total     int64  `json:"total"`
}

// Pull downloads a model, carrying on from any earlier attempt. progress may be nil.
func (o *Ollama) Pull(ctx context.Context, name string, progress func(PullProgress)) error {
	name = bareName(name)
	if isCloud(name) {
		return notLocal(name)
	}
	if !model.ParseName(name).IsValid() {
		return domain.Errorf(domain.Invalid, "%q is not the name of a model. Write it like %s.", name, Suggested[0].Name)
	}

	var sum PullProgress
	layers := map[string]api.ProgressResponse{}
	err := o.client.Pull(ctx, &api.PullRequest{Model: name}, func(step api.ProgressResponse) error {
		sum.Status = step.Status
		if step.Digest != "" {
			sum.Completed += step.Completed - layers[step.Digest].Completed
			sum.Total += step.Total - layers[step.Digest].Total
			layers[step.Digest] = step
		}
		if progress != nil {
			progress(sum)
		}
		return nil
	})
	switch {
	case err == nil && sum.Status == "success":
		return nil
	case ctx.Err() != nil || cannotConnect(err):
		return o.serverError(ctx, err)
	case err == nil:
		err = errUnfinished
	case strings.Contains(err.Error(), "file does not exist"):
		return domain.Errorf(domain.NotFound, "Ollama's library has no model called %q. Check its name and tag.", name)
	}
	return domain.Errorf(domain.Unavailable, "The download of %s stopped (%w). Check the network and the free disk space, then download it again to carry on.", name, err)
}
