package workspace

import (
	"context"
	"errors"
	"path/filepath"

	"assize/backend/domain"
	"assize/backend/store"
)

// Unopened is a benchmark that the user asked for, and why they did not get it.
type Unopened struct {
	Entry
	Problem string `json:"problem"`
}

// Try is Open for a screen, which shows a failure beside the backups that might mend it.
func (w *Workspace) Try(ctx context.Context, path string) {
	var unopened *Unopened
	if err := w.Open(ctx, path); err != nil {
		path, _ = filepath.Abs(path)
		unopened = &Unopened{entryOf(path), err.Error()}
	}
	w.SetUnopened(unopened)
}

// Unopened is Try's last failure, or nil.
func (w *Workspace) Unopened() *Unopened {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.unopened
}

// SetUnopened replaces Unopened.
func (w *Workspace) SetUnopened(unopened *Unopened) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.unopened = unopened
}

// pathOf knows the open benchmark and the unopened one.
func (w *Workspace) pathOf(key string) (path string, open bool, _ error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.current != nil && w.current.Key() == key {
		return w.current.Path(), true, nil
	} else if w.unopened != nil && w.unopened.Key == key {
		return w.unopened.Path, false, nil
	}
	return "", false, domain.Errorf(domain.Conflict, "That benchmark is no longer open. Open it again.")
}

// Backups is the series of the open benchmark or the unopened one.
func (w *Workspace) Backups(key string) (store.Backups, error) {
	path, _, err := w.pathOf(key)
	if err != nil {
		return store.Backups{}, err
	}
	return store.BackupsOf(path, w.Home.Backups)
}

// Restore puts a backup in a benchmark's place, and opens that. One that was open is opened again in any case.
func (w *Workspace) Restore(ctx context.Context, key, id string) (done store.Restored, _ error) {
	ctx = context.WithoutCancel(ctx)
	path, open, err := w.pathOf(key)
	backups, unknown := store.BackupsOf(path, w.Home.Backups)
	if err = errors.Join(err, unknown); err != nil {
		return done, err
	}
	if open {
		// A damaged file may not close cleanly, and that must not keep it from being restored.
		_ = w.Close()
	}
	if done, err = backups.Restore(ctx, id); err == nil || open {
		w.Try(ctx, path)
	}
	return done, err
}
