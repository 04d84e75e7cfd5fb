// Package workspace opens benchmarks for a user: it remembers them, and gives
// each its jobs and the user's model servers.
package workspace

import (
	"errors"
	"strconv"

	"assize/backend/aligning"
	"assize/backend/domain"
	"assize/backend/jobs"
	"assize/backend/llm"
	"assize/backend/sandbox"
	"assize/backend/scoring"
	"assize/backend/settings"
	"assize/backend/store"
)

// Benchmark is an open benchmark, ready for long work.
type Benchmark struct {
	*store.Store
	Jobs    *jobs.Runner
	Scorer  scoring.Scorer
	Aligner aligning.Aligner
}

// Equip readies a store for work. It resumes nothing.
func Equip(home settings.Home, st *store.Store) *Benchmark {
	scorer := scoring.Scorer{Store: st, Sandbox: &sandbox.Sandbox{}, Servers: func(host string) (llm.Server, error) {
		if host != "" {
			return nil, domain.Errorf(domain.Conflict, "The judge runs on the model server %q, which is not in your settings. Choose one of your own models for it.", host)
		}
		return Ollama(home)
	}}
	aligner := aligning.Aligner{Scorer: scorer}
	work := aligner.Work()
	work[scoring.JobKind] = jobs.Decoded(scorer.Run)
	return &Benchmark{Store: st, Scorer: scorer, Aligner: aligner, Jobs: jobs.NewRunner(st, home.Locks, work)}
}

// Close stops the benchmark's jobs, to be resumed later, and closes its file.
func (b *Benchmark) Close() error {
	defer b.Scorer.Sandbox.Close()
	return errors.Join(b.Jobs.Close(), b.Store.Close())
}

// Key stands for the benchmark's path where a path must not be given or taken.
func (b *Benchmark) Key() string { return keyOf(b.Path()) }

func keyOf(path string) string { return strconv.FormatUint(domain.StableHash("benchmark", path), 36) }

// SetPreferences checks and stores the user's preferences.
func SetPreferences(home settings.Home, p settings.Preferences) (err error) {
	if p.Annotator, err = domain.CleanName("the annotator", p.Annotator); err != nil {
		return err
	}
	if _, err := llm.NewOllama(p.OllamaHost); err != nil {
		return err
	}
	return home.Change(func(s *settings.Settings) { s.Preferences = p })
}
