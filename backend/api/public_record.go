package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"assize/backend/domain"
	"assize/backend/recording"
	"assize/backend/workspace"
)

// Records are what an application did.
type Records struct {
	Records []domain.Step `json:"records" doc:"From one to 1,000."`
}

// Scores are results of the user's own code.
type Scores struct {
	Scores []domain.ClientScores `json:"scores" doc:"From one to 1,000."`
}

func publicRecordRoutes(api huma.API) {
	publicRoute(api, huma.Operation{OperationID: "record", Method: http.MethodPost, Path: PublicPrefix + "records",
		Summary: "Store completions, traces and tool calls, all or none. This is safe to retry"},
		func(ctx context.Context, b *workspace.Benchmark, in *struct{ Body Records }) (recording.Recorded, error) {
			return b.Recorder.Record(ctx, in.Body.Records)
		})
	publicRoute(api, huma.Operation{OperationID: "add-scores", Method: http.MethodPost, Path: PublicPrefix + "scores",
		Summary: "Attach client scores to records, sessions or a test run's outputs, all or none"},
		func(ctx context.Context, b *workspace.Benchmark, in *struct{ Body Scores }) (recording.Attached, error) {
			return b.Recorder.Score(ctx, in.Body.Scores)
		})
}
