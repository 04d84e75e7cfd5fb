package api

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"assize/backend/domain"
)

// maxFileName is the most bytes that common file systems allow.
const maxFileName = 255

// File stands for a file that the user has offered, so that a page never gives a path.
type File struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// files holds the offered files: uploads in a folder of the process's own, and the window's where they are.
type files struct {
	mu     sync.Mutex
	offers map[string]offer
	folder string
}

type offer struct {
	path string
	// standing ends when the user withdraws the file.
	standing context.Context
	withdraw context.CancelFunc
}

func (f *files) offer(path string) File {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.offers == nil {
		f.offers = map[string]offer{}
	}
	file, o := File{ID: rand.Text(), Name: filepath.Base(path)}, offer{path: path}
	o.standing, o.withdraw = context.WithCancel(context.Background())
	f.offers[file.ID] = o
	return file
}

// find gives an offer with no path for an empty id.
func (f *files) find(id string) (offer, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if id == "" {
		return offer{standing: context.Background(), withdraw: func() {}}, nil
	}
	o, found := f.offers[id]
	if !found || o.standing.Err() != nil {
		return o, domain.Errorf(domain.NotFound, "Assize no longer has that file. Choose it again.")
	}
	return o, nil
}

// scratch is a path with that file name, in a new folder that close removes.
func (f *files) scratch(name string) (_ string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !filepath.IsLocal(name) || name != filepath.Base(name) || name == "." || len(name) > maxFileName || strings.ContainsRune(name, 0) {
		return "", domain.Errorf(domain.Invalid, "%q is not a file's name.", name)
	}
	if f.folder == "" {
		if f.folder, err = os.MkdirTemp("", "assize-"); err != nil {
			return "", err
		}
	}
	folder, err := os.MkdirTemp(f.folder, "")
	return filepath.Join(folder, name), err
}

func (f *files) receive(name string, body io.Reader) (File, error) {
	path, err := f.scratch(name)
	if err != nil {
		return File{}, err
	}
	file, err := os.Create(path)
	if err != nil {
		return File{}, err
	}
	_, err = io.Copy(file, body)
	if err = errors.Join(err, file.Close()); err != nil {
		return File{}, errors.Join(err, os.Remove(path))
	}
	return f.offer(path), nil
}

func (f *files) close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return os.RemoveAll(f.folder)
}
