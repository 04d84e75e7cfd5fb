// Package scoring is the one path by which items get scores. Its callers differ
// only in which items they hand to it.
package scoring

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/judge"
	"assize/backend/llm"
	"assize/backend/sandbox"
	"assize/backend/store"
)

// JobKind names the jobs that Scorer.Run does.
const JobKind = "score"

// Servers finds the user's model servers.
type Servers interface {
	// Named is the one that a judge's or a prompt's Host names.
	Named(host string) (llm.Server, error)
	// Ollama is the one with the empty name, and the only one that embeds.
	Ollama() (*llm.Ollama, error)
}

// Scorer scores one benchmark's items.
type Scorer struct {
	Store   *store.Store
	Servers Servers
	Sandbox *sandbox.Sandbox
	// Awaited counts the model calls under way that a person is waiting for. It is nil for work in the background.
	Awaited *atomic.Int64
}

// Params say what a run scores.
type Params struct {
	VersionID int64         `json:"version_id"`
	Filter    filter.Filter `json:"filter" required:"false"`
	// With are further judges that take turns with it on each item. Together finds them.
	With []int64 `json:"with,omitempty" maxItems:"1000"`
	// Sample, unless 0, narrows the run to that many of the items: shuffled, but the same ones each time.
	Sample int `json:"sample,omitempty" minimum:"0"`
	// Alone does not first run the evaluators whose scores the version reads.
	Alone bool `json:"-"`
	// ServerFailed, if set, is told of each item whose failure was its model server's.
	ServerFailed func(itemID int64) `json:"-"`
	// Explain has the run write the reasons for verdicts that have none, in place of scoring.
	Explain bool `json:"explain" required:"false"`
}

// Job describes a run, after checking that it can start.
func (s Scorer) Job(ctx context.Context, params Params) (domain.Job, error) {
	session, err := s.open(ctx, params.VersionID)
	if err != nil {
		return domain.Job{}, err
	}
	if _, err := s.Store.Read(ctx).Count(params.Filter); err != nil {
		return domain.Job{}, err
	}
	verb := "Judging"
	if params.Explain {
		verb = "Explaining"
	} else if session.judge == nil {
		verb = "Scoring"
	}
	title := fmt.Sprintf("%s %s with %s", verb, session.criterion.Name, session.evaluator.Name)
	if len(params.With) > 0 {
		title = fmt.Sprintf("%s, and with %s", title, domain.Count(len(params.With), "more judge"))
	} else if session.criterion.Measure {
		title = "Measuring " + session.criterion.Name
	} else if session.criterion.OfSlice {
		title = "Sorting items into " + session.evaluator.Name
	}
	return domain.Job{
		Kind: JobKind, Params: domain.Value(domain.JSON(params)), Subject: fmt.Sprintf("version:%d", params.VersionID),
		Title: title,
	}, nil
}

// Run scores items, as the job that Job described or as part of a larger one.
func (s Scorer) Run(ctx context.Context, params Params, report func(domain.Progress)) error {
	var sessions []*session
	// A version that cannot run does not stop the others.
	var failure error
	for _, id := range params.Versions() {
		alone := params
		alone.VersionID, alone.With = id, nil
		n, err := s.ready(ctx, alone, report)
		if err == nil && len(params.With) > 0 && n.judge == nil {
			err = domain.Errorf(domain.Invalid, "Only judges can share a run, and %q is none. Run it alone.", n.evaluator.Name)
		}
		if failure = cmp.Or(failure, err); err == nil {
			sessions = append(sessions, n)
		}
	}
	if len(sessions) == 0 {
		return failure
	}
	if n := sessions[0]; n.version.Code != nil && !params.Explain {
		n.coder = n.Sensor.coder(s.Sandbox, *n.version.Code)
		defer n.coder.Close()
	}
	return cmp.Or(run(ctx, sessions, params, report), failure)
}

// ready opens a version, and runs what it waits for.
func (s Scorer) ready(ctx context.Context, params Params, report func(domain.Progress)) (*session, error) {
	n, err := s.open(ctx, params.VersionID)
	if err != nil || params.Explain || params.Alone {
		return n, err
	}
	if id := n.criterion.SliceID; id != 0 {
		err = s.Sort(ctx, id, params.Filter, report)
	}
	if err == nil && n.version.Fit != nil {
		err = s.runSources(ctx, *n.version.Fit, params, report)
	}
	return n, err
}

// Sort puts a slice's function or question, if it has one, to the chosen items.
func (s Scorer) Sort(ctx context.Context, sliceID int64, chosen filter.Filter, report func(domain.Progress)) error {
	slice, err := s.Store.Read(ctx).Slice(sliceID)
	if err != nil || slice.VersionID == 0 {
		return err
	}
	return s.Run(ctx, Sorting(slice, chosen), report)
}

// Sorting is the run that puts a slice's function or question to the chosen items.
func Sorting(slice filter.Saved, chosen filter.Filter) Params {
	return Params{VersionID: slice.VersionID, Filter: filter.And(chosen, slice.Filter)}
}

// runSources gives the items the scores that a fit will read, as far as Assize can make those.
func (s Scorer) runSources(ctx context.Context, f domain.Fit, params Params, report func(domain.Progress)) error {
	for _, params.VersionID = range f.Sources() {
		source, err := s.Store.Read(ctx).Version(params.VersionID)
		if err == nil && source.Runs() {
			err = s.Run(ctx, params, report)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Explain gives a verdict its reasons, if it has none yet.
func (s Scorer) Explain(ctx context.Context, versionID, itemID int64) (domain.Score, error) {
	session, err := s.open(ctx, versionID)
	if err != nil {
		return domain.Score{}, err
	}
	item, err := s.Store.Read(ctx).Item(itemID)
	if err != nil {
		return domain.Score{}, err
	}
	return session.explain(ctx, item, session.contextFor(item.Content), &Cost{})
}

// Writer has a model write for alignment, through the same cache.
func (s Scorer) Writer(ctx context.Context, host, name string) (judge.Writer, error) {
	m, err := s.chatModel(ctx, host, name)
	return judge.Writer{Model: name, Ask: func(ctx context.Context, req llm.Request, read func(llm.Reply) error) error {
		return m.asker(m.FitContext(llm.ContextFor(req)), &Cost{})(ctx, req, read)
	}}, err
}
