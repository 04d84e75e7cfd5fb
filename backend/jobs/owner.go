package jobs

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// An owner is a process that runs jobs. It holds the lock on a file of its own,
// which the system lets go of however the process ends. The file is on this
// computer and not in the benchmark, so a colleague's copy resumes nothing.
type owner struct {
	folder, name string
	lock         *flock.Flock
}

type ownerState int

const (
	stranger ownerState = iota // never ran on this computer
	alive
	gone
)

func newOwner(folder string) *owner {
	o := &owner{folder: folder, name: rand.Text()}
	o.lock = flock.New(o.file(o.name))
	return o
}

func (o *owner) file(name string) string { return filepath.Join(o.folder, filepath.Base(name)+".lock") }

// claim must come before the owner's name is written anywhere.
func (o *owner) claim() error {
	if err := os.MkdirAll(o.folder, 0o700); err != nil {
		return err
	}
	return o.lock.Lock()
}

// release leaves the file behind if there are jobs for a later process to resume.
func (o *owner) release(unfinished bool) error {
	if !o.lock.Locked() {
		return nil
	}
	if err := o.lock.Close(); err != nil || unfinished {
		return err
	}
	return os.Remove(o.file(o.name))
}

func (o *owner) stateOf(name string) ownerState {
	if name == o.name {
		return alive
	}
	// A shared lock, so that two processes that look at once don't take each other for the owner.
	probe := flock.New(o.file(name), flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	switch {
	case errors.Join(err, probe.Close()) != nil:
		return stranger
	case free:
		return gone
	}
	return alive
}
