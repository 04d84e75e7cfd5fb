package api

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"
	"uuid"

	"github.com/danielgtaylor/huma/v2"

	"assize/backend/dialects"
	"assize/backend/domain"
	"assize/backend/workspace"
)

// freeplayCall is one call of Freeplay's SDK. Its project is of no account, since the key names the benchmark.
type freeplayCall struct {
	dialects.Freeplay
	b           *workspace.Benchmark
	session, id string
}

func freeplayRoutes(mux *http.ServeMux) {
	// The SDK takes any other status than the one given for a failure.
	route := func(method, path string, status int, handle func(freeplayCall, context.Context) (any, error)) {
		mux.HandleFunc(method+" "+FreeplayPrefix+"projects/{project}/"+path, func(w http.ResponseWriter, r *http.Request) {
			var reply any
			call := freeplayCall{b: benchmarkOf(r), session: r.PathValue("session"), id: r.PathValue("id")}
			body, err := bodyOf(w, r)
			if err == nil {
				call.Freeplay, err = dialects.ReadFreeplay(body)
			}
			if err == nil {
				reply, err = handle(call, r.Context())
			}
			if err != nil {
				refuse(w, r, err)
				return
			}
			sendJSON(w, status, reply)
		})
	}
	route("POST", "sessions/{session}/completions", http.StatusCreated, freeplayCall.completion)
	route("POST", "completions/{id}", http.StatusCreated, freeplayCall.update)
	route("POST", "completion-feedback/id/{id}", http.StatusCreated, freeplayCall.feedback)
	route("POST", "sessions/{session}/traces/id/{id}", http.StatusCreated, freeplayCall.trace)
	route("PATCH", "sessions/{session}/traces/id/{id}", http.StatusOK, freeplayCall.update)
	route("POST", "trace-feedback/id/{id}", http.StatusCreated, freeplayCall.feedback)
	route("POST", "test-runs", http.StatusCreated, freeplayCall.testRun)
	mux.HandleFunc(FreeplayPrefix, func(w http.ResponseWriter, r *http.Request) {
		refuse(w, r, huma.Error501NotImplemented("Of Freeplay's calls, Assize takes only those that record completions, traces and feedback, or start a test run. "+
			"Keep prompts in your program, send metadata with its record, and see a run's results on the Runs screen."))
	})
}

func completionReply(id string) any { return map[string]string{"completion_id": id} }

func (c freeplayCall) completion(ctx context.Context) (any, error) {
	step, err := c.Completion(c.session, uuid.New().String())
	if err == nil {
		err = c.store(ctx, step)
	}
	return completionReply(step.ID), err
}

func (c freeplayCall) trace(ctx context.Context) (any, error) {
	return struct{}{}, c.store(ctx, c.Trace(c.session, c.id))
}

// store makes a step the output of the test case that it names, or else live traffic.
func (c freeplayCall) store(ctx context.Context, step domain.Step) error {
	if runID, caseID, named := c.Answers(); named {
		if taken, err := c.b.Tester.TakeStep(ctx, runID, caseID, step); taken || err != nil {
			return err
		}
	}
	_, err := c.b.Recorder.Record(ctx, []domain.Step{step})
	return err
}

func (c freeplayCall) feedback(ctx context.Context) (any, error) {
	return struct{}{}, c.apply(ctx, c.Feedback())
}

func (c freeplayCall) update(ctx context.Context) (any, error) {
	change, err := c.Update()
	if err == nil {
		err = c.apply(ctx, change)
	}
	return completionReply(c.id), err
}

// apply stores new text as a sequel, and gives the scores to the record as it then reads.
func (c freeplayCall) apply(ctx context.Context, change dialects.Change) error {
	earlier, nextID, err := c.b.Recorder.Latest(ctx, c.id)
	if err != nil {
		return err
	}
	_, _, answers := c.Answers()
	step := change.Apply(earlier)
	step.Scores = change.Scores
	switch {
	case earlier.ID == "" && (change.HasText() || answers):
		return domain.Errorf(domain.NotFound, "Live traffic has no record %q to update. Record it first. A test run's output can only be given scores.", domain.Excerpt(c.id, 60))
	case step.Said() != earlier.Said():
		step.ID = nextID
		err = c.store(ctx, step)
	case answers:
		err = c.store(ctx, step)
	default:
		err = c.score(ctx, earlier.ID, change.Scores)
	}
	if err == nil && change.Unkept != nil {
		err = domain.Errorf(domain.Invalid, "Assize has no place for %s, and stored the rest. After a record, send only booleans, numbers, \"positive\" and \"negative\".", strings.Join(change.Unkept, " or "))
	}
	return err
}

// score attaches to the record that was found, or else to a test run's output, or else to a record still to come.
func (c freeplayCall) score(ctx context.Context, found string, scores domain.Fields) (err error) {
	given := domain.ClientScores{Scores: scores}
	if found == "" {
		if given.ItemID, err = c.b.Read(ctx).OutputKnownAs(c.id); err != nil {
			return err
		}
	}
	if given.ItemID == 0 {
		given.Record = cmp.Or(found, c.id)
	}
	_, err = c.b.Recorder.Score(ctx, []domain.ClientScores{given})
	return err
}

func (c freeplayCall) testRun(ctx context.Context) (any, error) {
	name, dataset := c.TestRun(time.Now())
	run, err := c.b.Tester.CreateForSteps(ctx, name, dataset)
	if err != nil {
		return nil, err
	}
	cases, err := c.b.Tester.Cases(ctx, run.ID)
	reply := dialects.FreeplayRun{ID: run.ID, ForAgent: run.Target.IsAgent()}
	for _, asked := range cases {
		reply.Add(asked.ID, domain.Content{Inputs: asked.Inputs, History: asked.History, Metadata: asked.Metadata})
	}
	return reply, err
}
