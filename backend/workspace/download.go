package workspace

import (
	"context"
	"sync"

	"assize/backend/domain"
	"assize/backend/llm"
)

// Download is how far the pull of a model has come.
type Download struct {
	Model string `json:"model"`
	llm.PullProgress
	Running bool `json:"running"`
	// Error is why it ended without the model.
	Error string `json:"error"`
}

// Downloader pulls one model at a time in the background. A pull belongs to no
// benchmark and needs no resuming: Ollama keeps the parts that it has.
type Downloader struct {
	mu     sync.Mutex
	latest *Download
	cancel context.CancelFunc
}

// Start begins a pull.
func (d *Downloader) Start(ollama *llm.Ollama, model string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.latest != nil && d.latest.Running {
		return domain.Errorf(domain.Conflict, "%s is being downloaded. Wait for it, or cancel it.", d.latest.Model)
	}
	ctx, cancel := context.WithCancel(context.Background())
	download := &Download{Model: model, Running: true}
	d.latest, d.cancel = download, cancel
	go func() {
		defer cancel()
		err := ollama.Pull(ctx, model, func(progress llm.PullProgress) {
			d.mu.Lock()
			defer d.mu.Unlock()
			download.PullProgress = progress
		})
		d.mu.Lock()
		defer d.mu.Unlock()
		if download.Running = false; err != nil {
			download.Error = err.Error()
		}
	}()
	return nil
}

// Cancel stops the latest pull, and forgets it.
func (d *Downloader) Cancel() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.latest != nil {
		d.cancel()
		d.latest = nil
	}
}

// Latest is the pull in hand or the last one, or nil.
func (d *Downloader) Latest() *Download {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.latest == nil {
		return nil
	}
	return new(*d.latest)
}
