// Package workspace opens benchmarks for a user: it remembers them, and gives
// each its jobs and the user's model servers.
package workspace

import (
	"errors"
	"maps"
	"strconv"
	"sync/atomic"
	"time"

	"assize/backend/aligning"
	"assize/backend/domain"
	"assize/backend/jobs"
	"assize/backend/monitoring"
	"assize/backend/recording"
	"assize/backend/sandbox"
	"assize/backend/scoring"
	"assize/backend/settings"
	"assize/backend/slicing"
	"assize/backend/store"
	"assize/backend/testruns"
)

// Benchmark is an open benchmark, ready for long work.
type Benchmark struct {
	*store.Store
	Jobs     *jobs.Runner
	Scorer   scoring.Scorer
	Aligner  aligning.Aligner
	Slicer   slicing.Slicer
	Tester   testruns.Runner
	Recorder *recording.Recorder
	Monitor  *monitoring.Monitor

	backupProblem atomic.Value
}

// Equip readies a store for work. It resumes nothing.
func Equip(home settings.Home, st *store.Store) *Benchmark {
	scorer := scoring.Scorer{Store: st, Sandbox: &sandbox.Sandbox{}, Servers: Servers{home}, Awaited: &atomic.Int64{}}
	b := &Benchmark{Store: st, Scorer: scorer, Aligner: aligning.Aligner{Scorer: scorer}, Slicer: slicing.Slicer{Scorer: scorer}, Tester: testruns.Runner{Scorer: scorer}}
	work := map[string]jobs.Work{scoring.JobKind: jobs.Decoded(scorer.Run)}
	for _, more := range []map[string]jobs.Work{b.Aligner.Work(), b.Slicer.Work(), b.Tester.Work()} {
		maps.Copy(work, more)
	}
	b.Jobs = jobs.NewRunner(st, home.Locks, work)
	b.Monitor = &monitoring.Monitor{Scorer: scorer, Jobs: b.Jobs, Home: home, Remote: Servers{home}.remote, Now: time.Now}
	b.Recorder = &recording.Recorder{Store: st, First: b.Monitor.Claim}
	return b
}

// Close stops the benchmark's jobs, to be resumed later, and closes its file.
func (b *Benchmark) Close() error {
	defer b.Scorer.Sandbox.Close()
	return errors.Join(b.Monitor.Close(), b.Jobs.Close(), b.Store.Close())
}

// Key stands for the benchmark's path where a path must not be given or taken.
func (b *Benchmark) Key() string { return keyOf(b.Path()) }

func keyOf(path string) string { return strconv.FormatUint(domain.StableHash("benchmark", path), 36) }
