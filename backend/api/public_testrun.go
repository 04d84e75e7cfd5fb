package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"assize/backend/domain"
	"assize/backend/testruns"
	"assize/backend/workspace"
)

// NewTestRun is a test run that a program starts.
type NewTestRun struct {
	Name       string              `json:"name" doc:"Unique among the benchmark's test runs and datasets."`
	Dataset    string              `json:"dataset" doc:"The dataset whose cases are to be answered."`
	Target     domain.RecordTarget `json:"target,omitempty" doc:"The prompt or the agent under test."`
	Evaluators []string            `json:"evaluators,omitempty" doc:"Their names. By default, those attached to the target, or else all."`
}

// TestRun is the state of a program's test run.
type TestRun struct {
	ID      int64           `json:"id"`
	Name    string          `json:"name"`
	Outputs int             `json:"outputs"`
	Cases   []testruns.Case `json:"cases" doc:"Those that have no output yet."`
	Scoring bool            `json:"scoring" doc:"Whether its evaluators are at work."`
}

// Outputs are a program's answers.
type Outputs struct {
	Outputs []testruns.Answer `json:"outputs"`
}

// Stored has the id of the item that each answer became, or 0 for an error.
type Stored struct {
	ItemIDs []int64 `json:"item_ids"`
}

type byRun struct {
	ID int64 `path:"id"`
}

func stateOf(ctx context.Context, b *workspace.Benchmark, id int64) (state TestRun, _ error) {
	run, err := b.Tester.ProgramRun(ctx, id)
	if err != nil {
		return state, err
	}
	state = TestRun{ID: run.ID, Name: run.Name, Outputs: run.Outputs}
	if state.Scoring, err = b.Jobs.Busy(ctx, testruns.Subject(id)); err != nil {
		return state, err
	}
	state.Cases, err = b.Tester.Cases(ctx, id)
	return state, err
}

func publicTestRoutes(api huma.API) {
	operation := func(id, method, path, summary string) huma.Operation {
		return huma.Operation{OperationID: id, Method: method, Path: PublicPrefix + "test-runs" + path, Summary: summary}
	}
	publicRoute(api, operation("start-test-run", http.MethodPost, "", "Start a test run, and get its cases"),
		func(ctx context.Context, b *workspace.Benchmark, in *struct{ Body NewTestRun }) (state TestRun, err error) {
			wanted := testruns.Wanted{Name: in.Body.Name, Source: domain.FromProgram, Dataset: in.Body.Dataset, Target: domain.Target(in.Body.Target)}
			if wanted.Evaluators, err = b.Read(ctx).EvaluatorIDs(in.Body.Evaluators); err != nil {
				return state, err
			}
			run, err := b.Tester.Create(ctx, wanted)
			if err != nil {
				return state, err
			}
			return stateOf(ctx, b, run.ID)
		})
	publicRoute(api, operation("get-test-run", http.MethodGet, "/{id}", "Get a test run's state, with the cases that are left"),
		func(ctx context.Context, b *workspace.Benchmark, in *byRun) (TestRun, error) {
			return stateOf(ctx, b, in.ID)
		})
	publicRoute(api, operation("add-outputs", http.MethodPost, "/{id}/outputs", "Store outputs. A case keeps its first, so this is safe to retry"),
		func(ctx context.Context, b *workspace.Benchmark, in *struct {
			ID   int64 `path:"id"`
			Body Outputs
		}) (stored Stored, _ error) {
			run, err := b.Tester.ProgramRun(ctx, in.ID)
			if err == nil {
				stored.ItemIDs, err = b.Tester.Take(ctx, run, in.Body.Outputs)
			}
			return stored, err
		})
	publicRoute(api, operation("finish-test-run", http.MethodPost, "/{id}/finish", "Have the run's evaluators score its outputs"),
		func(ctx context.Context, b *workspace.Benchmark, in *byRun) (TestRun, error) {
			state, err := stateOf(ctx, b, in.ID)
			if err == nil && !state.Scoring {
				_, err = startTests(ctx, b, testruns.Params{RunIDs: []int64{in.ID}})
			}
			state.Scoring = true
			return state, err
		})
}
