package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"assize/backend/domain"
	"assize/backend/settings"
	"assize/backend/store"
)

const maxRecent = 10

// Entry is a benchmark that the user can open without naming its path.
type Entry struct {
	Key     string    `json:"key"`
	Name    string    `json:"name"`
	Path    string    `json:"path"`
	Changed time.Time `json:"changed"`
	// Gone is set where only its backups are left.
	Gone bool `json:"gone"`
}

func entryOf(path string) Entry { return Entry{Key: keyOf(path), Name: store.NameOf(path), Path: path} }

// Library lists the recent benchmarks that still exist or have backups, and then the others in the user's folder.
func Library(home settings.Home) ([]Entry, error) {
	s, err := home.Load()
	if err != nil {
		return nil, err
	}
	// A folder that is not there yet has no benchmarks.
	files, _ := os.ReadDir(home.Benchmarks)
	paths := s.Recent
	for _, file := range files {
		if path := filepath.Join(home.Benchmarks, file.Name()); store.HasExtension(path) && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	entries := []Entry{}
	for _, path := range paths {
		entry := entryOf(path)
		if info, err := os.Stat(path); err == nil {
			entry.Changed = info.ModTime()
		} else if backups, err := store.BackupsOf(path, home.Backups); err == nil && backups.Exist() {
			entry.Gone = true
		} else {
			continue
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// OpenEntry tries a benchmark of the Library.
func (w *Workspace) OpenEntry(ctx context.Context, key string) error {
	entries, err := Library(w.Home)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Key == key {
			w.Try(ctx, entry.Path)
			return nil
		}
	}
	return domain.Errorf(domain.NotFound, "That benchmark has been moved or deleted. Open it from where it is now.")
}

func remember(home settings.Home, path string) error {
	return home.Change(func(s *settings.Settings) {
		s.Recent = append([]string{path}, slices.DeleteFunc(s.Recent, func(p string) bool { return p == path })...)
		s.Recent = s.Recent[:min(len(s.Recent), maxRecent)]
	})
}

var notInFileNames = regexp.MustCompile(`[<>:"/\\|?*]`)

// FreePath is where a new benchmark of that name goes in the user's folder, numbered if the name is taken.
func FreePath(home settings.Home, name string) (string, error) {
	name, err := domain.CleanName("the benchmark", strings.Trim(notInFileNames.ReplaceAllString(name, " "), ". "))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(home.Benchmarks, 0o700); err != nil {
		return "", domain.Errorf(domain.Invalid, "The folder for benchmarks cannot be made (%w). Set ASSIZE_HOME to a folder that you can write to.", err)
	}
	path := filepath.Join(home.Benchmarks, name+store.Extension)
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path, nil
		}
		path = filepath.Join(home.Benchmarks, fmt.Sprint(name, " ", n, store.Extension))
	}
}

// Create makes a benchmark and lets fill put something in it. If fill fails, no file is left.
func Create(ctx context.Context, home settings.Home, path string, fill func(*store.Store) error) (*store.Store, error) {
	st, err := store.Create(ctx, path, home.Backups)
	if err != nil || fill == nil {
		return st, err
	}
	if err := fill(st); err != nil {
		// Another process may have found the file, and put its own import in it.
		imports, readErr := st.Read(context.WithoutCancel(ctx)).PublishedImports()
		if err = errors.Join(err, st.Close()); readErr == nil && imports == 0 {
			err = errors.Join(err, os.Remove(path))
		}
		return nil, err
	}
	return st, nil
}

// New creates a benchmark and opens it.
func (w *Workspace) New(ctx context.Context, path string, fill func(*store.Store) error) error {
	st, err := Create(ctx, w.Home, path, fill)
	if err != nil {
		return err
	}
	return w.Adopt(ctx, st)
}
