// Package recording stores what users' applications did, and the scores that they worked out.
package recording

import (
	"context"
	"slices"
	"time"

	"assize/backend/domain"
	"assize/backend/scoring"
	"assize/backend/store"
)

// Recorder takes one benchmark's live traffic.
type Recorder struct {
	Store *store.Store
	// First is called before the first traffic that this process stores.
	First func(context.Context) error

	// These are used only within transactions, which run one at a time.
	given   map[string]store.GivenCase
	imports int
}

// Recorded counts a request's records.
type Recorded struct {
	Stored int `json:"stored"`
	Known  int `json:"known" doc:"Those that had been stored before."`
}

// Record stores steps, all or none. Once it has returned, they survive a crash or a power cut.
func (r *Recorder) Record(ctx context.Context, given []domain.Step) (done Recorded, err error) {
	if len(given) > domain.MostSteps {
		return done, tooMany(len(given))
	}
	steps, now := make([]domain.Step, len(given)), time.Now()
	for i, step := range given {
		if steps[i], err = step.Clean(now); err != nil {
			return done, domain.Errorf(domain.Invalid, "Nothing was stored, because of record %d, %q. %w", i+1, domain.Excerpt(step.ID, 60), err)
		}
	}
	err = r.Store.WriteShared(ctx, func(tx *store.Tx) error {
		if err := r.begin(ctx, tx); err != nil {
			return err
		}
		b := batch{tx: tx, clients: scoring.ClientsIn(tx), given: r.given, steps: steps}
		for _, stage := range []func() error{b.dropKnown, b.joinTraces, b.joinParents, b.store, b.takeEarly} {
			if err := stage(); err != nil {
				return err
			}
		}
		done = Recorded{len(b.steps), len(given) - len(b.steps)}
		return nil
	})
	return done, err
}

func tooMany(n int) error {
	return domain.Errorf(domain.Invalid, "A request can have %d entries, and this one has %d. Send several.", domain.MostSteps, n)
}

func (r *Recorder) begin(ctx context.Context, tx *store.Tx) error {
	if r.given == nil && r.First != nil {
		if err := r.First(ctx); err != nil {
			return err
		}
	}
	imports, err := tx.PublishedImports()
	if err != nil || r.given != nil && imports == r.imports {
		return err
	}
	given, err := tx.GivenCases()
	if err == nil {
		r.given, r.imports = given, imports
	}
	return err
}

// batch is one request's steps on their way into the benchmark.
type batch struct {
	tx      *store.Tx
	clients scoring.Clients
	given   map[string]store.GivenCase
	steps   []domain.Step
}

func (b *batch) each(of func(domain.Step) string) (texts []string) {
	for _, step := range b.steps {
		if text := of(step); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func idOf(s domain.Step) string      { return s.ID }
func sessionOf(s domain.Step) string { return s.Session }

// dropKnown leaves the steps that are new. A known one may bring scores that it lacked.
func (b *batch) dropKnown() error {
	known, err := b.tx.Records(b.each(idOf))
	if err != nil {
		return err
	}
	var fresh []domain.Step
	for _, step := range b.steps {
		switch place, has := known[step.ID]; {
		case !has:
			known[step.ID], fresh = store.Place{Said: step.Said()}, append(fresh, step)
		case place.Said != step.Said():
			return domain.Errorf(domain.Conflict, "Nothing was stored, because another record has the id %q. Give each its own, such as a UUID.", step.ID)
		case place.ItemID == 0:
			first := &fresh[slices.IndexFunc(fresh, func(s domain.Step) bool { return s.ID == step.ID })]
			first.Scores = step.Scores.With(first.Scores)
		default:
			if err := b.clients.Put(place.ItemID, step.Scores, false); err != nil {
				return err
			}
		}
	}
	b.steps = fresh
	return nil
}

// store gives a session the case of its first step, so that splits and intervals keep both together.
// A step that asks what an imported item does has that one's case, or a test question would reach train.
func (b *batch) store() error {
	sessions, err := b.tx.Sessions(b.each(sessionOf))
	if err != nil {
		return err
	}
	items := make([]domain.Item, len(b.steps))
	for i, step := range b.steps {
		items[i] = step.Item()
		asked := askedBy(items[i], step)
		own, imported := b.given[asked]
		if !imported {
			own = store.GivenCase{Case: asked, Split: domain.SplitOf(asked)}
		}
		if place, begun := sessions[step.Session]; !begun {
			sessions[step.Session] = store.Place{Case: own.Case, Split: own.Split}
		} else if !imported {
			own = store.GivenCase{Case: place.Case, Split: place.Split}
		}
		items[i].Case, items[i].Split = own.Case, own.Split
	}
	ids, err := b.tx.PutItems(items, domain.LiveDataset)
	for i := 0; i < len(ids) && err == nil; i++ {
		if err = b.tx.AddStep(ids[i], b.steps[i]); err == nil {
			err = b.clients.Put(ids[i], b.steps[i].Scores, true)
		}
	}
	return err
}

// shortestQuestion is the fewest bytes that tell one conversation's subject from another's.
const shortestQuestion = 20

// askedBy is the case that a step would have alone. A tool's arguments, no text or a greeting would put unrelated sessions in one.
func askedBy(item domain.Item, step domain.Step) string {
	said := domain.Content{Inputs: item.Inputs, History: slices.DeleteFunc(slices.Clone(item.History), func(turn domain.Message) bool { return turn.Role == "system" })}
	if item.Step == domain.Tool || said.Size() == 0 || said.Size() < shortestQuestion && step.Session != step.ID {
		item.Content = domain.Content{Output: &step.Session}
	}
	return item.DerivedCase()
}

func (b *batch) takeEarly() error {
	early, err := b.tx.TakeEarly(b.each(idOf), b.each(sessionOf))
	if err == nil && len(early) > 0 {
		_, err = attach(b.tx, b.clients, early)
	}
	return err
}
