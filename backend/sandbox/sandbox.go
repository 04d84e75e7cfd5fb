// Package sandbox runs users' Python and JavaScript where it can reach nothing: no file,
// network, environment or subprocess. The engines are inside the binary, and run in workers,
// which are child processes of that same binary. A worker only ever holds one evaluator's
// code, is killed when an item takes too long, and ends when its parent does.
package sandbox

import (
	"context"
	"sync"
	"time"

	"assize/backend/domain"
)

// Limits are what code may use for one item.
type Limits struct {
	Seconds int `json:"seconds"`
	// LoadSeconds is for the first run of the file's top level, which also pays for its imports.
	LoadSeconds int `json:"load_seconds"`
	Megabytes   int `json:"megabytes"`
	// PrintedBytes is how much of what it prints is kept, and RationaleCharacters how much of a rationale.
	PrintedBytes        int `json:"printed_bytes"`
	RationaleCharacters int `json:"rationale_characters"`
}

// Stated are the limits that hold.
var Stated = Limits{Seconds: 5, LoadSeconds: 20, Megabytes: 256, PrintedBytes: 10_000, RationaleCharacters: 2000}

const (
	// startLimit allows for Python's very first start, which compiles it.
	startLimit = 5 * time.Minute
	// spareLife is how long a worker that was started ahead of need waits for it.
	spareLife = 10 * time.Minute
)

// Sandbox starts workers. The zero Sandbox is ready for use.
type Sandbox struct {
	// Timeout, unless 0, takes the place of the stated time for an item.
	Timeout time.Duration

	mu    sync.Mutex
	spare *process
}

// Warm starts a worker ahead of need, if none is waiting. The function that it gives waits until that is ready.
func (s *Sandbox) Warm(language domain.Language) (ready func(context.Context) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// JavaScript starts at once.
	if language != domain.Python {
		return func(context.Context) error { return nil }
	}
	if s.spare == nil {
		p := start(language)
		s.spare = p
		time.AfterFunc(spareLife, func() { s.drop(p) })
	}
	return s.spare.await
}

func (s *Sandbox) drop(p *process) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p != nil && s.spare == p {
		s.spare = nil
		p.stop()
	}
}

// fresh gives a worker that has held no code.
func (s *Sandbox) fresh(language domain.Language) *process {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := s.spare; p != nil && language == domain.Python {
		s.spare = nil
		return p
	}
	return start(language)
}

// Close ends the waiting worker. A Program's own end with the Program.
func (s *Sandbox) Close() {
	s.mu.Lock()
	p := s.spare
	s.mu.Unlock()
	s.drop(p)
}
