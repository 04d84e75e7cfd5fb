package api

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"assize/backend/collecting"
	"assize/backend/domain"
	"assize/backend/reporting"
	"assize/backend/store"
	"assize/backend/workspace"
)

// Window is the native side of the app. Its dialogs give no path when they are cancelled.
type Window interface {
	// AskOpen asks for files that match a pattern such as "*.csv;*.tsv".
	AskOpen(title, pattern string) ([]string, error)
	// AskSave asks where to save a file, and has the user confirm before it gives one that exists.
	AskSave(title, suggestedName string) (string, error)
}

// Dropped is the paths of the files that were dropped on the window.
type Dropped struct {
	Paths []string `json:"paths"`
}

// WantedExport says what to export.
type WantedExport struct {
	Format reporting.Format `json:"format" enum:"xlsx,csv,jsonl,json"`
	reporting.Choice
}

// Saved is where a file went. Path is empty if the user cancelled.
type Saved struct {
	Path string `json:"path"`
}

func (h *Handler) windowRoutes() {
	route(h, "window/new", func(ctx context.Context, _ None) (Saved, error) {
		return h.save("New benchmark", "Untitled"+store.Extension, func(path string) error { return h.Workspace.New(ctx, path, nil) })
	})
	route(h, "window/open", func(ctx context.Context, _ None) (None, error) {
		paths, err := h.Window.AskOpen("Open benchmark", "*"+store.Extension)
		if err != nil || len(paths) == 0 {
			return None{}, err
		}
		h.Workspace.Try(ctx, paths[0])
		return None{}, nil
	})
	route(h, "window/choose", func(ctx context.Context, _ None) ([]File, error) {
		paths, err := h.Window.AskOpen("Import", "*.csv;*.tsv;*.txt;*.xlsx;*.jsonl;*.json")
		if err != nil {
			return nil, err
		}
		return h.take(ctx, Dropped{paths})
	})
	route(h, "window/drop", h.take)
	benchmarkRoute(h, "window/sheet", func(ctx context.Context, b *workspace.Benchmark, in DeskBatch) (Saved, error) {
		name := strings.NewReplacer("/", " ", `\`, " ").Replace(b.Name()+" for "+in.Annotator) + ".xlsx"
		return h.save("Save the annotator's workbook", name, func(path string) error {
			return collecting.Desk{Store: b.Store, Annotator: in.Annotator}.SaveSheet(ctx, in.BatchID, path)
		})
	})
	benchmarkRoute(h, "window/copy", func(ctx context.Context, b *workspace.Benchmark, _ None) (Saved, error) {
		return h.save("Save a copy", b.Name()+" copy"+store.Extension, func(path string) error { return b.SaveCopy(ctx, path) })
	})
	benchmarkRoute(h, "window/export", func(ctx context.Context, b *workspace.Benchmark, in WantedExport) (Saved, error) {
		return h.save("Export", b.Name()+"."+string(in.Format), func(path string) error {
			_, err := reporting.ExportFile(ctx, b.Store, path, in.Choice)
			return err
		})
	})
}

// save has write fill the file that the user chooses, unless they cancel.
func (h *Handler) save(title, suggestedName string, write func(path string) error) (Saved, error) {
	path, err := h.askSave(title, suggestedName)
	if err != nil || path == "" {
		return Saved{}, err
	}
	return Saved{path}, write(path)
}

// take opens a benchmark, or else offers the files for import.
func (h *Handler) take(ctx context.Context, in Dropped) ([]File, error) {
	files := []File{}
	for _, path := range in.Paths {
		if store.HasExtension(path) {
			h.Workspace.Try(ctx, path)
			return []File{}, nil
		}
		files = append(files, h.files.offer(path))
	}
	return files, nil
}

// askSave adds the extension where the user left it off, unless that would replace a file that they were not asked about.
func (h *Handler) askSave(title, suggestedName string) (string, error) {
	path, err := h.Window.AskSave(title, suggestedName)
	extension := filepath.Ext(suggestedName)
	if err != nil || path == "" || strings.EqualFold(filepath.Ext(path), extension) {
		return path, err
	}
	if _, err := os.Lstat(path + extension); err == nil {
		return "", domain.Errorf(domain.Conflict, "%s exists already. Type its whole name to replace it, or choose another.", path+extension)
	}
	return path + extension, nil
}
